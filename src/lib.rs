//! Five classic games in one Bevy program, to play, tweak and train agents on.
//!
//! [`sim`] holds the rules and [`data`] the files; neither needs the engine. With the `app`
//! feature, `games` plays them on the `shared` plugin, inside the menus of `shell`.

pub mod cli;
pub mod data;
pub mod sim;

#[cfg(feature = "app")]
pub mod app;
#[cfg(feature = "app")]
pub mod games;
#[cfg(feature = "app")]
pub mod shared;
#[cfg(feature = "app")]
pub mod shell;

#[cfg(feature = "python")]
mod python;
