//! A flight of one that nobody watches, which is small and never allocates: for agents.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{Flyer, Leg, Mode, Tuning, course::FIRST_POINT};
use crate::sim::PlayRng;

/// It goes as the [`Flight`](super::Flight) of its seed does, but makes each point only when it is
/// needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solo {
    pub leg: Leg,
    pub flyer: Flyer,
    rng: PlayRng,
}

impl Solo {
    #[inline(always)]
    pub fn new(mode: Mode, seed: u64, tuning: &Tuning) -> Self {
        let (leg, rng) = (Leg::at(FIRST_POINT, mode, tuning), PlayRng::seed_from_u64(seed));
        let mut solo = Self { leg, flyer: Flyer::default(), rng };
        solo.move_to(0.0, tuning);
        solo
    }

    /// One tick of each flight. It goes phase by phase, so that the processor can work on several
    /// flights at once.
    #[inline(always)]
    pub fn step(solos: &mut [Self], flaps: impl Iterator<Item = bool>, tuning: &Tuning) {
        for solo in &mut *solos {
            solo.move_to(solo.leg.next_distance(tuning), tuning);
        }
        for solo in &mut *solos {
            solo.leg.find_height(tuning);
        }
        for (Self { leg, flyer, .. }, flaps) in solos.iter_mut().zip(flaps) {
            flyer.fly(flaps, tuning);
            flyer.collide(leg, tuning);
        }
    }

    #[inline(always)]
    fn move_to(&mut self, distance: f64, tuning: &Tuning) {
        self.leg.move_to(distance, |leg, end| leg.point_after(end, &mut self.rng, tuning));
    }
}
