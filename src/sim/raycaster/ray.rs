//! Casting rays by DDA: stepping from one grid line to the next until something is in the way.

use bevy_math::{IVec2, Vec2};

use super::{Cell, Compass, Level, cell_at};

/// Distances along a ray count in lengths of its direction, which need not be a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec2,
    pub direction: Vec2,
}

/// Where a ray meets a wall or a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec2,
    pub distance: f32,
    /// How far across the surface's picture the point is: 0 at the left, 1 at the right.
    pub across: f32,
    pub surface: Surface,
}

/// One side of a wall or a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub cell: IVec2,
    pub kind: Cell,
    /// The way that it faces: a ray going north meets a south face.
    pub face: Compass,
    /// How far a door has slid aside, in cells.
    slid: f32,
}

impl Ray {
    /// The point at a distance along it.
    #[inline]
    pub fn at(self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// The cells that the ray crosses within `limit`, starting with its own.
    pub fn cells(self, limit: f32) -> impl Iterator<Item = IVec2> {
        let next = |walk: &Walk| Some(walk.leave(1));
        std::iter::successors(Some(Walk::new(self)), next)
            .take_while(move |walk| walk.distance <= limit)
            .map(|walk| walk.cell)
    }
}

impl Surface {
    /// The axis that is at right angles to it: 0 for x, 1 for y.
    #[inline]
    pub(super) fn axis(self) -> usize {
        self.face as usize % 2
    }

    /// Where the ray meets the plane of this surface.
    #[inline]
    pub(super) fn meet(self, ray: Ray) -> Hit {
        let far_side = matches!(self.face, Compass::East | Compass::South);
        let inset = if self.kind.is_door() { 0.5 } else { f32::from(u8::from(far_side)) };
        // From the cell's corner, which keeps precision on a large map.
        let (from, way) = (ray.origin - self.cell.as_vec2(), ray.direction);
        let turned = |v: Vec2| if self.axis() == 0 { v } else { Vec2::new(v.y, v.x) };
        let (from, way) = (turned(from), turned(way));
        let distance = (inset - from.x) / way.x;
        let along = from.y + way.y * distance - self.slid;
        let mirrored = matches!(self.face, Compass::East | Compass::North);
        let across = if mirrored { 1.0 - along } else { along };
        Hit { point: ray.at(distance), distance, across, surface: self }
    }
}

impl Level {
    /// The first wall or door within `limit`. A wall round the ray's origin does not count.
    #[inline]
    pub fn cast(&self, ray: Ray, limit: f32) -> Option<Hit> {
        let grid = self.grid();
        let mut walk = Walk::new(ray);
        let last = limit.min(walk.distance_out_of(grid.size()));
        let mut kind = Some(grid.get(walk.cell)).filter(|it| it.is_door()).unwrap_or(Cell::Floor);
        loop {
            if kind.is_wall() {
                return Some(
                    Surface { cell: walk.cell, kind, face: walk.face, slid: 0.0 }.meet(ray),
                );
            }
            if kind.is_door()
                && let Some(hit) = self.meet_door(ray, walk.cell, kind)
            {
                return (hit.distance <= limit).then_some(hit);
            }
            walk = match grid.clearing_around(walk.cell) {
                Some(side) => walk.leave(side),
                None => walk.leave(1),
            };
            if walk.distance > last {
                return None;
            }
            kind = grid.get(walk.cell);
        }
    }

    /// Whether nothing stands between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(Ray { origin: from, direction: to - from }, 1.0).is_none()
    }

    /// A door is a thin slab across the middle of its cell.
    fn meet_door(&self, ray: Ray, cell: IVec2, kind: Cell) -> Option<Hit> {
        let face = match self.door_spans_east_west(cell) {
            true if ray.direction.y < 0.0 => Compass::South,
            true => Compass::North,
            false if ray.direction.x < 0.0 => Compass::East,
            false => Compass::West,
        };
        let slid = self.doors.openness(cell);
        let hit = Surface { cell, kind, face, slid }.meet(ray);
        let mirrored = matches!(face, Compass::East | Compass::North);
        let slab = if mirrored { slid..=1.0 } else { 0.0..=1.0 - slid };
        (hit.distance >= 0.0 && slid < 1.0 && slab.contains(&hit.across)).then_some(hit)
    }
}

/// A ray on its way through the grid.
#[derive(Clone, Copy)]
struct Walk {
    ray: Ray,
    /// 1 on an axis where the ray goes up or stands still, 0 where it goes down.
    rising: IVec2,
    /// The distance that one cell's progress takes, on each axis.
    pace: Vec2,
    cell: IVec2,
    /// Where the ray entered the cell, and by which face.
    distance: f32,
    face: Compass,
}

impl Walk {
    #[inline]
    fn new(ray: Ray) -> Self {
        let rising = IVec2::from(ray.direction.cmpge(Vec2::ZERO));
        // Finite, because a ray that starts on a grid line multiplies it by zero.
        let pace = ray.direction.abs().recip().min(Vec2::splat(1e30));
        Self { ray, rising, pace, cell: cell_at(ray.origin), distance: 0.0, face: Compass::East }
    }

    /// The distance after which the ray has left a grid of this size for good.
    #[inline]
    fn distance_out_of(&self, size: IVec2) -> f32 {
        let gap = (size * self.rising).as_vec2() - self.ray.origin;
        (gap * (2 * self.rising - 1).as_vec2() * self.pace).min_element()
    }

    /// Goes on to the first cell beyond the square of `side` cells, a power of two, that it is in.
    #[inline(always)]
    fn leave(mut self, side: i32) -> Self {
        let corner = self.cell & -side;
        let lines = corner + self.rising * side;
        // Measured afresh from the origin, so that no error builds up.
        let to_lines = (lines.as_vec2() - self.ray.origin).abs() * self.pace;
        let crosses_x = to_lines.x <= to_lines.y;
        self.distance = if crosses_x { to_lines.x } else { to_lines.y };
        if side > 1 {
            self.cell = cell_at(self.ray.at(self.distance)).clamp(corner, corner + side - 1);
        }
        if crosses_x {
            self.cell.x = lines.x + self.rising.x - 1;
            self.face = if self.rising.x == 1 { Compass::West } else { Compass::East };
        } else {
            self.cell.y = lines.y + self.rising.y - 1;
            self.face = if self.rising.y == 1 { Compass::North } else { Compass::South };
        }
        self
    }
}
