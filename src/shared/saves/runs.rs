//! Files each finished run: its score if that is the best, and its replay.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Saver;
use crate::{
    data::{
        Fault,
        replay::Header,
        store::{Store, Stored, StoredToml},
    },
    shared::{
        game::{Game, Record, ReplayOf},
        hud::Notice,
        run::Run,
    },
};

pub(in crate::shared) fn game_plugin<G: Game>(app: &mut App) {
    app.insert_resource(Rivals::<G> { key: None, best: None, latest_seed: None });
}

/// The best of each game, mode and category, by [`score_key`].
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    #[serde(default)]
    pub best: BTreeMap<String, Record>,
}

impl StoredToml for Scores {
    const FORMAT: u32 = 1;
}

impl Scores {
    pub(super) const FILE: &str = "scores.toml";

    /// Keeps the record if it is the best, and says whether it is.
    fn offer(&mut self, key: &str, record: &Record) -> bool {
        let is_best = self.best.get(key).is_none_or(|best| record.merit > best.merit);
        if is_best {
            self.best.insert(key.into(), record.clone());
        }
        is_best
    }
}

/// Such as `flappy.line` or `car.drive.oval`. It is also part of a file's name.
pub fn score_key(game: &str, mode: &str, category: &str) -> String {
    let category = category.replace(|letter: char| !letter.is_alphanumeric(), "-");
    format!("{game}.{mode}.{category}").trim_end_matches('.').into()
}

/// Where the `best` replay of a score key is kept, or the `last` of a game.
pub fn replay_path(key: &str, kind: &str) -> String {
    format!("replays/{key}.{kind}.replay")
}

/// Earlier runs of this mode and category, to make ghosts from.
#[derive(Resource)]
pub struct Rivals<G: Game> {
    key: Option<String>,
    pub best: Option<Arc<ReplayOf<G>>>,
    /// The best on the seed that was played last.
    latest_seed: Option<Arc<ReplayOf<G>>>,
}

impl<G: Game> Rivals<G> {
    /// The best score that the current run competes with.
    pub fn record<'a>(&self, scores: &'a Scores) -> Option<&'a Record> {
        scores.best.get(self.key.as_ref()?)
    }

    /// The best run on this very course, if one is kept.
    pub fn best_on_seed(&self, seed: u64) -> Option<&Arc<ReplayOf<G>>> {
        self.best.iter().chain(&self.latest_seed).find(|replay| replay.header.seed == seed)
    }
}

/// Where `--record` saves. Runs after the first get a number, so that none replaces another.
#[derive(Resource)]
pub struct RecordTo {
    path: PathBuf,
    count: u32,
    pub fault: Option<Fault>,
}

impl RecordTo {
    pub fn new(path: PathBuf) -> Self {
        Self { path, count: 0, fault: None }
    }

    fn save(&mut self, replay: &impl Stored) -> Result<(), Fault> {
        self.count += 1;
        let extension = self.path.extension().unwrap_or("replay".as_ref()).to_string_lossy();
        let numbered = self.path.with_extension(format!("{}.{extension}", self.count));
        let saved = replay.write(if self.count == 1 { &self.path } else { &numbered });
        saved.inspect_err(|fault| self.fault = Some(fault.clone()))
    }
}

pub(in crate::shared) fn find_rivals<G: Game>(world: &mut World, run: &Run, setup: &G::Setup) {
    let key = G::category(run, setup).map(|category| score_key(run.game, run.mode, &category));
    if world.resource::<Rivals<G>>().key != key {
        let saver = world.resource::<Saver>();
        let read = |kind| saver.read(&replay_path(key.as_ref()?, kind)).map(Arc::new);
        let (best, latest_seed) = (read("best"), read("seed"));
        world.insert_resource(Rivals::<G> { key, best, latest_seed });
    }
}

/// Says whether the run is a new best.
pub(in crate::shared) fn file_run<G: Game>(
    world: &mut World,
    run: &Run,
    replay: ReplayOf<G>,
    record: Option<Record>,
) -> bool {
    if let Some(Err(fault)) = world.get_resource_mut::<RecordTo>().map(|mut to| to.save(&replay)) {
        world.write_message(Notice(fault.to_string()));
    }
    let replay = Arc::new(replay);
    // A run that was left before anything was done in it is not worth the last one's place.
    if run.over || replay.inputs.intents.values().next().is_some() {
        let (path, replay) = (replay_path(run.game, "last"), replay.clone());
        world
            .resource::<Saver>()
            .save(move |store| store.update(&path, |_| Some((*replay).clone())));
    }
    let key = world.resource::<Rivals<G>>().key.clone();
    let (Some(key), Some(record), true) = (key, record, run.counts) else { return false };

    let is_best = world.resource_mut::<Scores>().offer(&key, &record);
    let mut rivals = world.resource_mut::<Rivals<G>>();
    if rivals.best_on_seed(run.seed).is_none_or(|rival| replay.header.merit > rival.header.merit) {
        rivals.latest_seed = Some(replay.clone());
    }
    if is_best {
        rivals.best = Some(replay.clone());
    }
    world.resource::<Saver>().save(move |store| save_if_better::<G>(store, &key, &record, &replay));
    is_best
}

/// Each file is judged by what it holds now, which another copy of the program may have bettered.
fn save_if_better<G: Game>(store: &mut Store, key: &str, record: &Record, replay: &ReplayOf<G>) {
    let Header { merit, seed, .. } = replay.header;
    store.update(&replay_path(key, "best"), |old: Option<ReplayOf<G>>| {
        old.is_none_or(|old| merit > old.header.merit).then(|| replay.clone())
    });
    store.update(&replay_path(key, "seed"), |old: Option<ReplayOf<G>>| {
        old.is_none_or(|old| seed != old.header.seed || merit > old.header.merit)
            .then(|| replay.clone())
    });
    store.update(Scores::FILE, |saved: Option<Scores>| {
        let mut scores = saved.unwrap_or_default();
        scores.offer(key, record).then_some(scores)
    });
}
