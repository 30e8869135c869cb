//! A grid as it stands in play, with its doors, and how bodies move through it.

use std::sync::Arc;

use bevy_math::{IRect, IVec2, Vec2, bounding::Aabb2d};
use serde::{Serialize, Serializer};

use super::{Cell, Compass, Doors, Grid, Pose, cell_at, cells_in, centre_of};
use crate::sim::geometry::push_circle_out;

/// How far beyond the edge of an open map a body can go, in cells.
const MARGIN: f32 = 64.0;

/// A grid and how far its doors are open. A snapshot holds only the grid's hash.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Level {
    #[serde(serialize_with = "as_hash")]
    grid: Arc<Grid>,
    pub doors: Doors,
}

fn as_hash<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(grid.hash())
}

fn square(cell: IVec2) -> Aabb2d {
    Aabb2d::new(centre_of(cell), Vec2::splat(0.5))
}

/// Whether a round body reaches into a cell.
pub fn overlaps(position: Vec2, radius: f32, cell: IVec2) -> bool {
    // A body that rests against a wall is not in it, rounding or not.
    square(cell).closest_point(position).distance(position) < radius - 1e-3
}

impl Level {
    pub fn new(grid: impl Into<Arc<Grid>>) -> Self {
        Self { grid: grid.into(), doors: Doors::default() }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes a cell, and leaves whoever shares the grid with the old one.
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        Arc::make_mut(&mut self.grid).set(at, cell);
    }

    /// The grid's first start. Failing that, the free cell nearest to its corner.
    pub fn start(&self) -> Pose {
        let start = self.grid.find(|cell| cell.start().is_some()).next();
        let start = start.or_else(|| self.grid.find(|cell| !cell.is_obstacle()).next());
        let (at, cell) = start.unwrap_or((IVec2::NEG_X, Cell::Floor));
        Pose { position: centre_of(at), heading: cell.start().map_or(0.0, Compass::degrees) }
    }

    /// A door runs between the walls that it stands between.
    pub(super) fn door_spans_east_west(&self, cell: IVec2) -> bool {
        let walls = |way: IVec2| {
            [cell - way, cell + way]
                .into_iter()
                .filter(|&at| self.grid.get(at).is_obstacle())
                .count()
        };
        walls(IVec2::X) >= walls(IVec2::Y)
    }

    /// Whether the cell stops a body.
    #[inline]
    pub fn is_solid(&self, at: IVec2) -> bool {
        let cell = self.grid.get(at);
        cell.is_wall() || cell.is_door() && !self.doors.is_passable(at)
    }

    /// Where a round body ends up that tries to move by `motion`, sliding along what it meets.
    pub fn slide(&self, mut position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        // Steps this short never take its centre into a wall, or through the corner of two.
        let steps = (motion.length() / (0.5 * radius)) as u32 + 1;
        for _ in 0..steps {
            position += motion / steps as f32;
            let cell = cell_at(position);
            let nearer = IVec2::select(position.cmplt(centre_of(cell)), IVec2::NEG_ONE, IVec2::ONE);
            // The corner comes last, or the seam between two flush walls would catch the body.
            for neighbour in [nearer.with_y(0), nearer.with_x(0), nearer].map(|it| cell + it) {
                if self.is_solid(neighbour) {
                    position +=
                        push_circle_out(position, radius, square(neighbour)).unwrap_or_default();
                }
            }
        }
        position.clamp(Vec2::splat(-MARGIN), self.grid.size().as_vec2() + MARGIN)
    }

    /// The position itself, unless it is in a solid cell: then the middle of a free one nearby.
    pub(super) fn free_place_near(&self, position: Vec2) -> Vec2 {
        let home = cell_at(position);
        if !self.is_solid(home) {
            return position;
        }
        let is_free = |&at: &IVec2| self.grid.contains(at) && !self.is_solid(at);
        let around = cells_in(IRect { min: home - 8, max: home + 9 }).filter(is_free);
        let nearest = around
            .map(centre_of)
            .min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)));
        nearest.unwrap_or_else(|| self.start().position)
    }
}
