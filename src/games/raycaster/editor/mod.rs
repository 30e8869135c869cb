//! The editor, which is the large map: painting, its panel, its files and its list of faults.

mod buttons;
mod cursor;
mod deeds;
mod files;
mod painting;
mod panel;
mod question;
mod readout;
mod review;

use std::sync::Arc;

pub use cursor::Cursor;
pub use review::Leaks;

use super::{Frame, PLAYING, Raycaster, RaycasterState, level::Stage};
use crate::{
    shared::{prelude::*, run::Started},
    sim::raycaster::{Cell, Map, Origin, editor::Draft},
};

/// Where the large map and the first-person view stand while editing, in UI pixels.
pub const SHEET: Rect = Rect { min: Vec2::new(6.0, 18.0), max: Vec2::new(452.0, 282.0) };
pub const PREVIEW: Rect = Rect { min: Vec2::new(458.0, 18.0), max: Vec2::new(634.0, 117.0) };

pub(super) fn plugin(app: &mut App) {
    use EditorSystems::*;

    let is_at_hand = in_state(RaycasterState::Editing).and_then(has_attention);
    app.configure_sets(
        Update,
        (Follow, Point, Act, Show).chain().in_set(Frame::Edit).run_if(is_live),
    )
    .configure_sets(Update, (Point, Act, Show).run_if(resource_exists::<Editor>))
    .configure_sets(Update, Point.run_if(is_at_hand))
    .add_systems(Update, (follow_stage.in_set(Follow), (catch_up, guard_edits).in_set(Show)))
    .add_systems(OnExit(PLAYING), close_editor)
    .add_observer(note_new_level)
    .add_plugins((buttons::plugin, cursor::plugin, deeds::plugin, files::plugin))
    .add_plugins((painting::plugin, panel::plugin, readout::plugin))
    .add_plugins((question::plugin, review::plugin));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum EditorSystems {
    /// The draft follows the level that is being played.
    Follow,
    /// The cursor moves, paints and presses buttons.
    Point,
    /// What was asked for is done.
    Act,
    Show,
}

#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    pub shows_ray: bool,
    brush: Cell,
    fills: bool,
    /// Whether the user has agreed to cells that the file's dialect lacks.
    may_extend: bool,
    /// Saving waits until the check's thread has written the file out, and so does editing.
    wants_to_save: bool,
    /// Other levels of this run that have unsaved edits.
    shelf: Vec<Draft>,
    /// A map that was opened or made in the window, and takes the place of the mode's.
    chosen: Option<Map>,
    /// The stage's map when it was last looked at.
    followed: Map,
}

impl Editor {
    /// The map that a retry plays, if not the mode's.
    pub fn chosen(&self) -> Option<&Map> {
        // A maze that has been edited would otherwise be lost with its seed.
        let made = self.unsaved().map(Draft::saved).find(|it| matches!(it.origin, Origin::Made(_)));
        made.or(self.chosen.as_ref())
    }

    /// The map with any unsaved edits that there are to it.
    pub fn as_edited(&self, map: Map) -> Result<Map, Fault> {
        self.unsaved().find(|draft| draft.saved().origin == map.origin).map_or(Ok(map), Draft::map)
    }

    fn unsaved(&self) -> impl Iterator<Item = &Draft> {
        self.shelf.iter().chain([&self.draft]).filter(|draft| draft.is_changed())
    }

    /// Keeps the chosen map the same as its file.
    fn note_version(&mut self, map: &Map) {
        if let Some(chosen) = self.chosen.as_mut().filter(|chosen| chosen.origin == map.origin) {
            *chosen = map.clone();
        }
    }

    /// Starts afresh on a map, and drops any edits to the last.
    fn replace(&mut self, map: Map) {
        self.may_extend &= map.origin == self.draft.saved().origin;
        (self.draft, self.wants_to_save) = (Draft::new(map), false);
    }
}

/// A replay is watched, and never edited.
fn is_live(run: Res<Run>) -> bool {
    run.pilot != Pilot::Replay
}

fn follow_stage(
    mut commands: Commands,
    stage: Single<&Stage>,
    editor: Option<ResMut<Editor>>,
    mut files: ResMut<Files>,
) {
    let map = &stage.map;
    let Some(mut editor) = editor else {
        files::watch(map, &mut files);
        return commands.insert_resource(Editor {
            draft: Draft::new(map.clone()),
            shows_ray: false,
            brush: Cell::Wall,
            fills: false,
            may_extend: false,
            wants_to_save: false,
            shelf: Vec::new(),
            chosen: None,
            followed: map.clone(),
        });
    };
    if Arc::ptr_eq(&editor.followed.cub, &map.cub) {
        return;
    }
    let editor = &mut *editor;
    editor.followed = map.clone();
    if editor.draft.saved().origin != map.origin {
        let shelved = editor.shelf.extract_if(.., |it| it.saved().origin == map.origin).next();
        let next = shelved.unwrap_or_else(|| Draft::new(map.clone()));
        let last = std::mem::replace(&mut editor.draft, next);
        editor.shelf.extend(Some(last).filter(Draft::is_changed));
    } else if matches!(map.origin, Origin::Made(_))
        && !editor.draft.is_changed()
        && editor.draft.saved() != map
    {
        // A map with a file follows that instead: the loop can take the stage back to an older one.
        editor.replace(map.clone());
    }
}

fn note_new_level(_: On<Started>, editor: If<ResMut<Editor>>) {
    let Editor { draft, shelf, .. } = editor.0.into_inner();
    shelf.iter_mut().chain([draft]).for_each(Draft::note_new_level);
}

fn catch_up(mut editor: ResMut<Editor>, mut edits: ResMut<Edits<Raycaster>>) {
    editor.draft.catch_up().into_iter().for_each(|edit| edits.send(edit));
}

/// Has the shell ask before it leaves the game with edits unsaved.
fn guard_edits(mut commands: Commands, editor: Res<Editor>, unsaved: Option<Res<Unsaved>>) {
    let names: Vec<_> = editor.unsaved().map(|draft| draft.saved().name()).collect();
    let loss = (!names.is_empty()).then(|| format!("your edits to {}", names.join(", ")));
    match (loss, unsaved) {
        (None, Some(_)) => commands.remove_resource::<Unsaved>(),
        (Some(loss), old) if old.as_ref().is_none_or(|old| old.0 != loss) => {
            commands.insert_resource(Unsaved(loss))
        }
        _ => {}
    }
}

fn close_editor(world: &mut World) {
    if let Some(editor) = world.remove_resource::<Editor>() {
        files::forget(editor.draft.saved(), &mut world.resource_mut());
    }
}
