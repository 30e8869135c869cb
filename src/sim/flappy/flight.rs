//! A whole run's state, and the order of a tick's phases.

use serde::{Deserialize, Serialize};

use super::{Action, Course, Flyer, Mode, Setup, Tuning};
use crate::data::Intent;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub course: Course,
    pub flyers: Vec<Flyer>,
    /// Until the first press, nothing moves.
    pub is_hovering: bool,
}

impl Flight {
    pub fn new(mode: Mode, seed: u64, setup: Setup, tuning: &Tuning) -> Self {
        let players: &[_] = if setup.two_players { &[Some(0), Some(1)] } else { &[None] };
        Self {
            course: Course::new(mode, seed, tuning),
            flyers: players.iter().map(|&player| Flyer { player, ..Flyer::default() }).collect(),
            is_hovering: false,
        }
    }

    #[inline]
    pub fn step(&mut self, intent: Intent<Action>, tuning: &Tuning) {
        if self.is_hovering {
            // The first press lifts both players, so that neither is caught out.
            if intent.any_pressed() {
                self.is_hovering = false;
                self.flyers.iter_mut().for_each(|flyer| flyer.fly(true, tuning));
            }
            return;
        }
        self.course.scroll(tuning, tuning);
        for flyer in &mut self.flyers {
            flyer.fly(flyer.is_asked_to_flap(intent), tuning);
            flyer.collide(&self.course, tuning);
        }
    }

    /// With two players the first crash ends it, and the other has won.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.flyers.iter().any(|flyer| flyer.crashed)
    }
}
