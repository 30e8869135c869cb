//! Many networks on every course, in heats that run on all cores.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::heat::{Entry, Heat, Status};
use crate::sim::car::{Course, Network, Sensors, TrainingTuning};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Field {
    pub networks: Vec<Network>,
    heats: Vec<Heat>,
}

/// How one network has done over all the courses.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub network: usize,
    /// The mean over the courses.
    pub fitness: f32,
    /// The ticks that it took in all, if it has finished on every course.
    pub ticks: Option<u64>,
}

impl Field {
    pub fn new(networks: Vec<Network>, courses: &[Course], laps: u32) -> Self {
        // Dealt out like cards, so that each heat gets its share of the long-lived ones.
        let count = networks.len().div_ceil(Sensors::BATCH);
        let hand = |first| (first..networks.len()).step_by(count);
        let heats = |course| (0..count).map(move |it| Heat::new(courses, course, hand(it), laps));
        Self { heats: (0..courses.len()).flat_map(heats).collect(), networks }
    }

    /// Heats share nothing, so the result is the same on any number of threads.
    pub fn run(&mut self, courses: &[Course], tuning: &TrainingTuning, ticks: u32) {
        let run = |heat: &mut Heat| heat.run(&courses[heat.course], &self.networks, tuning, ticks);
        match ticks {
            // Too little work to be worth waking the other cores for.
            ..8 => self.heats.iter_mut().for_each(run),
            _ => self.heats.par_iter_mut().for_each(run),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.heats.iter().flat_map(|heat| &heat.entries)
    }

    pub fn is_done(&self) -> bool {
        self.entries().all(|entry| entry.status != Status::Driving)
    }

    /// The fittest first.
    pub fn standings(&self, courses: &[Course]) -> Vec<Standing> {
        let blank = |network| Standing { network, fitness: 0.0, ticks: Some(0) };
        let mut standings: Vec<Standing> = (0..self.networks.len()).map(blank).collect();
        for heat in &self.heats {
            for entry in &heat.entries {
                let standing = &mut standings[entry.network];
                standing.fitness +=
                    entry.fitness(&courses[heat.course], heat.laps) / courses.len() as f32;
                let so_far = standing.ticks.filter(|_| entry.status == Status::Finished);
                standing.ticks = so_far.map(|ticks| ticks + u64::from(entry.ticks));
            }
        }
        standings.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
        standings
    }
}
