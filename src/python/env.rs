//! What an environment has to say about its game.

use std::{io, path::Path};

use image::RgbaImage;
use pyo3::PyResult;
use serde::{Serialize, de::DeserializeOwned};

use super::{actions::Action, options::Options};
use crate::data::{
    self, Intent, Timeline, files,
    replay::{Header, Inputs, Replay, TICK_LIMIT},
    store::Stored,
};

/// The most episodes in one [`Env::step`]: few enough to be in the cache when they are observed.
pub const BLOCK: usize = 128;

/// What can go to another thread, and in a pickle to another machine.
pub trait Portable: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Portable for T {}

/// All that the episodes of a batch share, and never change.
pub trait Env: Portable {
    /// One episode as it stands.
    type State: Portable;
    type Action: Action;
    /// One value of an observation.
    type Value: numpy::Element + bytemuck::Pod;

    /// The keys of `info` that [`count`](Self::count) gives values for.
    const COUNTS: &[&str] = &[];
    /// The length of `info["action_mask"]`, if there is one.
    const MASK_LENGTH: usize = 0;
    /// The fewest episodes whose step is worth waking a thread for: about 50 microseconds.
    const LEAST_SHARE: usize;

    fn new(options: &mut Options) -> PyResult<Self>;

    fn space(&self) -> Space<Self::Value>;

    fn start(&self, seed: u64) -> Self::State;

    /// Advances each state, of which some may have ended: what those give is thrown away.
    fn step(
        &self,
        states: &mut [Self::State],
        actions: &[Self::Action],
    ) -> impl Iterator<Item = Outcome>;

    /// Must set every value, and read none.
    fn observe(&self, state: &Self::State, observation: &mut [Self::Value]);

    fn count(&self, _state: &Self::State, _counts: &mut [i64]) {}

    /// Sets the entries of the actions that are allowed. The rest are 0 already.
    fn allow(&self, _state: &Self::State, _mask: &mut [i8]) {}

    /// The picture of an episode that started from `seed`.
    fn render(&self, seed: u64, state: &Self::State) -> RgbaImage;

    /// Plays an episode again, for the game to show.
    fn replay(&self, seed: u64, actions: &[Self::Action]) -> Recording;

    /// The state that an episode's actions lead to, and whether it has terminated.
    fn play(&self, seed: u64, actions: &[Self::Action]) -> (Self::State, bool) {
        let (mut states, mut over) = ([self.start(seed)], false);
        for action in actions.chunks(1) {
            over = self.step(&mut states, action).any(|outcome| outcome.terminated);
        }
        let [state] = states;
        (state, over)
    }
}

/// What one step earned, and whether it ended the episode.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub reward: f32,
    pub terminated: bool,
}

/// The shape of an observation, and the least and the most of each value along its last axis.
pub struct Space<T> {
    pub shape: Vec<usize>,
    pub bounds: Vec<[T; 2]>,
}

impl<T> Space<T> {
    pub fn flat(bounds: Vec<[T; 2]>) -> Self {
        Self { shape: vec![bounds.len()], bounds }
    }
}

/// The bytes of a replay file.
pub struct Recording(io::Result<Vec<u8>>);

impl Recording {
    /// From each tick's intent, for a game whose edits are `E`. The header's ticks are filled in.
    pub fn new<A: data::Action, E: Portable>(
        header: Header,
        setup: impl Portable,
        tuning: &impl data::Tuning,
        intents: impl IntoIterator<Item = Intent<A>>,
    ) -> Self {
        let (mut timeline, mut ticks) = (Timeline::default(), 0);
        for intent in intents {
            if ticks == TICK_LIMIT {
                return Self(Err(io::Error::other("a replay can last at most 24 hours")));
            }
            timeline.set(ticks, intent);
            ticks += 1;
        }
        let header = Header { immediate: true, ticks, ..header };
        let inputs = Inputs::<_, _, E> { intents: timeline, ..Inputs::default() };
        Self(Replay { header, setup, tuning: tuning.clone(), inputs, hashes: Vec::new() }.encode())
    }

    pub fn write(self, path: &Path) -> Result<(), data::Fault> {
        files::write(path, &self.0.map_err(|error| data::Fault::new(path, error))?)
    }
}
