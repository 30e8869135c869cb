//! Practice: its tools, and the history that takes their edits, undo and redo.

use super::{
    Blocks, PLAYING,
    player::{History, Rulebook, Side, side},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{self as sim, Edit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, revise_history.in_set(TickSystems::Edit).run_if(in_state(PLAYING)));
}

crate::actions! {
    /// Controls of practice that do not reach the rules as intents.
    pub enum Tool {
        buttons { Hint = "hint", Export = "export", Paint = "paint", Erase = "erase", Brush = "brush" }
    }
}

/// The field as it was last painted, which a retry starts from.
#[derive(Resource)]
pub struct Painted(pub sim::Field);

/// Applies edits, undo and redo, any of which may replace the whole side.
fn revise_history(
    mut commands: Commands,
    you: Single<(Entity, Side, &mut History)>,
    (input, edits, run): (Res<Input<Blocks>>, Res<Edits<Blocks>>, Res<Run>),
    book: Rulebook,
) {
    let (entity, parts, mut history) = you.into_inner();
    let mut player = parts.to_player();
    history.revise(&mut player, input.0, edits.current(), book.rules());
    if run.pilot == Pilot::Player
        && edits.current().iter().any(|it| matches!(it, Edit::Paint { .. }))
    {
        commands.insert_resource(Painted(player.field.clone()));
        commands.insert_resource(Unsaved("the painted board, which has not been exported".into()));
    }
    commands.entity(entity).insert(side(player));
}
