//! What an environment has to say about its game.

use std::{io, path::Path};

use bytemuck::{Pod, Zeroable};
use image::RgbaImage;
use pyo3::PyResult;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    actions::Action,
    options::Options,
    rows::{MOST_COUNTS, Views},
};
use crate::data::{
    self, Intent, Timeline, files,
    replay::{Header, Inputs, Replay, TICK_LIMIT},
    store::Stored,
};

/// What can go to another thread, and in a pickle to another machine.
pub trait Portable: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Portable for T {}

/// All that the episodes of a batch share, and never change.
pub trait Env: Portable {
    /// One episode as it stands.
    type State;
    /// Up to a [`BLOCK`](Self::BLOCK) of them.
    type States: States<Self::State>;
    type Action: Action;
    /// One value of an observation.
    type Value: numpy::Element + Pod;

    /// The keys of `info` that have a whole number.
    const COUNTS: &[&str] = &[];
    /// The length of `info["action_mask"]`, if there is one.
    const MASK_LENGTH: usize = 0;
    /// The most episodes that are stepped together, on one thread.
    const BLOCK: usize;
    /// Whether [`step`](Self::step) fills the views too, while each state is at hand.
    const STEP_SHOWS: bool = false;
    /// The fewest episodes whose step is worth waking a thread for: about 50 microseconds.
    const LEAST_SHARE: usize;

    fn new(options: &mut Options) -> PyResult<Self>;

    fn space(&self) -> Space<Self::Value>;

    fn start(&self, seed: u64) -> Self::State;

    /// Advances each state and sets its outcome. Some may have ended: theirs is thrown away.
    fn step(
        &self,
        states: &mut Self::States,
        actions: &[Self::Action],
        outcomes: Outcomes<Self::Value>,
    );

    /// Fills the rows of `views` from the state at `first` on.
    fn show(&self, states: &Self::States, first: usize, views: Views<Self::Value>);

    /// The picture of an episode that started from `seed`.
    fn render(&self, seed: u64, state: &Self::State) -> RgbaImage;

    /// Plays an episode again, for the game to show.
    fn replay(&self, seed: u64, actions: &[Self::Action]) -> Recording;

    /// The state that an episode's actions lead to, and whether it has terminated.
    fn play(&self, seed: u64, actions: &[Self::Action]) -> (Self::State, bool) {
        let (mut states, terminated) = (Self::States::from_iter([self.start(seed)]), &mut [false]);
        let observations = &mut vec![Zeroable::zeroed(); self.space().shape.iter().product()];
        let (mut counts, masks) = ([0; MOST_COUNTS], &mut vec![0; Self::MASK_LENGTH]);
        let mut views = Views { observations, counts: counts.chunks_mut(1).collect(), masks };
        for action in actions.chunks(1) {
            let outcomes = Outcomes { rewards: &mut [0.0], terminated, views: views.lend() };
            self.step(&mut states, action, outcomes);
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
pub struct Outcomes<'a, T> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    /// To be left alone, unless [`Env::STEP_SHOWS`].
    pub views: Views<'a, T>,
}

impl<T> Outcomes<'_, T> {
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
