//! The overlap tests and bounces that `bevy_math` lacks.

use bevy_math::{
    Vec2,
    bounding::{Aabb2d, BoundingVolume},
};

/// A velocity after bouncing off a surface. One that is already leaving it stays as it is.
pub fn reflect(velocity: Vec2, normal: Vec2) -> Vec2 {
    let approach = normal.dot(velocity);
    if approach < 0.0 { velocity - 2.0 * approach * normal } else { velocity }
}

/// The shortest move that takes a circle out of a rectangle which its centre is outside of.
pub fn push_circle_out(centre: Vec2, radius: f32, rectangle: Aabb2d) -> Option<Vec2> {
    let away = centre - rectangle.closest_point(centre);
    let distance = away.length();
    (distance > 0.0 && distance < radius).then(|| away * (radius / distance - 1.0))
}

/// A side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// The side from which one rectangle met another, given both as they were just before.
///
/// How deep they overlap afterwards says nothing: a fast fall ends up well inside. A corner counts
/// as the top or the bottom.
pub fn side_of_contact(mover: Aabb2d, other: Aabb2d) -> Side {
    if mover.min.y >= other.max.y {
        Side::Top
    } else if mover.max.y <= other.min.y {
        Side::Bottom
    } else if mover.center().x < other.center().x {
        Side::Left
    } else {
        Side::Right
    }
}
