//! The shared plugin.

mod camera;
mod despawn;
mod input;
mod reload;
mod replays;
mod samples;
