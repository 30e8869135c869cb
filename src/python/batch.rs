//! Many episodes of one environment: their seeds, time limits and restarts.

use fearless_simd::{Level, dispatch};
use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    crew::Crew,
    env::{BLOCK, Env, Outcome, Recording},
};
use crate::data::replay::TICK_LIMIT;

/// How a batch is run, whatever its game.
pub struct Plan {
    pub size: usize,
    pub threads: usize,
    /// In steps.
    pub time_limit: Option<u64>,
    /// Whether to keep each episode's actions, for a replay.
    pub records: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Batch<E: Env> {
    pub env: E,
    /// Of one observation.
    pub shape: Vec<usize>,
    time_limit: u64,
    crew: Crew,
    states: Vec<E::State>,
    episodes: Vec<Episode>,
    /// The actions of each episode so far, if they are kept.
    records: Vec<Vec<E::Action>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Episode {
    seed: u64,
    steps: u64,
    is_over: bool,
}

impl Episode {
    /// Starts the next episode from `seed`, or from one that follows from the last.
    #[inline(always)]
    fn restart<E: Env>(&mut self, env: &E, seed: Option<u64>) -> E::State {
        let seed = seed.unwrap_or_else(|| xxh3_64(&self.seed.to_le_bytes()));
        *self = Self { seed, ..Self::default() };
        env.start(seed)
    }
}

/// Where what the episodes show is written: a row of each slice for each episode.
pub struct Views<'a, T> {
    pub observations: &'a mut [T],
    pub counts: &'a mut [i64],
    pub masks: &'a mut [i8],
}

/// Where what a step did to each episode is written.
pub struct Results<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl<E: Env> Batch<E> {
    pub fn new(env: E, plan: Plan) -> Self {
        Self {
            shape: env.space().shape,
            time_limit: plan.time_limit.unwrap_or(u64::MAX),
            crew: Crew::new(plan.threads),
            states: (0..plan.size).map(|_| env.start(0)).collect(),
            episodes: vec![Episode::default(); plan.size],
            records: vec![Vec::new(); if plan.records { plan.size } else { 0 }],
            env,
        }
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    pub fn restart(&mut self, index: usize, seed: Option<u64>) {
        self.states[index] = self.episodes[index].restart(&self.env, seed);
        self.records.get_mut(index).into_iter().for_each(Vec::clear);
    }

    pub fn is_over(&self, index: usize) -> bool {
        self.episodes[index].is_over
    }

    pub fn observe(&mut self, mut views: Views<E::Value>) -> PyResult<()> {
        let (env, width, share) = (&self.env, self.shape.iter().product(), self.share());
        let jobs = self.states.chunks(share).map(|it| (it, views.take::<E>(it.len(), width)));
        self.crew.work(jobs, |(states, views)| views.fill(env, states, width))
    }

    /// Steps each episode. One that ended in the last step restarts in this one instead.
    pub fn step(
        &mut self,
        actions: &[E::Action],
        mut views: Views<E::Value>,
        mut results: Results,
    ) -> PyResult<()> {
        self.record(actions);
        let (env, width, share) = (&self.env, self.shape.iter().product(), self.share());
        let time_limit = self.time_limit;
        let shares = self.states.chunks_mut(share).zip(self.episodes.chunks_mut(share));
        let jobs = shares.zip(actions.chunks(share)).map(|(share, actions)| {
            (share, actions, views.take::<E>(actions.len(), width), results.take(actions.len()))
        });
        self.crew.work(jobs, |((states, episodes), actions, mut views, mut results)| {
            let blocks = states.chunks_mut(BLOCK).zip(episodes.chunks_mut(BLOCK));
            for ((states, episodes), actions) in blocks.zip(actions.chunks(BLOCK)) {
                let (views, results) = (views.take::<E>(actions.len(), width), results.take(actions.len()));
                // The plain rules, compiled for the newest instructions that the processor has.
                dispatch!(Level::new(), _ => advance(env, states, episodes, actions, time_limit, results));
                dispatch!(Level::new(), _ => views.fill(env, states, width));
            }
        })
    }

    pub fn render(&self, index: usize) -> RgbaImage {
        self.env.render(self.episodes[index].seed, &self.states[index])
    }

    /// `None` if actions are not kept.
    pub fn replay(&self, index: usize) -> Option<Recording> {
        Some(self.env.replay(self.episodes[index].seed, self.records.get(index)?))
    }

    fn record(&mut self, actions: &[E::Action]) {
        for ((record, episode), &action) in self.records.iter_mut().zip(&self.episodes).zip(actions)
        {
            if episode.is_over {
                record.clear();
            } else if record.len() <= TICK_LIMIT as usize {
                // One more than a replay can hold is enough to tell that it is too long.
                record.push(action);
            }
        }
    }

    /// The episodes that one thread takes.
    fn share(&self) -> usize {
        self.size().div_ceil((self.size() / E::LEAST_SHARE).clamp(1, self.crew.threads()))
    }
}

/// Steps at most a [`BLOCK`] of episodes.
#[inline(always)]
fn advance<E: Env>(
    env: &E,
    states: &mut [E::State],
    episodes: &mut [Episode],
    actions: &[E::Action],
    time_limit: u64,
    Results { rewards, terminated, truncated }: Results,
) {
    let outcomes = env.step(states, actions).zip(rewards.iter_mut().zip(&mut *terminated));
    for (outcome, (reward, terminated)) in outcomes {
        Outcome { reward: *reward, terminated: *terminated } = outcome;
    }
    // Those to restart are listed without a branch, which could not be predicted.
    let (mut ended, mut count) = ([0; BLOCK], 0);
    let flags = episodes.iter_mut().zip(terminated.iter().zip(&mut *truncated));
    for (index, (episode, (&terminated, truncated))) in flags.enumerate() {
        let (steps, was_over) = (episode.steps + 1, episode.is_over);
        let is_late = steps >= time_limit;
        (episode.steps, episode.is_over, *truncated) = (steps, terminated | is_late, is_late);
        ended[count % BLOCK] = index as u8;
        count += usize::from(was_over);
    }
    for index in ended[..count].iter().map(|&index| usize::from(index)) {
        states[index] = episodes[index].restart(env, None);
        (rewards[index], terminated[index], truncated[index]) = (0.0, false, false);
    }
}

impl<T> Views<'_, T> {
    /// Splits off the rows of the first `count` episodes.
    #[inline]
    fn take<E: Env>(&mut self, count: usize, width: usize) -> Self {
        Self {
            observations: take(&mut self.observations, count * width),
            counts: take(&mut self.counts, count * E::COUNTS.len()),
            masks: take(&mut self.masks, count * E::MASK_LENGTH),
        }
    }

    #[inline(always)]
    fn fill<E: Env<Value = T>>(mut self, env: &E, states: &[E::State], width: usize) {
        for (state, observation) in states.iter().zip(self.observations.chunks_exact_mut(width)) {
            env.observe(state, observation);
            env.count(state, take(&mut self.counts, E::COUNTS.len()));
            env.allow(state, take(&mut self.masks, E::MASK_LENGTH));
        }
    }
}

impl Results<'_> {
    /// Splits off those of the first `count` episodes.
    fn take(&mut self, count: usize) -> Self {
        Self {
            rewards: take(&mut self.rewards, count),
            terminated: take(&mut self.terminated, count),
            truncated: take(&mut self.truncated, count),
        }
    }
}

#[inline]
fn take<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    slice.split_off_mut(..count).expect("there is a row for each episode")
}
