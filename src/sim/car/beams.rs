//! Beams from a car to the first wall, exact to the pixel.
//!
//! A beam crosses the grid as in a DDA, but by whole squares of free pixels: see [`Walls`].
//! Eight beams share a vector, and a few vectors take turns, so that their loads overlap.

use bevy_math::{Vec2, ops};
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};

use super::{BeamTuning, Pose, track::Walls};

const LANES: usize = 8;
const VECTORS: usize = 4;

/// The beams that a car carries.
#[derive(Clone, Debug, PartialEq)]
pub struct Sensors {
    /// Each beam's rotation from straight ahead, from left to right.
    turns: Vec<Vec2>,
    range: f32,
}

impl Sensors {
    /// The number of cars that [`cast`](Self::cast) is fastest with.
    pub const BATCH: usize = LANES * VECTORS;

    pub fn new(tuning: &BeamTuning) -> Self {
        let mut angles = tuning.angles.clone();
        angles.sort_by(f32::total_cmp);
        let turn = |angle: &f32| Pose::new(Vec2::ZERO, -angle).direction;
        Self { turns: angles.iter().map(turn).collect(), range: tuning.range }
    }

    /// `count` beams of unlimited range, evenly spread round a circle.
    pub(super) fn all_round(count: usize) -> Self {
        let turn = |index| ops::sin_cos(index as f32 * std::f32::consts::TAU / count as f32);
        let turns = (0..count).map(turn).map(|(sin, cos)| Vec2::new(cos, sin));
        Self { turns: turns.collect(), range: f32::MAX }
    }

    pub fn count(&self) -> usize {
        self.turns.len()
    }

    pub fn range(&self) -> f32 {
        self.range
    }

    /// The direction of each beam of a car at `pose`.
    pub fn directions(&self, pose: Pose) -> impl Iterator<Item = Vec2> {
        self.turns.iter().map(move |turn| pose.direction.rotate(*turn))
    }

    /// Fills `lengths` with the beams of each pose in turn, in pixels.
    pub fn cast(&self, walls: &Walls, poses: &[Pose], lengths: &mut [f32]) {
        let batches = poses.chunks(Self::BATCH).zip(lengths.chunks_mut(Self::BATCH * self.count()));
        for (poses, lengths) in batches {
            dispatch!(Level::new(), simd => self.cast_batch(simd, walls, poses, lengths));
        }
    }

    /// A vector holds the same beam of eight cars, since those take a similar number of steps.
    #[inline(always)]
    fn cast_batch<S: Simd>(&self, simd: S, walls: &Walls, poses: &[Pose], lengths: &mut [f32]) {
        let vectors = poses.len().div_ceil(LANES);
        let mut origins = [Origins::new(simd, walls, poses); VECTORS];
        for (origins, poses) in origins.iter_mut().zip(poses.chunks(LANES)).skip(1) {
            *origins = Origins::new(simd, walls, poses);
        }
        for (beam, &turn) in self.turns.iter().enumerate() {
            let mut rays = [origins[0].rays(simd, walls, turn); VECTORS];
            for (rays, origins) in rays.iter_mut().zip(&origins[..vectors]).skip(1) {
                *rays = origins.rays(simd, walls, turn);
            }
            let mut flying = vectors;
            while flying > 0 {
                flying = 0;
                for rays in &mut rays[..vectors] {
                    flying += usize::from(rays.jump(simd, walls, self.range));
                }
            }
            for (car, length) in lengths[beam..].iter_mut().step_by(self.count()).enumerate() {
                *length = rays[car / LANES].length[car % LANES].min(self.range);
            }
        }
    }
}

/// Eight poses. The last of a shorter list fills the spare lanes.
#[derive(Clone, Copy)]
struct Origins<S: Simd> {
    pixel: i32x8<S>,
    /// The position within that pixel.
    within: [f32x8<S>; 2],
    direction: [f32x8<S>; 2],
}

impl<S: Simd> Origins<S> {
    #[inline(always)]
    fn new(simd: S, walls: &Walls, poses: &[Pose]) -> Self {
        let pose = |lane: usize| &poses[lane.min(poses.len() - 1)];
        // Anything beyond the picture starts in its border, which is wall.
        let edge = walls.size().as_vec2();
        let x = f32x8::from_fn(simd, |lane| pose(lane).position.x).max_precise(-1.0).min(edge.x);
        let y = f32x8::from_fn(simd, |lane| pose(lane).position.y).max_precise(-1.0).min(edge.y);
        let (column, row): (i32x8<S>, i32x8<S>) = (x.floor().to_int(), y.floor().to_int());
        Self {
            pixel: (row + 1) * walls.stride() + column + 1,
            within: [x - x.floor(), y - y.floor()],
            direction: [
                f32x8::from_fn(simd, |lane| pose(lane).direction.x),
                f32x8::from_fn(simd, |lane| pose(lane).direction.y),
            ],
        }
    }

    #[inline(always)]
    fn rays(&self, simd: S, walls: &Walls, turn: Vec2) -> Rays<S> {
        let [x, y] = self.direction;
        let (dx, dy) = (x * turn.x - y * turn.y, y * turn.x + x * turn.y);
        let none = i32x8::splat(simd, 0);
        let quadrant =
            dx.simd_lt(0.0).select(none + 1, none) + dy.simd_lt(0.0).select(none + 2, none);
        Rays {
            first: self.pixel * 4 + quadrant,
            x: Axis::new(simd, self.within[0], dx, 4),
            y: Axis::new(simd, self.within[1], dy, 4 * walls.stride()),
            length: f32x8::splat(simd, 0.0),
            flying: true,
        }
    }
}

/// Eight beams in flight.
#[derive(Clone, Copy)]
struct Rays<S: Simd> {
    /// Where in [`Walls::squares`] each set off.
    first: i32x8<S>,
    x: Axis<S>,
    y: Axis<S>,
    length: f32x8<S>,
    flying: bool,
}

impl<S: Simd> Rays<S> {
    /// Moves each beam to the first pixel past its free square. False once all have ended.
    #[inline(always)]
    fn jump(&mut self, simd: S, walls: &Walls, range: f32) -> bool {
        if !self.flying {
            return false;
        }
        let (squares, place) = (walls.squares(), self.first + self.x.offset() + self.y.offset());
        let side = i32x8::from_fn(simd, |lane| squares[place[lane] as u32 as usize].into());
        let side = self.length.simd_lt(range).select(side.to_float(), f32x8::splat(simd, 0.0));
        let moves = side.simd_gt(0.0);

        let (exit_x, exit_y) = (self.x.length_to_pass(side), self.y.length_to_pass(side));
        let exit = exit_x.min(exit_y);
        // One axis at a time, so that no beam slips between two walls that touch at a corner.
        let sideways = exit_x.simd_le(exit_y);
        self.x.pixel = sideways.select(self.x.pixel + side, self.x.pixel_at(exit, side));
        self.y.pixel = sideways.select(self.y.pixel_at(exit, side), self.y.pixel + side);
        self.length = moves.select(exit, self.length);
        self.flying = moves.any_true();
        self.flying
    }
}

/// The beams along one axis, mirrored so that all go forwards.
#[derive(Clone, Copy)]
struct Axis<S: Simd> {
    /// The origin's place within the first pixel.
    origin: f32x8<S>,
    rate: f32x8<S>,
    inverse_rate: f32x8<S>,
    /// Whole pixels past the first.
    pixel: f32x8<S>,
    /// From one pixel to the next in [`Walls::squares`].
    step: i32x8<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(simd: S, within: f32x8<S>, direction: f32x8<S>, step: i32) -> Self {
        let (mirrored, one) = (direction.simd_lt(0.0), f32x8::splat(simd, 1.0));
        let rate = direction.abs().max_precise(1e-20);
        Self {
            origin: mirrored.select(one - within, within),
            rate,
            inverse_rate: one / rate,
            pixel: f32x8::splat(simd, 0.0),
            step: mirrored.select(i32x8::splat(simd, -step), i32x8::splat(simd, step)),
        }
    }

    #[inline(always)]
    fn offset(&self) -> i32x8<S> {
        self.pixel.to_int::<i32x8<S>>() * self.step
    }

    #[inline(always)]
    fn length_to_pass(&self, side: f32x8<S>) -> f32x8<S> {
        (self.pixel - self.origin + side) * self.inverse_rate
    }

    /// Held within the square, whatever the rounding.
    #[inline(always)]
    fn pixel_at(&self, length: f32x8<S>, side: f32x8<S>) -> f32x8<S> {
        (self.origin + length * self.rate).floor().min(self.pixel + side - 1.0).max(self.pixel)
    }
}
