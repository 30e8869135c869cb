//! The car's rules, track files and trainer.

mod any_input;
mod driving;
mod exactness;
pub mod pictures;
mod progress;
mod tracks;
mod training;
