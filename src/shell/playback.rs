//! Watching a replay: pause, step, speed and seek.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::{
    Layer, ShellAction, ShellSystems,
    menu::{Repeater, dialog_is_open},
    status,
};
use crate::{
    shared::{cartridge::current_game, prelude::*, stage::CoversGame},
    sim::TICKS_PER_SECOND,
};

const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;

pub const HINTS: &[Hint] = &[
    (&["menu_confirm"], "play or pause"),
    (&["menu_left", "menu_right"], "seek or step"),
    (&["menu_up", "menu_down"], "speed"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(Startup, spawn_bar)
        .add_systems(
            PreUpdate,
            (follow_controls, follow_mouse)
                .in_set(ShellSystems::Shortcuts)
                .run_if(is_watching.and_then(not(dialog_is_open))),
        )
        .add_systems(Update, (is_watching.pipe(show_bar), update_bar.run_if(is_watching)));
}

#[derive(Resource, Default)]
pub struct Playback {
    pub is_paused: bool,
    /// The speed, as a power of two.
    doublings: i32,
}

impl Playback {
    pub fn speed(&self) -> f32 {
        ops::exp2(self.doublings as f32)
    }
}

#[derive(Component)]
struct Bar;

#[derive(Component)]
struct Progress;

#[derive(Component)]
struct Readout;

fn is_watching(screen: Res<State<Screen>>, run: Res<Run>) -> bool {
    **screen != Screen::Menu && run.pilot == Pilot::Replay
}

/// A thin line on top of the status strip, with its figures in the strip, so that it hides no play.
fn spawn_bar(mut commands: Commands) {
    let bar = Node { width: percent(100), height: px(4), ..pinned(0.0, -status::HEIGHT) };
    let readout =
        (Readout, label("", TextSize::Small, Ink::Cream), TextLayout::no_wrap(), pinned(-6.0, 5.0));
    commands.spawn((
        Bar,
        bar,
        CoversGame,
        Fill(Ink::Slate, 1.0),
        Layer::Playback.z(),
        children![(Progress, Fill(Ink::Cream, 1.0)), readout],
    ));
}

fn show_bar(
    In(is_watching): In<bool>,
    bar: Single<&mut Node, With<Bar>>,
    mut playback: ResMut<Playback>,
) {
    let display = if is_watching { Display::Flex } else { Display::None };
    if bar.into_inner().map_unchanged(|bar| &mut bar.display).set_if_neq(display) {
        *playback = default();
    }
}

fn update_bar(
    run: Res<Run>,
    playback: Res<Playback>,
    mut progress: Single<(&mut Node, &mut Fill), With<Progress>>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let length = run.tick_limit.unwrap_or_default();
    progress.0.width = percent(100.0 * run.tick as f32 / length.max(1) as f32);
    progress.1.0 = if run.diverged_at.is_some() { Ink::Red } else { Ink::Cream };
    let pace = if playback.is_paused {
        format!("tick {}", run.tick)
    } else {
        format!("×{}", playback.speed())
    };
    let warning =
        run.diverged_at.map(|tick| format!("  diverged by tick {tick}")).unwrap_or_default();
    readout.set_if_neq(Text(format!("{} / {}  {pace}{warning}", clock(run.tick), clock(length))));
}

fn follow_controls(
    mut commands: Commands,
    mut repeater: Repeater,
    mut playback: ResMut<Playback>,
    run: Res<Run>,
) {
    let mut tick = run.tick;
    for action in repeater.presses() {
        let stride = if playback.is_paused { 1 } else { SEEK_TICKS };
        match action {
            ShellAction::Confirm => playback.is_paused ^= true,
            ShellAction::Up => playback.doublings = (playback.doublings + 1).min(4),
            ShellAction::Down => playback.doublings = (playback.doublings - 1).max(-3),
            ShellAction::Left => tick = tick.saturating_sub(stride),
            ShellAction::Right => tick += stride,
            _ => {}
        }
    }
    if tick != run.tick {
        commands.queue(seek(tick));
    }
}

fn follow_mouse(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    cursor: Single<&RelativeCursorPosition, With<Bar>>,
    run: Res<Run>,
) {
    let is_down = buttons.pressed(MouseButton::Left) || buttons.just_pressed(MouseButton::Left);
    if let Some(at) = cursor.normalized.filter(|_| cursor.cursor_over && is_down) {
        commands.queue(seek(((at.x + 0.5) * run.tick_limit.unwrap_or_default() as f32) as u32));
    }
}

fn seek(tick: u32) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Some(game) = current_game(world) {
            game.seek(world, tick);
        }
    }
}
