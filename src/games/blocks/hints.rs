//! The controls that are shown: along the bottom, and in practice beside the field.

use super::{
    Show,
    brush::Brush,
    player::{Falling, History, Rulebook, You},
};
use crate::{
    shared::{prelude::*, widgets::column},
    sim::blocks::Stage,
};

const MOVE: Hint = (&["left", "right"], "move");
const TURN: Hint = (&["cw", "ccw"], "turn");
const LOWER: Hint = (&["soft_drop"], "lower");
const DROP: Hint = (&["hard_drop"], "drop");
const RETRY: Hint = (&["retry"], "retry");

pub const MODERN: &[Hint] =
    &[MOVE, TURN, (&["half_turn"], "flip"), LOWER, DROP, (&["hold"], "hold"), RETRY];
const CLASSIC: &[Hint] = &[MOVE, TURN, LOWER, DROP, RETRY];
const STUCK: &[Hint] = &[(&[], "Topped out"), (&["undo"], "undo"), RETRY];
const BRUSH: &[Hint] = &[
    (&["menu_left", "menu_right", "menu_up", "menu_down"], "move"),
    (&["menu_confirm"], "paint, erase or change the piece"),
    (&["brush"], "play"),
];

const TOOLS: &[Hint] = &[
    (&["undo"], "undo"),
    (&["redo"], "redo"),
    (&["other_piece"], "other piece"),
    (&["sonic_drop"], "sonic drop"),
    (&["hint"], "hint"),
    (&["export"], "export fumen"),
    (&["brush"], "brush"),
    (&["paint"], "paint, or change a piece in a box"),
    (&["erase"], "erase"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (list_tools.in_set(Show::Dress), choose_hints.in_set(Show::Draw)));
}

fn choose_hints(
    falling: Single<&Falling, With<You>>,
    brush: Option<Single<&Brush>>,
    book: Rulebook,
    mut hints: ResMut<Hints>,
) {
    hints.set_if_neq(Hints(match falling.stage() {
        _ if brush.is_some() => BRUSH,
        Stage::ToppedOut if !book.rules().has_gravity() => STUCK,
        _ if book.rules().is_modern() => MODERN,
        _ => CLASSIC,
    }));
}

fn list_tools(mut commands: Commands, _: Single<(), Added<History>>) {
    let node = Node { width: px(136), padding: px(6).all(), row_gap: px(1), ..pinned(-12.0, 21.0) };
    let mut list = commands.spawn((Name::new("Tools"), InRun, panel(column(node))));
    for &tool in TOOLS {
        list.with_child(HintLine::label(&[tool], TextSize::Small));
    }
}
