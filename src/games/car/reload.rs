//! Saving the track's picture changes the track under the running cars.

use bevy::tasks::{AsyncComputeTaskPool, futures::check_ready};

use super::{
    Car, PLAYING,
    garage::{Garage, Loaded},
};
use crate::{
    shared::{assets::FileSystems, prelude::*},
    sim::car::Edit,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (start_reload, finish_reload).chain().after(FileSystems).run_if(in_state(PLAYING)),
    );
}

/// On another thread, since a large picture takes a second, and the cars drive on meanwhile.
fn start_reload(mut garage: ResMut<Garage>, mut files: ResMut<Files>) {
    let Some(old) = &garage.loaded else { return };
    let mut saved = old.watched.iter().filter(|file| files.take_save(file));
    let Some(file) = saved.next().cloned() else { return };
    let (source, start, had_start) = (old.source.clone(), old.start, old.doubt.is_none());
    let assets = files.assets().clone();
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let new = Loaded::read(source, start, &assets)?;
        // Under running cars, a start that has been painted over is a bad edit like any other.
        match new.doubt.as_ref().filter(|_| had_start) {
            Some(doubt) => Err(new.source.fault(&assets, doubt)),
            None => Ok(new),
        }
    });
    garage.reloading = Some((file, task));
}

fn finish_reload(
    mut garage: ResMut<Garage>,
    mut files: ResMut<Files>,
    mut edits: ResMut<Edits<Car>>,
) {
    let Some((file, task)) = &mut garage.reloading else { return };
    let Some(result) = check_ready(task) else { return };
    let new = files.report_reload(file, result);
    garage.reloading = None;
    if let Some(new) = new {
        edits.send(Edit::Track(new.track.clone()));
        // Only files that are new to it: watching one again would miss a save made meanwhile.
        let old = garage.loaded.take().map(|old| old.watched).unwrap_or_default();
        for file in &old {
            files.report(file, Ok(()));
        }
        old.iter().filter(|file| !new.watched.contains(file)).for_each(|file| files.forget(file));
        new.watched.iter().filter(|file| !old.contains(file)).for_each(|file| files.watch(file));
        garage.loaded = Some(new);
    }
}
