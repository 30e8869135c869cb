//! Divides a chunk into roofs and the crossings between them.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    CHUNK_WIDTH, District, Reach,
    crossing::{BAY, Crossing, Way},
};
use crate::{games::world::Tuning, sim::PlayRng};

/// Heights are multiples of this, so that a ramp is a whole number of bays long.
const STOREY: f32 = 8.0;
const ROOF_HEIGHTS: RangeInclusive<f32> = -48.0..=224.0;
/// The run begins on a long roof.
const OPENING_BAYS: f32 = 18.0;
/// Crossings that are drawn for a chunk. Those that do not fit are dropped.
const DRAWS: usize = 24;

/// One building, and the way on from it.
pub struct Lot {
    pub width: f32,
    pub height: f32,
    pub exit: Crossing,
}

/// What one chunk is made with.
pub struct Planner<'a> {
    pub seed: u64,
    pub index: i32,
    pub tuning: &'a Tuning,
    pub reach: Reach,
    pub district: District,
    /// From 0 at the start to 1.
    pub difficulty: f32,
    pub rng: PlayRng,
}

fn hash(seed: u64, chunk: i32) -> u64 {
    xxh3_64_with_seed(&chunk.to_le_bytes(), seed)
}

/// The height of a chunk's first roof. No tuning changes it, so any two chunks fit together.
pub fn first_height(seed: u64, chunk: i32) -> f32 {
    (hash(seed, chunk) % 13) as f32 * STOREY
}

impl<'a> Planner<'a> {
    pub fn new(seed: u64, index: i32, tuning: &'a Tuning) -> Self {
        Self {
            seed,
            index,
            tuning,
            reach: Reach::new(tuning),
            district: District::of_chunk(index, tuning.town.district_chunks),
            difficulty: (index.abs() as f32 * CHUNK_WIDTH / tuning.town.hardest_at).min(1.0),
            rng: PlayRng::seed_from_u64(hash(seed, index)),
        }
    }

    /// From west to east. The last lot's exit ends on the next chunk's first roof.
    pub fn lots(&mut self) -> Vec<Lot> {
        let goal = first_height(self.seed, self.index + 1);
        let height = first_height(self.seed, self.index);
        let width = BAY * if self.index == 0 { OPENING_BAYS } else { 8.0 };
        let exit = self.closing(goal - height).expect("a ramp joins any two first roofs");
        let (mut lots, mut last) = (Vec::new(), Lot { width, height, exit });
        let mut room = CHUNK_WIDTH - width;

        for _ in 0..DRAWS {
            let Some(exit) = self.crossing() else { continue };
            let Some(next) = self.lot(last.height + exit.rise, goal) else { continue };
            if exit.gap + next.width + next.exit.gap <= room {
                room -= exit.gap + next.width;
                lots.push(Lot { exit, ..std::mem::replace(&mut last, next) });
            }
        }

        let spare_bays = ((room - last.exit.gap) / BAY) as usize;
        lots.push(last);
        for lot in (0..lots.len()).rev().cycle().take(spare_bays) {
            lots[lot].width += BAY;
        }
        lots
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }

    /// A lot that could be the last.
    fn lot(&mut self, height: f32, goal: f32) -> Option<Lot> {
        let widest = 13.0.lerp(11.0, self.difficulty) as u32;
        let width = BAY * self.rng.random_range(widest - 5..=widest) as f32;
        let exit = self.closing(goal - height)?;
        ROOF_HEIGHTS.contains(&height).then_some(Lot { width, height, exit })
    }

    fn crossing(&mut self) -> Option<Crossing> {
        let way =
            if self.index == 0 { Way::Leap } else { self.pick(self.district.character().ways) };
        let (least, most) = way.rises();
        let rise = (self.rng.random_range(least..=most) / STOREY).round() * STOREY;
        way.across(rise * self.pick(&[-1.0, 1.0]), self.effort(), &self.reach)
    }

    fn closing(&mut self, rise: f32) -> Option<Crossing> {
        let (ways, effort) =
            ([Way::Leap, self.district.character().climb, Way::Ramp], self.effort());
        ways.into_iter().find_map(|way| way.across(rise, effort, &self.reach))
    }

    fn effort(&mut self) -> f32 {
        let hardest = self.tuning.town.easy_gaps.lerp(1.0, self.difficulty);
        (hardest * self.rng.random_range(0.8..1.15_f32)).min(1.0)
    }
}
