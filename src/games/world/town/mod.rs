//! The town's generator. A chunk is a pure function of the seed, its index and a tuning.

mod crossing;
mod district;
mod layout;
mod plan;
mod reach;
mod rooftop;
mod solid;

pub use crossing::BAY;
pub use district::District;
pub use layout::{Item, Layout, doorstep};
pub use reach::{LOWEST_JUMP, Reach};
pub use solid::{SLOPE, Solid, SolidKind};

pub const CHUNK_WIDTH: f32 = 1024.0;
/// The height that buildings stand on. To fall below it costs a life.
pub const STREET: f32 = -200.0;

/// Where the west end of one chunk lies, as seen from that of another.
pub fn chunk_offset(chunk: i32, seen_from: i32) -> bevy::math::Vec2 {
    bevy::math::Vec2::X * (chunk - seen_from) as f32 * CHUNK_WIDTH
}
