//! Painting and erasing cells under the cursor.

use super::{
    Cursor, Editor, EditorSystems, SHEET, buttons::press_buttons, deeds::Deed, question::Question,
};
use crate::{
    games::raycaster::{Command, Raycaster, overhead::Minimap, player::Player},
    shared::prelude::*,
    sim::raycaster::{
        Action, Cell, Origin,
        editor::{Body, line},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_cells.in_set(EditorSystems::Point).after(press_buttons));
}

/// A drag that is going on.
#[derive(Clone, Copy)]
struct Stroke {
    kind: Cell,
    last: IVec2,
}

fn paint_cells(
    mut commands: Commands,
    (mut editor, mut edits): (ResMut<Editor>, ResMut<Edits<Raycaster>>),
    (cursor, controls, question): (Res<Cursor>, Res<Controls>, Option<Res<Question>>),
    minimap: Single<&Minimap>,
    player: Single<&Player>,
    tuning: Res<Tuned<Raycaster>>,
    mut stroke: Local<Option<Stroke>>,
) {
    if editor.wants_to_save {
        *stroke = None;
        return;
    }
    // A drag that leaves the map does not paint what cannot be seen.
    let cell = minimap.cell_under(cursor.place.clamp(SHEET.min, SHEET.max - 0.5));
    let erases = controls.pressed(Command::Erase);
    if (cursor.is_clicked || erases) && SHEET.contains(cursor.place) && question.is_none() {
        editor.draft.lift();
        let kind = if erases { Cell::Floor } else { editor.brush };
        let map = editor.draft.saved();
        let is_foreign = matches!(map.origin, Origin::File(_)) && !map.cub.dialect_has(kind);
        if is_foreign && !editor.may_extend && editor.draft.grid().contains(cell) {
            let text = format!(
                "{} has no {}, so the program that it was made for may refuse one. Allow cells like it?",
                map.name(),
                kind.name(),
            );
            return commands.insert_resource(Question::new(text, "Allow", Deed::Extend));
        }
        *stroke = Some(Stroke { kind, last: cell });
    }
    let Some(Stroke { kind, last }) = *stroke else { return };

    let player = Body { position: player.pose.position, radius: tuning.player.radius };
    let before = editor.draft.grid().hash();
    let changes = match editor.fills {
        true => editor.draft.fill(cell, kind, player),
        false => editor.draft.paint(line(last, cell), kind, player),
    };
    if editor.draft.grid().hash() != before {
        let pitch = if kind == Cell::Floor { 0.75 } else { 1.0 };
        commands.trigger(Sound::varied("raycaster/paint.wav").with_pitch(pitch));
    }
    changes.into_iter().for_each(|edit| edits.send(edit));
    let goes_on = !editor.fills && (controls.held(Action::Fire) || controls.held(Command::Erase));
    *stroke = goes_on.then_some(Stroke { kind, last: cell });
}
