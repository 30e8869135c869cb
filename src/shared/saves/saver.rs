//! Writes saved data on a thread of its own, so that a slow disk never holds up a frame.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use bevy::prelude::*;

use crate::{
    data::{
        Fault,
        store::{Store, Stored},
    },
    shared::hud::Notice,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saver>().add_systems(Update, report_faults);
}

type Job = Box<dyn FnOnce() + Send>;

/// The default one has no folder, and neither reads nor writes.
#[derive(Resource, Default)]
pub struct Saver {
    home: Option<(PathBuf, mpsc::Sender<Job>)>,
    faults: Arc<Mutex<Vec<Fault>>>,
}

impl Saver {
    pub fn in_folder(folder: PathBuf) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self { home: Some((folder, jobs)), ..default() }
    }

    /// In `$PENTACADE_HOME`, or else in the platform's usual folder.
    pub fn at_home() -> Self {
        let chosen = std::env::var_os("PENTACADE_HOME").filter(|home| !home.is_empty());
        let usual = || Some(directories::ProjectDirs::from("", "", "pentacade")?.data_dir().into());
        chosen.map(PathBuf::from).or_else(usual).map(Self::in_folder).unwrap_or_default()
    }

    /// `None` if nothing is saved, as in a headless run.
    pub fn folder(&self) -> Option<&Path> {
        self.home.as_ref().map(|(folder, _)| folder.as_path())
    }

    /// Reads a file as the saves so far leave it.
    pub fn read<T: Stored>(&self, name: &str) -> Option<T> {
        self.wait();
        with_store(self.folder()?, &self.faults, |store| store.read(name))
    }

    /// Queues a job, which sees the files as all earlier jobs left them.
    pub fn save(&self, job: impl FnOnce(&mut Store) + Send + 'static) {
        if let Some((folder, jobs)) = &self.home {
            let (folder, faults) = (folder.clone(), self.faults.clone());
            jobs.send(Box::new(move || with_store(&folder, &faults, job))).ok();
        }
    }

    /// Returns once all the saves so far are on the disk.
    pub fn wait(&self) {
        if let Some((_, jobs)) = &self.home {
            let (done, is_done) = mpsc::channel::<()>();
            jobs.send(Box::new(move || drop(done))).ok();
            is_done.recv().ok();
        }
    }
}

fn with_store<T>(
    folder: &Path,
    faults: &Mutex<Vec<Fault>>,
    job: impl FnOnce(&mut Store) -> T,
) -> T {
    let mut store = Store::open(folder);
    let result = job(&mut store);
    store.faults.iter().for_each(|fault| warn!("{fault}"));
    if let Ok(mut faults) = faults.lock() {
        faults.append(&mut store.faults);
    }
    result
}

fn report_faults(saver: Res<Saver>, mut notices: MessageWriter<Notice>) {
    if let Ok(mut faults) = saver.faults.lock() {
        notices.write_batch(faults.drain(..).map(|fault| Notice(fault.to_string())));
    }
}
