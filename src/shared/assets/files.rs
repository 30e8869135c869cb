//! Notices when a file is saved, and remembers what is wrong with the files as they stand.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{
    platform::collections::HashMap, prelude::*, time::common_conditions::on_real_timer,
    winit::EventLoopProxyWrapper,
};

use super::lookout::Lookout;
use crate::data::{self, Fault};

/// Polling, unlike a watcher, cannot miss a rename, a deletion or a folder that is new.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .configure_sets(PreUpdate, ReloadSystems.after(FileSystems).run_if(any_file_is_due))
        .add_systems(
            PreUpdate,
            poll_files.in_set(FileSystems).run_if(on_real_timer(POLL_INTERVAL)),
        );
}

/// After these, [`Files::reload`] knows of this frame's changes.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileSystems;

/// These run only in a frame that has a saved file to read.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::shared) struct ReloadSystems;

/// A file goes by its name among the assets, or by its absolute path.
#[derive(Resource, Default)]
pub struct Files {
    assets: data::Assets,
    watched: HashMap<PathBuf, Watch>,
    problems: BTreeMap<PathBuf, Fault>,
    /// In a window, it does the polling for as long as nothing happens.
    lookout: Option<Lookout>,
}

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

struct Watch {
    on_disk: Option<PathBuf>,
    read: Stamp,
    seen: Stamp,
    is_due: bool,
}

fn stamp(path: Option<&Path>) -> Stamp {
    let metadata = path?.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Files {
    pub fn new(assets: data::Assets) -> Self {
        Self { assets, ..default() }
    }

    /// For a file that is read once, and not watched.
    pub fn assets(&self) -> &data::Assets {
        &self.assets
    }

    /// Reads an asset and watches it. A bad one is reported, and the built-in one stands in.
    pub fn load<T>(
        &mut self,
        name: impl AsRef<Path>,
        read: impl Fn(&data::Assets) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.watch(&name);
        let result = read(&self.assets);
        self.report(name, result).map_or_else(|| read(&data::Assets::BUILT_IN), Ok)
    }

    /// Reads a watched file again if it has been saved. A bad edit is reported, and gives `None`.
    pub fn reload<T>(
        &mut self,
        name: impl AsRef<Path>,
        read: impl FnOnce(&data::Assets) -> Result<T, Fault>,
    ) -> Option<T> {
        if !self.take_save(&name) {
            return None;
        }
        let result = read(&self.assets);
        self.report_reload(name, result)
    }

    /// The first half of [`reload`](Self::reload): whether the file has been saved since last asked.
    pub fn take_save(&mut self, name: impl AsRef<Path>) -> bool {
        self.watched.get_mut(name.as_ref()).is_some_and(|watch| std::mem::take(&mut watch.is_due))
    }

    /// The second half, for a file that was read on another thread.
    pub fn report_reload<T>(
        &mut self,
        name: impl AsRef<Path>,
        result: Result<T, Fault>,
    ) -> Option<T> {
        self.report(&name, result).inspect(|_| info!("reloaded {}", name.as_ref().display()))
    }

    /// [`load`](Self::load) the first time, and [`reload`](Self::reload) from then on.
    pub(super) fn refresh<T>(
        &mut self,
        name: impl AsRef<Path>,
        read: impl Fn(&data::Assets) -> Result<T, Fault>,
    ) -> Option<T> {
        if self.watched.contains_key(name.as_ref()) {
            self.reload(name, read)
        } else {
            self.load(name, read).ok()
        }
    }

    /// Watches a file for changes from now on. After saving one, this keeps it from reloading.
    pub fn watch(&mut self, name: impl AsRef<Path>) {
        let name = name.as_ref();
        let on_disk = match name.to_str() {
            Some(asset) if name.is_relative() => self.assets.override_path(asset),
            _ => Some(name.to_owned()),
        };
        let now = stamp(on_disk.as_deref());
        self.watched
            .insert(name.to_owned(), Watch { on_disk, read: now, seen: now, is_due: false });
        self.lookout = None;
    }

    /// Stops watching a file, and drops its problem.
    pub fn forget(&mut self, name: impl AsRef<Path>) {
        self.watched.remove(name.as_ref());
        self.problems.remove(name.as_ref());
    }

    /// Logs a fault once, and shows it until a good result comes for the same `topic`.
    pub fn report<T>(&mut self, topic: impl AsRef<Path>, result: Result<T, Fault>) -> Option<T> {
        let topic = topic.as_ref();
        match &result {
            Ok(_) => drop(self.problems.remove(topic)),
            Err(fault) if self.problems.get(topic) == Some(fault) => {}
            Err(fault) => {
                error!("{fault}");
                self.problems.insert(topic.to_owned(), fault.clone());
            }
        }
        result.ok()
    }

    /// Whether no file has been touched since the last poll, which found none in mid-save.
    pub(crate) fn are_at_rest(&self) -> bool {
        self.lookout.as_ref().is_some_and(Lookout::is_waiting)
    }

    /// What is wrong with the files as they stand.
    pub fn problems(&self) -> impl Iterator<Item = &Fault> {
        self.problems.values()
    }
}

pub(super) fn any_file_is_due(files: Res<Files>) -> bool {
    files.watched.values().any(|watch| watch.is_due)
}

fn poll_files(mut files: ResMut<Files>, event_loop: Option<Res<EventLoopProxyWrapper>>) {
    if files.are_at_rest() {
        return;
    }
    let mut any_is_touched = false;
    for watch in files.watched.values_mut() {
        let now = stamp(watch.on_disk.as_deref());
        let is_touched = std::mem::replace(&mut watch.seen, now) != now;
        any_is_touched |= is_touched;
        // A file that is still growing, or is empty, is in the middle of being saved.
        if !is_touched && !matches!(now, Some((_, 0))) && now != watch.read {
            (watch.read, watch.is_due) = (now, true);
        }
    }
    files.lookout = event_loop.filter(|_| !any_is_touched).map(|event_loop| {
        let seen: Vec<_> = files.watched.values().map(|it| (it.on_disk.clone(), it.seen)).collect();
        Lookout::post(POLL_INTERVAL, &event_loop, move || {
            seen.iter().any(|(path, seen)| stamp(path.as_deref()) != *seen)
        })
    });
}
