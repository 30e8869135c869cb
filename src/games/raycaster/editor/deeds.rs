//! What the editor's buttons and keys do.

use super::{Cursor, Editor, EditorSystems, SHEET, files, question::Question, review::Review};
use crate::{
    games::raycaster::{Command, Raycaster, overhead::Minimap},
    shared::prelude::*,
    sim::raycaster::{Cell, Compass, Map, rules::Edit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Deed>().add_systems(
        Update,
        (
            read_shortcuts.in_set(EditorSystems::Point).run_if(not(resource_exists::<Question>)),
            do_deeds.in_set(EditorSystems::Act),
        ),
    );
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Deed {
    Brush(Cell),
    ToggleFill,
    ToggleRay,
    Zoom(isize),
    Undo,
    Redo,
    Save,
    /// Outwards, by so many cells.
    MoveEdge(Compass, i32),
    /// Allows cells that the file's dialect lacks.
    Extend,
    /// Goes on to the next few findings.
    TurnPage,
    /// Plays another map. It asks first if that would drop any edits.
    Open(Map),
    OpenAnyway(Map),
    /// Takes up the file as it is on the disk now.
    Reload(Map),
}

/// Every kind of cell that can be painted.
pub fn brushes() -> Vec<Cell> {
    Cell::all().filter(|&cell| cell != Cell::Unknown).collect()
}

fn read_shortcuts(
    (controls, keys): (Res<Controls>, Res<ButtonInput<KeyCode>>),
    editor: Res<Editor>,
    mut deeds: MessageWriter<Deed>,
) {
    let brush_after = |steps: isize| {
        let brushes = brushes();
        Deed::Brush(
            brushes[(editor.brush as isize + steps).rem_euclid(brushes.len() as isize) as usize],
        )
    };
    deeds.write_batch(controls.presses().filter_map(|command| match command {
        Command::PreviousBrush => Some(brush_after(-1)),
        Command::NextBrush => Some(brush_after(1)),
        Command::Fill => Some(Deed::ToggleFill),
        Command::Ray => Some(Deed::ToggleRay),
        Command::ZoomOut => Some(Deed::Zoom(-1)),
        Command::ZoomIn => Some(Deed::Zoom(1)),
        Command::Undo => Some(Deed::Undo),
        Command::Redo => Some(Deed::Redo),
        Command::Save => Some(Deed::Save),
        Command::Erase | Command::PointX | Command::PointY => None,
    }));
    // Whatever the bindings say, this is what hands will do.
    let modifiers = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft];
    if keys.just_pressed(KeyCode::KeyS)
        && (keys.any_pressed(modifiers) || keys.any_just_released(modifiers))
    {
        deeds.write(Deed::Save);
    }
}

fn do_deeds(
    mut commands: Commands,
    mut deeds: MessageReader<Deed>,
    (mut editor, mut edits): (ResMut<Editor>, ResMut<Edits<Raycaster>>),
    (mut review, cursor): (ResMut<Review>, Res<Cursor>),
    mut minimap: Single<&mut Minimap>,
) {
    for deed in deeds.read().cloned() {
        let mut changes = Vec::new();
        match deed {
            Deed::Brush(cell) => editor.brush = cell,
            Deed::ToggleFill => editor.fills ^= true,
            Deed::ToggleRay => editor.shows_ray ^= true,
            Deed::Zoom(steps) if SHEET.contains(cursor.place) => {
                minimap.zoom_by(steps, cursor.place)
            }
            Deed::Zoom(steps) => minimap.zoom_by(steps, SHEET.center()),
            Deed::Undo | Deed::Redo | Deed::MoveEdge(..) if editor.wants_to_save => {}
            Deed::Undo => changes = editor.draft.undo(),
            Deed::Redo => changes = editor.draft.redo(),
            Deed::Save => editor.wants_to_save = true,
            Deed::MoveEdge(edge, by) => changes = editor.draft.move_edge(edge, by),
            Deed::Extend => editor.may_extend = true,
            Deed::TurnPage => review.turn_page(),
            Deed::Open(map) if editor.unsaved().next().is_some() => {
                let text = format!("Drop your unsaved edits and open {}?", map.name());
                commands.insert_resource(Question::new(text, "Drop them", Deed::OpenAnyway(map)));
            }
            Deed::Open(map) | Deed::OpenAnyway(map) => {
                commands.run_system_cached_with(files::open, map)
            }
            Deed::Reload(map) => {
                changes.extend(editor.draft.shift_back());
                editor.replace(map.clone());
                changes.push(Edit::Reload(map));
            }
        }
        changes.into_iter().for_each(|edit| edits.send(edit));
    }
}
