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

/// What can go to another thread, and in a pickle to another machine.
pub trait Portable: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Portable for T {}

/// The most keys in [`Env::COUNTS`].
pub const MOST_COUNTS: usize = 2;

/// All that the episodes of a batch share, and never change.
pub trait Env: Portable {
    /// One episode as it stands.
    type State;
    /// Up to a [`BLOCK`](Self::BLOCK) of them.
    type States: States<Self::State>;
    type Action: Action;
    /// One value of an observation.
    type Value: numpy::Element + bytemuck::Pod;

    /// The keys of `info` that [`count`](Self::count) gives values for.
    const COUNTS: &[&str] = &[];
    /// The length of `info["action_mask"]`, if there is one.
    const MASK_LENGTH: usize = 0;
    /// The most episodes that are stepped together: few enough to stay in the cache until they
    /// are observed.
    const BLOCK: usize;
    /// The fewest episodes whose step is worth waking a thread for: about 50 microseconds.
    const LEAST_SHARE: usize;

    fn new(options: &mut Options) -> PyResult<Self>;

    fn space(&self) -> Space<Self::Value>;

    fn start(&self, seed: u64) -> Self::State;

    /// Advances each state and sets its outcome. Some may have ended: theirs is thrown away.
    fn step(&self, states: &mut Self::States, actions: &[Self::Action], outcomes: Outcomes);

    /// Writes a row for each state. It must set every value, and read none.
    fn observe(&self, states: &Self::States, observations: &mut [Self::Value]);

    /// Sets each state's value for the key at this place in [`COUNTS`](Self::COUNTS).
    fn count(&self, _states: &Self::States, _key: usize, _counts: &mut [i64]) {}

    /// Sets the entries of the actions that are allowed. The rest are 0 already.
    fn allow(&self, _states: &Self::States, _masks: &mut [i8]) {}

    /// The picture of an episode that started from `seed`.
    fn render(&self, seed: u64, state: &Self::State) -> RgbaImage;

    /// Plays an episode again, for the game to show.
    fn replay(&self, seed: u64, actions: &[Self::Action]) -> Recording;

    /// The state that an episode's actions lead to, and whether it has terminated.
    fn play(&self, seed: u64, actions: &[Self::Action]) -> (Self::State, bool) {
        let (mut states, terminated) = (Self::States::from_iter([self.start(seed)]), &mut [false]);
        for action in actions.chunks(1) {
            self.step(&mut states, action, Outcomes { rewards: &mut [0.0], terminated });
        }
        (states.copy_of(0), terminated[0])
    }
}

/// Some states, in whatever layout steps them fastest.
pub trait States<T>: Portable + FromIterator<T> {
    fn copy_of(&self, index: usize) -> T;
    fn set(&mut self, index: usize, state: T);
}

impl<T: Portable + Clone> States<T> for Vec<T> {
    fn copy_of(&self, index: usize) -> T {
        self[index].clone()
    }

    #[inline]
    fn set(&mut self, index: usize, state: T) {
        self[index] = state;
    }
}

/// What one step earned each episode, and whether it ended it.
pub struct Outcomes<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
}

impl Outcomes<'_> {
    #[inline]
    pub fn set(&mut self, index: usize, reward: f32, terminated: bool) {
        (self.rewards[index], self.terminated[index]) = (reward, terminated);
    }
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
