//! The brush, which does in practice for keys and pads what the mouse does.

use super::{
    Blocks, Show,
    layout::{CELL, centre_of, pinned_to, slot_area},
    player::History,
    practice::Tool,
    slots::MOST_PREVIEWS,
};
use crate::{
    shared::{
        prelude::*,
        tools::{MenuKey, Repeat},
    },
    sim::blocks::{Action, Intent, SHOWN_HEIGHT, Slot, WIDTH},
};

const LAST: IVec2 = IVec2::new(WIDTH as i32 - 1, SHOWN_HEIGHT as i32 - 1);

pub(super) fn plugin(app: &mut App) {
    let work_brush = (toggle_brush, move_brush).chain().run_if(has_attention);
    app.add_systems(Update, (work_brush.in_set(Show::Dress), draw_brush.in_set(Show::Draw)))
        .add_systems(
            Tick,
            hold_piece_still.in_set(TickSystems::Decide).run_if(any_with_component::<Brush>),
        );
}

#[derive(Component, Default)]
#[require(InRun, Edge(Ink::Cream))]
pub struct Brush {
    /// One column beyond the field on the left is the hold box, and on the right the previews.
    at: IVec2,
    preview: u8,
}

impl Brush {
    /// In the side's coordinates.
    pub fn area(&self) -> Rect {
        match self.at.x {
            ..0 => slot_area(Slot::Hold),
            x if x > LAST.x => slot_area(Slot::Preview(self.preview)),
            x => Rect::from_center_size(centre_of((x as i8, self.at.y as i8)), Vec2::splat(CELL)),
        }
    }

    fn step(&mut self, key: MenuKey) {
        match (key, self.at.x > LAST.x) {
            (MenuKey::Left, _) => self.at.x -= 1,
            (MenuKey::Right, _) => self.at.x += 1,
            (MenuKey::Up, false) => self.at.y += 1,
            (MenuKey::Down, false) => self.at.y -= 1,
            (MenuKey::Up, true) => self.preview = self.preview.saturating_sub(1),
            (MenuKey::Down, true) => self.preview = (self.preview + 1).min(MOST_PREVIEWS - 1),
            (MenuKey::Confirm | MenuKey::Back, _) => {}
        }
        self.at = self.at.clamp(IVec2::NEG_X, LAST + IVec2::X);
    }
}

fn toggle_brush(
    mut commands: Commands,
    _practice: Single<(), With<History>>,
    brush: Option<Single<Entity, With<Brush>>>,
    controls: Res<Controls>,
    run: Res<Run>,
) {
    if !controls.pressed(Tool::Brush) || run.pilot != Pilot::Player {
        return;
    }
    match brush {
        Some(brush) => commands.entity(*brush).despawn(),
        None => _ = commands.spawn(Brush::default()),
    }
    commands.trigger(Sound::new("shared/move.wav"));
}

fn move_brush(mut brush: Single<&mut Brush>, controls: Res<Controls>, mut repeat: Repeat<MenuKey>) {
    for key in controls.presses() {
        brush.step(key);
        repeat.start(key);
    }
    if let Some(key) = repeat.due(|&key| controls.held(key)) {
        brush.step(key);
    }
}

/// The keys that move the brush would otherwise also move the piece.
fn hold_piece_still(mut input: ResMut<Input<Blocks>>) {
    let tools = [Action::Undo, Action::Redo, Action::OtherPiece];
    let keep = |intent: Intent, tool| intent.with_pressed(tool, input.pressed(tool));
    input.0 = tools.into_iter().fold(Intent::default(), keep);
}

fn draw_brush(
    brush: Single<(&Brush, &mut Node), Changed<Brush>>,
    side: Single<&Transform, With<History>>,
) {
    let (brush, mut node) = brush.into_inner();
    let area = brush.area().inflate(1.0);
    *node = Node {
        width: px(area.width()),
        height: px(area.height()),
        border: px(2).all(),
        ..pinned_to(&side, area.min.with_y(area.max.y))
    };
}
