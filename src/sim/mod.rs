//! The rules of the games that agents train on, in plain Rust.

pub mod blocks;
pub mod car;
pub mod flappy;
pub mod geometry;
mod places;
pub mod raycaster;

pub(crate) use places::Places;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The random stream of the rules. Unlike `StdRng` it never changes, so a seed keeps its meaning.
pub type PlayRng = rand::rngs::Xoshiro256PlusPlus;

/// The whole number of ticks nearest to a time.
#[inline]
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// Whether `elapsed` is more than [`ticks`]`(seconds)`, without the cost of rounding.
#[inline]
fn outlasts(elapsed: u32, seconds: f32) -> bool {
    elapsed as f32 > seconds * TICKS_PER_SECOND as f32 + 0.5
}
