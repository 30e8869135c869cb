//! Swept collision between the car's rotated rectangle and the wall's pixels.

use bevy_math::{IVec2, Vec2};

use super::{
    pose::{Bend, Pose},
    track::{Walls, pixel_at},
};

/// A car that comes this close to a wall, in pixels, may count as touching it.
const TOLERANCE: f32 = 1.0 / 32.0;

/// Moves `pose` along an arc until a body that extends `reach` from its centre meets a wall, and
/// returns the pixel that it met.
///
/// One rectangle, grown to hold the whole move, is tried first. If that touches a wall, so might
/// the body, and each half of the move is tried in the same way.
#[inline(always)]
pub(super) fn sweep(
    walls: &Walls,
    pose: &mut Pose,
    reach: Vec2,
    distance: f32,
    turn: f32,
) -> Option<Vec2> {
    let (distance, turn) = (distance / 2.0, turn / 2.0);
    let half = Bend::new(distance, turn);
    let halfway = half.carry(*pose);
    let (shift, swing) = (distance.abs(), turn.abs());
    let growth = Vec2::new(shift + reach.y * swing, (reach.x + shift / 2.0) * swing);
    match wall_under(walls, halfway, reach + growth) {
        None => {
            *pose = half.carry(halfway);
            None
        }
        Some(pixel) if growth.max_element() < TOLERANCE => Some(pixel.as_vec2() + 0.5),
        Some(_) => sweep_twice(walls, pose, reach, distance, turn),
    }
}

fn sweep_twice(
    walls: &Walls,
    pose: &mut Pose,
    reach: Vec2,
    distance: f32,
    turn: f32,
) -> Option<Vec2> {
    (0..2).find_map(|_| sweep(walls, pose, reach, distance, turn))
}

/// A wall pixel that overlaps the rectangle which extends `reach` along and across `pose`.
#[inline(always)]
pub(super) fn wall_under(walls: &Walls, pose: Pose, reach: Vec2) -> Option<IVec2> {
    let (along, across) = (pose.direction, pose.direction.perp());
    let extent = along.abs() * reach.x + across.abs() * reach.y;
    let (first, last) = (pixel_at(pose.position - extent), pixel_at(pose.position + extent));
    if walls.square_from(first) > (last - first).max_element() {
        return None;
    }
    // By the separating axis theorem, a pixel within those bounds overlaps the rectangle if its
    // centre lies in two strips, each wider than the rectangle by the pixel's own shadow.
    let shadow = along.abs().element_sum() / 2.0;
    let strips = [Strip::new(along, reach.x + shadow), Strip::new(across, reach.y + shadow)];
    let centre = pose.position - 0.5;
    (first.y..=last.y).find_map(|y| {
        let [a, b] = strips.map(|strip| strip.crossing(y as f32 - centre.y));
        let ends = pixel_at(centre.x + Vec2::new(a.0.max(b.0) + 1.0, a.1.min(b.1)));
        walls.first_in_row(y, first.x.max(ends.x), last.x.min(ends.y))
    })
}

/// The points within some distance of a line through the origin.
#[derive(Clone, Copy)]
struct Strip {
    /// How far it moves sideways from one row to the next.
    slant: f32,
    /// Half of its width along a row.
    half_width: f32,
}

impl Strip {
    #[inline]
    fn new(normal: Vec2, distance: f32) -> Self {
        let scale = 1.0 / normal.x.abs().max(1e-6).copysign(normal.x);
        Self { slant: -normal.y * scale, half_width: distance * scale.abs() }
    }

    /// Its left and right edge at a height of `y`.
    #[inline]
    fn crossing(self, y: f32) -> (f32, f32) {
        (self.slant * y - self.half_width, self.slant * y + self.half_width)
    }
}
