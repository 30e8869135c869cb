//! The overlap tests and bounces that `bevy_math` lacks.

use bevy_math::{Vec2, bounding::Aabb2d};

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
