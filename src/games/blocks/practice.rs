//! The tools of practice: undo and redo, painting with the mouse, and exporting the board.

use super::{
    Blocks, PLAYING, Show,
    layout::{CELL, FIELD, ROWS_IN_VIEW, slot_area},
    player::{Field, History, Rulebook, Side, side},
    slots::slots,
};
use crate::{
    data::files,
    shared::{prelude::*, saves::Saver},
    sim::blocks::{self as sim, Cell, Edit, fumen},
};

pub(super) fn plugin(app: &mut App) {
    let tools = (paint_field, pick_pieces, export_board).run_if(has_attention);
    app.add_systems(Tick, revise_history.in_set(TickSystems::Edit).run_if(in_state(PLAYING)))
        .add_systems(Update, tools.in_set(Show::Draw));
}

crate::actions! {
    /// Controls of practice that do not reach the rules as intents.
    pub enum Tool {
        buttons { Hint = "hint", Export = "export", Paint = "paint", Erase = "erase" }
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

fn paint_field(
    you: Single<(&Transform, &Field), With<History>>,
    (controls, pointer): (Res<Controls>, Res<Pointer>),
    mut edits: ResMut<Edits<Blocks>>,
    mut last: Local<Option<Vec2>>,
) {
    let (side, field) = *you;
    let brushes = [(Tool::Paint, Cell::Garbage), (Tool::Erase, Cell::Empty)];
    let brush =
        brushes.into_iter().find(|&(tool, _)| controls.held(tool) || controls.pressed(tool));
    let here = pointer.world.filter(|_| brush.is_some()).map(|at| at - side.translation.truncate());
    let before = std::mem::replace(&mut *last, here);
    let (Some((tool, cell)), Some(here)) = (brush, here) else { return };

    if controls.pressed(tool) {
        edits.send(Edit::NewStroke);
    }
    // A quick stroke passes over several cells in a frame.
    let before = before.filter(|_| !controls.pressed(tool)).unwrap_or(here);
    let steps = (2.0 * here.distance(before).min(FIELD.y) / CELL) as u32 + 1;
    for step in 1..=steps {
        let at = (before.lerp(here, step as f32 / steps as f32) / CELL).floor().as_ivec2();
        let row = field.cells()[..ROWS_IN_VIEW].get(at.y as usize);
        let old = row.and_then(|row| row.get(at.x as usize));
        if old.is_some_and(|&old| (old == Cell::Empty) != (cell == Cell::Empty)) {
            edits.send(Edit::Paint { x: at.x as u8, y: at.y as u8, cell });
        }
    }
}

fn pick_pieces(
    side: Single<&Transform, With<History>>,
    (controls, pointer): (Res<Controls>, Res<Pointer>),
    book: Rulebook,
    mut edits: ResMut<Edits<Blocks>>,
) {
    let Some(click) = pointer.world.filter(|_| controls.pressed(Tool::Paint)) else { return };
    let click = click - side.translation.truncate();
    if let Some(slot) = slots(book.rules()).find(|&slot| slot_area(slot).contains(click)) {
        edits.send(Edit::Cycle(slot));
    }
}

fn export_board(
    mut commands: Commands,
    field: Single<&Field, With<History>>,
    controls: Res<Controls>,
    saver: Res<Saver>,
    mut notices: MessageWriter<Notice>,
) {
    if !controls.pressed(Tool::Export) {
        return;
    }
    let Some(fumen) = fumen::encode(&field) else {
        notices.write(Notice(format!("A fumen holds only {} rows", fumen::ROWS)));
        return;
    };
    info!("{fumen}");
    // Named after its content, so that one board never replaces another.
    let name = format!("boards/{:08x}.fumen", xxhash_rust::xxh3::xxh3_64(fumen.as_bytes()) as u32);
    let path = saver.folder().unwrap_or(".".as_ref()).join(name);
    notices.write(Notice(match files::write(&path, format!("{fumen}\n").as_bytes()) {
        Ok(()) => {
            commands.remove_resource::<Unsaved>();
            format!("Saved the fumen as {}", path.display())
        }
        Err(fault) => fault.to_string(),
    }));
}
