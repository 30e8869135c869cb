//! The things that can be stood on.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_rapier2d::prelude::Collider;

/// Every slope rises this much for each pixel along.
pub const SLOPE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub kind: SolidKind,
    pub area: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolidKind {
    Building,
    /// The lower half of its area. It `rises` by 1 towards the east, or by -1 towards the west.
    Slope {
        rises: f32,
    },
    Crate,
    /// Hangs in the air, and can be hit from below.
    Sign,
    Plank,
    /// A plank that goes to and fro, once in `period` ticks.
    Shuttle {
        travel: Vec2,
        period: u32,
    },
    /// Lies flush with what it stands on.
    Spring,
}

impl Solid {
    /// From the left end of its top.
    pub fn new(kind: SolidKind, corner: Vec2, width: f32, depth: f32) -> Self {
        Self { kind, area: Rect::from_corners(corner, corner + Vec2::new(width, -depth)) }
    }

    /// Whether it stops things from every side. The others only carry what comes from above.
    pub fn blocks(&self) -> bool {
        !matches!(self.kind, SolidKind::Plank | SolidKind::Shuttle { .. } | SolidKind::Spring)
    }

    /// How far it is from its place at this tick.
    pub fn sway(&self, clock: u32) -> Vec2 {
        let SolidKind::Shuttle { travel, period } = self.kind else { return Vec2::ZERO };
        travel * (1.0 - ops::cos(TAU * (clock % period) as f32 / period as f32)) / 2.0
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { area: Rect { min: self.area.min + by, max: self.area.max + by }, ..self }
    }

    /// The part of it that is in `window`, if any. A slope stays whole.
    pub fn cut_to(self, window: Rect) -> Option<Self> {
        let part = self.area.intersect(window);
        let area = if matches!(self.kind, SolidKind::Slope { .. }) { self.area } else { part };
        (part.size().min_element() >= 1.0).then_some(Self { area, ..self })
    }

    /// The highest point of its top that is within `reach` of `x`.
    pub fn top_near(&self, x: f32, reach: f32) -> Option<f32> {
        let Rect { min, max } = self.area;
        let short_of_peak = match self.kind {
            SolidKind::Slope { rises } if rises > 0.0 => max.x - (x + reach),
            SolidKind::Slope { .. } => (x - reach) - min.x,
            _ => 0.0,
        };
        (x + reach > min.x && x - reach < max.x).then(|| max.y - SLOPE * short_of_peak.max(0.0))
    }

    /// Its shape, round the middle of its area.
    pub fn collider(&self) -> Collider {
        let Vec2 { x, y } = self.area.half_size();
        match self.kind {
            SolidKind::Slope { rises } => {
                Collider::triangle(Vec2::new(-x, -y), Vec2::new(x, -y), Vec2::new(rises * x, y))
            }
            _ => Collider::cuboid(x, y),
        }
    }
}
