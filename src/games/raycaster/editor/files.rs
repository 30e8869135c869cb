//! Saving the map, reloading it when another program saves it, and opening a dropped one.

use std::path::PathBuf;

use super::{Editor, EditorSystems, deeds::Deed, question::Question};
use crate::{
    games::raycaster::{Raycaster, level::Stage},
    shared::{prelude::*, tools::dropped_file},
    sim::raycaster::{Map, Origin, rules::Edit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (save.run_if(is_ready_to_save), reload_map, open_dropped_file)
            .chain()
            .in_set(EditorSystems::Show),
    );
}

/// What [`Files`] knows the map's file by, if it has one.
fn key_of(map: &Map) -> Option<PathBuf> {
    match &map.origin {
        Origin::File(path) => std::path::absolute(path).ok(),
        Origin::Asset(name) => Some(name.into()),
        Origin::Made(_) => None,
    }
}

pub(super) fn watch(map: &Map, files: &mut Files) {
    key_of(map).into_iter().for_each(|key| files.watch(key));
}

pub(super) fn forget(map: &Map, files: &mut Files) {
    key_of(map).into_iter().for_each(|key| files.forget(key));
}

fn is_ready_to_save(editor: Option<Res<Editor>>) -> bool {
    editor.is_some_and(|editor| editor.wants_to_save && editor.draft.is_at_hand())
}

fn save(
    mut commands: Commands,
    (mut editor, mut edits): (ResMut<Editor>, ResMut<Edits<Raycaster>>),
    mut files: ResMut<Files>,
    mut notices: MessageWriter<Notice>,
) {
    editor.wants_to_save = false;
    let (path, origin) = editor.draft.saved().destination(files.assets());
    let is_new_file = origin != editor.draft.saved().origin;
    match editor.draft.save(files.assets()) {
        Ok(changes) => changes.into_iter().for_each(|edit| edits.send(edit)),
        Err(fault) => {
            notices.write(Notice(format!("Not saved: {fault}")));
            return commands.trigger(Sound::new("raycaster/locked.wav"));
        }
    }
    let map = editor.draft.saved().clone();
    forget(&map, &mut files);
    watch(&map, &mut files);
    editor.note_version(&map);
    if is_new_file {
        editor.chosen = Some(map.clone());
        edits.send(Edit::Reload(map));
    }
    notices
        .write(Notice(format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display())));
    commands.trigger(Sound::new("shared/confirm.wav"));
}

/// Starts a new run on the map.
pub(super) fn open(
    In(map): In<Map>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut files: ResMut<Files>,
) {
    forget(editor.draft.saved(), &mut files);
    watch(&map, &mut files);
    editor.shelf.clear();
    editor.replace(map.clone());
    editor.chosen = Some(map);
    commands.trigger(Retry);
}

fn reload_map(
    mut commands: Commands,
    stage: Single<&Stage>,
    mut editor: ResMut<Editor>,
    mut files: ResMut<Files>,
    mut deeds: MessageWriter<Deed>,
) {
    let old = editor.draft.saved().clone();
    let read = |assets: &_| {
        let map = match &old.origin {
            Origin::Asset(name) => Map::from_asset(assets, name)?,
            _ => Map::read(old.path())?,
        };
        if stage.is_editing { Ok(map) } else { map.playable() }
    };
    let reloaded = key_of(&old).and_then(|key| files.reload(key, read));
    let Some(map) = reloaded.filter(|map| *map != old) else { return };
    editor.note_version(&map);
    if !editor.draft.is_changed() {
        deeds.write(Deed::Reload(map));
        return;
    }
    // Keys are mended in a text editor and cells in this one, so both are kept.
    editor.draft.rebase(map.clone());
    if map.cub.grid().hash() != old.cub.grid().hash() && editor.draft.is_changed() {
        // A save that is waiting must not answer for the user.
        editor.wants_to_save = false;
        let name = map.name();
        let text =
            format!("The grid of {name} has changed on the disk. Drop your unsaved edits for it?");
        commands.insert_resource(Question::new(text, "Drop them", Deed::Reload(map)));
    }
}

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut deeds: MessageWriter<Deed>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(path) = dropped_file(&mut drops) else { return };
    match Map::read(&path) {
        Ok(map) => drop(deeds.write(Deed::Open(map))),
        Err(fault) => drop(notices.write(Notice(fault.to_string()))),
    }
}
