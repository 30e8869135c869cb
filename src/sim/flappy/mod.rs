//! Flappy's rules: stay threaded on a broken line, or slip between pipes.
//!
//! x is the distance flown, and y runs up from the middle of the stage.

mod course;
mod flight;
mod flock;
mod flyer;
mod leg;
mod tuning;

use serde::{Deserialize, Serialize};

pub use course::{Course, VIEW_AHEAD, VIEW_BEHIND};
pub use flight::Flight;
pub use flock::{Flock, Solo};
pub use flyer::{Flyer, GROUND};
pub use leg::{Leg, Point};
pub use tuning::Tuning;

crate::actions! {
    pub enum Action {
        buttons { Flap = "flap", Flap2 = "flap2" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Line,
    Pipes,
}

impl Mode {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "line" => Some(Self::Line),
            "pipes" => Some(Self::Pipes),
            _ => None,
        }
    }
}

/// What a run starts from, besides its seed and its mode.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub two_players: bool,
}
