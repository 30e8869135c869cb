//! The episodes that are stepped together: their seeds, time limits and restarts.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    env::{Env, Outcomes, States},
    rows::{Results, Views},
};
use crate::{data::replay::TICK_LIMIT, sim::Places};

/// Each list has an entry for each episode.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Block<E: Env> {
    pub states: E::States,
    pub seeds: Vec<u64>,
    pub are_over: Vec<bool>,
    /// The actions so far, unless they are not kept.
    pub records: Vec<Vec<E::Action>>,
    /// The step at which time runs out.
    deadlines: Vec<i64>,
    time_limit: i64,
    /// The steps that the block has taken.
    now: i64,
}

impl<E: Env> Block<E> {
    pub fn new(env: &E, size: usize, time_limit: i64, records: bool) -> Self {
        Self {
            states: (0..size).map(|_| env.start(0)).collect(),
            seeds: vec![0; size],
            are_over: vec![false; size],
            records: vec![Vec::new(); if records { size } else { 0 }],
            deadlines: vec![time_limit; size],
            time_limit,
            now: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.seeds.len()
    }

    /// Starts an episode from `seed`, or from one that follows from the last.
    #[inline(always)]
    pub fn restart(&mut self, env: &E, index: usize, seed: Option<u64>) {
        let seed = seed.unwrap_or_else(|| xxh3_64(&self.seeds[index].to_le_bytes()));
        self.states.set(index, env.start(seed));
        (self.seeds[index], self.are_over[index]) = (seed, false);
        self.deadlines[index] = self.now.saturating_add(self.time_limit);
        self.records.get_mut(index).into_iter().for_each(Vec::clear);
    }

    /// Steps each episode. One that ended in the last step restarts in this one instead.
    #[inline(always)]
    pub fn step(
        &mut self,
        env: &E,
        actions: &[E::Action],
        mut views: Views<E::Value>,
        results: Results,
    ) {
        let Results { rewards, terminated, truncated } = results;
        for (record, &action) in self.records.iter_mut().zip(actions) {
            // One more than a replay can hold is enough to tell that it is too long.
            if record.len() <= TICK_LIMIT as usize {
                record.push(action);
            }
        }
        let size = self.size();
        let outcomes = Outcomes { rewards, terminated, views: views.lend() };
        env.step(&mut self.states, actions, outcomes);
        self.now += 1;

        for first in (0..size).step_by(Places::SPAN) {
            for index in Places::of(first, self.are_over[first..].iter().copied()) {
                self.restart(env, index, None);
                (rewards[index], terminated[index]) = (0.0, false);
                if E::STEP_SHOWS {
                    env.show(&self.states, index, views.part(index, size));
                }
            }
        }
        let now = self.now;
        for (truncated, &deadline) in truncated.iter_mut().zip(&self.deadlines) {
            *truncated = now >= deadline;
        }
        for (is_over, (a, b)) in self.are_over.iter_mut().zip(terminated.iter().zip(&*truncated)) {
            *is_over = a | b;
        }
        if !E::STEP_SHOWS {
            env.show(&self.states, 0, views);
        }
    }
}
