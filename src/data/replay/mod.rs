//! A run, recorded: what it started from, all that reached its rules, and how it went.

mod file;

use serde::{Deserialize, Serialize};

pub use file::check_whole;

use super::{Intent, Timeline};
use crate::sim::TICKS_PER_SECOND;

/// The longest replay or script: 24 hours.
pub const TICK_LIMIT: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

/// A replay of a game with actions `A`, tuning `T`, setup `S` and edits `E`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize, S: Serialize, E: Serialize"))]
#[serde(bound(deserialize = "T: Deserialize<'de>, S: Deserialize<'de>, E: Deserialize<'de>"))]
pub struct Replay<A, T, S, E> {
    pub header: Header,
    /// The map, the track or whatever else the run started from.
    pub setup: S,
    /// The tuning at the start.
    pub tuning: T,
    pub inputs: Inputs<A, T, E>,
    /// The state's hash after each second. Playback compares as many as there are.
    pub hashes: Vec<u64>,
}

/// The part of a replay that is the same for every game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub mode: String,
    pub seed: u64,
    /// Whether the run skipped its countdown or its wait for a first press.
    pub immediate: bool,
    pub ticks: u32,
    pub over: bool,
    pub score: i64,
    /// What the run is ranked by, if it is ranked. More is better.
    pub merit: Option<i64>,
    pub state_hash: Option<u64>,
}

/// All that reaches the rules.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize, E: Serialize"))]
#[serde(bound(deserialize = "T: Deserialize<'de>, E: Deserialize<'de>"))]
pub struct Inputs<A, T, E> {
    pub intents: Timeline<Intent<A>>,
    pub tunings: Timeline<TuningInForce<T>>,
    pub edits: Timeline<E>,
}

impl<A, T, E> Default for Inputs<A, T, E> {
    fn default() -> Self {
        let (intents, tunings, edits) = Default::default();
        Self { intents, tunings, edits }
    }
}

/// The tuning of one tick.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TuningInForce<T> {
    /// What everything but new course follows.
    pub play: T,
    /// What new course is made by. It differs only in the tweak loop, where it stands still.
    pub course: T,
}

impl<T: Clone> TuningInForce<T> {
    pub fn new(tuning: T) -> Self {
        Self { play: tuning.clone(), course: tuning }
    }
}

/// The hash that summaries and replays hold of a snapshot.
pub fn state_hash(snapshot: &impl Serialize) -> u64 {
    let bytes = postcard::to_stdvec(snapshot).expect("a snapshot's lists have known lengths");
    xxhash_rust::xxh3::xxh3_64(&bytes)
}
