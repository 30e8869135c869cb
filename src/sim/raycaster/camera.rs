//! Where the player looks from, and the rays that make up the view.

use bevy_math::{Vec2, ops};
use serde::{Deserialize, Serialize};

use super::{Hit, Level, Ray, tuning::View};

/// A place, and the way that one faces there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In cells, x east and y south.
    pub position: Vec2,
    /// Degrees anticlockwise from east.
    pub heading: f32,
}

impl Pose {
    #[inline]
    pub fn forward(self) -> Vec2 {
        let (sin, cos) = ops::sin_cos(self.heading.to_radians());
        Vec2::new(cos, -sin)
    }

    /// The ray straight ahead.
    pub fn ray(self) -> Ray {
        Ray { origin: self.position, direction: self.forward() }
    }
}

/// A pose and a field of view. Its rays pass through a plane one cell ahead, so distance along
/// any of them is depth, and walls show no fisheye.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: Vec2,
    pub forward: Vec2,
    /// Half the width of the plane, in cells.
    pub spread: f32,
    /// How far it sees, in cells.
    pub range: f32,
}

impl Camera {
    pub fn new(pose: Pose, view: &View) -> Self {
        let spread = ops::tan(view.fov.to_radians() / 2.0);
        Self { position: pose.position, forward: pose.forward(), spread, range: view.distance }
    }

    /// The ray through the plane at `offset`: -1 at its left end and 1 at its right.
    #[inline]
    pub fn ray(&self, offset: f32) -> Ray {
        let direction = self.forward + self.forward.perp() * (self.spread * offset);
        Ray { origin: self.position, direction }
    }

    /// The distance along a ray at which it reaches the arc of the view distance.
    #[inline]
    pub fn limit(&self, ray: Ray) -> f32 {
        self.range / ray.direction.length()
    }

    /// Casts `count` rays, evenly spread along the plane: where each ends, and what it hit there.
    pub fn fan(&self, level: &Level, count: u32) -> impl Iterator<Item = (Vec2, Option<Hit>)> {
        (0..count).map(move |index| {
            let ray = self.ray(offset_of(index, count));
            let hit = level.cast(ray, self.limit(ray));
            (hit.map_or(ray.at(self.limit(ray)), |hit| hit.point), hit)
        })
    }
}

/// The offset of the middle of one of `count` equal parts of the plane.
#[inline]
pub(super) fn offset_of(index: u32, count: u32) -> f32 {
    (2 * index + 1) as f32 / count as f32 - 1.0
}
