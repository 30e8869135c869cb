//! Five classic games in one Bevy program, to play, tweak and train agents on.
//!
//! [`sim`] holds the rules and [`data`] the files; neither needs the engine.

pub mod cli;
pub mod data;
pub mod sim;
