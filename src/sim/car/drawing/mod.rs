//! From files to a [`Layout`]: pictures, the notes beside them, ROS maps and random tracks.

mod notes;
mod random;
mod ros;
mod source;
mod spans;
mod wall_rule;

use serde::{Deserialize, Serialize};

pub use source::Source;
pub use spans::{Span, Spans};
pub use wall_rule::WallRule;

use super::Start;

/// All that a [`Track`](super::Track) is worked out from, in a form small enough for a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The pixels that are not wall.
    pub free: Spans,
    /// How they were told from the wall.
    pub rule: WallRule,
    pub start: Option<Start>,
    /// In pixels. Without it, the car is scaled to the road.
    pub car_length: Option<f32>,
}

impl Layout {
    /// Reads a picture by the given rule, or by the one that its look suggests.
    pub fn from_picture(picture: &image::RgbaImage, rule: Option<WallRule>) -> Self {
        let rule = rule.unwrap_or_else(|| WallRule::guess(picture));
        Self { free: rule.free_pixels(picture), rule, start: None, car_length: None }
    }
}
