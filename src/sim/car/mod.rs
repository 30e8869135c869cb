//! The car: tracks read from pictures, the bicycle model, beams, and drivers that learn.

mod beams;
mod body;
mod collision;
mod course;
pub mod drawing;
mod driver;
mod network;
mod odometer;
mod pose;
mod setup;
pub mod sketch;
pub mod track;
pub mod training;
mod tuning;

pub use beams::Sensors;
pub use body::{Body, Chassis};
pub use course::{Car, Course};
pub use driver::Driver;
pub use network::{Activity, Network};
pub use odometer::Odometer;
pub use pose::{Pose, Start};
pub use setup::{Edit, Event, Pace, Seat, Setup};
pub use track::Track;
pub use tuning::{Action, BeamTuning, CarTuning, Rig, TrainingTuning, Tuning};

/// Throttle and steering for one tick.
pub type Intent = crate::data::Intent<Action>;
