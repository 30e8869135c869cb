//! Turns presses and the mouse into steps, and takes those steps on the open pages.

use bevy::{
    ecs::system::SystemParam, input::mouse::AccumulatedMouseScroll, prelude::*,
    ui::RelativeCursorPosition, window::CursorMoved,
};

use super::{
    Menus, Place, Turn,
    draw::{RowNode, Track},
    page::Kind,
};
use crate::{
    data::Action,
    shared::{
        assets::Sound,
        input::Controls,
        tools::{MenuKey, Repeat},
    },
    shell::{ShellAction, ShellSystems},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (follow_mouse, work_panel, work_dialog).chain().in_set(ShellSystems::Menus),
    );
}

#[derive(Clone, Copy)]
enum Step {
    Move(isize),
    Select(usize),
    Turn(Turn),
    Confirm,
    Back,
}

/// Presses, with a held direction repeating as it does in a text field.
#[derive(SystemParam)]
pub struct Repeater<'w, 's, A: Action> {
    pub controls: ResMut<'w, Controls>,
    repeat: Repeat<'w, 's, A>,
}

impl<A: Action> Repeater<'_, '_, A> {
    pub fn presses(&mut self, directions: [A; 4]) -> Vec<A> {
        let mut presses: Vec<A> = self.controls.presses().collect();
        if let Some(&action) = presses.iter().rfind(|action| directions.contains(action)) {
            self.repeat.start(action);
        }
        presses.extend(self.repeat.due(|&action| self.controls.down(action)));
        presses
    }
}

fn work_panel(mut commands: Commands, mut repeater: Repeater<ShellAction>) {
    use ShellAction::*;

    for action in repeater.presses([PanelUp, PanelDown, PanelLess, PanelMore]) {
        let step = match action {
            PanelUp => Step::Move(-1),
            PanelDown => Step::Move(1),
            PanelLess => Step::Turn(Turn::By(-1)),
            PanelMore => Step::Turn(Turn::By(1)),
            _ => continue,
        };
        commands.queue(move |world: &mut World| take(world, Place::Side, step));
    }
}

fn work_dialog(mut commands: Commands, mut repeater: Repeater<MenuKey>, menus: Res<Menus>) {
    for key in repeater.presses(MenuKey::DIRECTIONS) {
        let step = match key {
            MenuKey::Up => Step::Move(-1),
            MenuKey::Down => Step::Move(1),
            MenuKey::Left => Step::Turn(Turn::By(-1)),
            MenuKey::Right => Step::Turn(Turn::By(1)),
            MenuKey::Confirm => Step::Confirm,
            MenuKey::Back => Step::Back,
        };
        commands.queue(move |world: &mut World| take(world, Place::Dialog, step));
    }
    if menus[Place::Dialog].is_open() {
        repeater.controls.spend();
    }
}

fn follow_mouse(
    mut commands: Commands,
    mut moves: MessageReader<CursorMoved>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    rows: Query<(&RowNode, &RelativeCursorPosition)>,
    tracks: Query<(&Track, &RelativeCursorPosition)>,
    menus: Res<Menus>,
    mut dragged: Local<Option<RowNode>>,
) {
    let mut step = |place, step| commands.queue(move |world: &mut World| take(world, place, step));
    let (has_moved, clicked) = (moves.read().count() > 0, buttons.just_pressed(MouseButton::Left));
    let on_top = if menus[Place::Dialog].is_open() { Place::Dialog } else { Place::Side };
    let hovered = rows
        .iter()
        .find(|(row, cursor)| row.place == on_top && cursor.cursor_over)
        .map(|(&row, _)| row);
    // Where along its row's track the mouse is, from 0 to 1.
    let along = |row: RowNode| {
        let (_, cursor) = tracks.iter().find(|(track, _)| track.0 == row)?;
        Some(cursor.normalized?.x + 0.5)
    };

    if let Some(row) = hovered.filter(|_| dragged.is_none()) {
        if has_moved || clicked {
            step(row.place, Step::Select(row.index));
        }
        if scroll.delta.y != 0.0 {
            step(row.place, Step::Move(-scroll.delta.y.signum() as isize));
        }
        if clicked {
            *dragged = along(row).filter(|&share| share > -0.1).map(|_| row);
            step(row.place, Step::Confirm);
        }
    }
    if let Some((row, share)) = dragged.and_then(|row| Some((row, along(row)?)))
        && (has_moved || clicked)
    {
        step(row.place, Step::Turn(Turn::To(share.clamp(0.0, 1.0))));
    }
    dragged.take_if(|_| !buttons.pressed(MouseButton::Left));
}

fn take(world: &mut World, place: Place, step: Step) {
    let menu = &world.resource::<Menus>()[place];
    let Some((page, selected)) = menu.page(world).filter(|_| !menu.is_deaf) else { return };
    let Some(row) = page.rows.get(selected) else { return };
    let select = |world: &mut World, index: usize| {
        if let Some((_, selected)) = world.resource_mut::<Menus>()[place].stack.last_mut() {
            *selected = index;
        }
        "shared/move.wav"
    };
    let sound = match (step, row.kind) {
        (Step::Move(by), _) => {
            select(world, (selected as isize + by).rem_euclid(page.rows.len() as isize) as usize)
        }
        (Step::Select(index), _) if index != selected => select(world, index),
        (Step::Turn(turn), Kind::Choice | Kind::Slider(_)) => {
            row.deed.0(world, turn);
            "shared/move.wav"
        }
        (Step::Confirm, Kind::Button | Kind::Choice) => {
            row.deed.0(world, Turn::By(1));
            "shared/confirm.wav"
        }
        // The side panel has no key to confirm with, since play goes on.
        (Step::Turn(Turn::By(1)), Kind::Button) if place == Place::Side => {
            return take(world, place, Step::Confirm);
        }
        (Step::Back, _) => {
            match &page.on_back {
                Some(deed) => deed.0(world, Turn::By(0)),
                None => world.resource_mut::<Menus>()[place].back(),
            }
            "shared/back.wav"
        }
        _ => return,
    };
    world.trigger(Sound::varied(sound));
}
