//! Beams from a car to the first wall, exact to the pixel.
//!
//! A beam crosses the grid as in a DDA, but by whole squares of free pixels: see [`Walls`].
//! Eight beams share a vector, and many vectors take turns, so that their loads overlap.

use arrayvec::ArrayVec;
use bevy_math::{Vec2, ops};
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};

use super::{BeamTuning, Pose, track::Walls};

const LANES: usize = 8;
/// How many of each car's beams are in flight at once.
const BEAMS: usize = 8;
const POOL: usize = Sensors::BATCH / LANES * BEAMS;

/// The beams that a car carries.
#[derive(Clone, Debug, PartialEq)]
pub struct Sensors {
    /// Each beam's rotation from straight ahead, from left to right.
    turns: Vec<Vec2>,
    range: f32,
}

impl Sensors {
    /// The number of cars that [`cast`](Self::cast) is fastest with.
    pub const BATCH: usize = 4 * LANES;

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

    pub fn cast_one(&self, walls: &Walls, pose: Pose) -> Vec<f32> {
        let mut lengths = vec![0.0; self.count()];
        self.cast(walls, &[pose], &mut lengths);
        lengths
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
        for (first_beam, turns) in (0..).step_by(BEAMS).zip(self.turns.chunks(BEAMS)) {
            let mut pool = ArrayVec::<_, POOL>::new();
            for poses in poses.chunks(LANES) {
                let origins = Origins::new(simd, walls, poses);
                for &turn in turns {
                    pool.push(origins.rays(simd, walls, turn));
                }
            }
            fly(simd, walls, &mut pool, self.range);

            let groups = pool.chunks(turns.len());
            for (group, lengths) in groups.zip(lengths.chunks_mut(LANES * self.count())) {
                for (beam, rays) in (first_beam..).zip(group) {
                    for (lane, length) in rays.length.min(self.range).iter().enumerate() {
                        if let Some(slot) = lengths.get_mut(lane * self.count() + beam) {
                            *slot = *length;
                        }
                    }
                }
            }
        }
    }
}

/// Moves every beam to its end.
#[inline(always)]
fn fly<S: Simd>(simd: S, walls: &Walls, pool: &mut [Rays<S>], range: f32) {
    let mut flying: [u8; POOL] = std::array::from_fn(|index| index as u8);
    let mut count = pool.len();
    while count > 0 {
        // All the loads come first, so that the processor waits for them together.
        for &index in &flying[..count] {
            pool[usize::from(index)].look(walls);
        }
        for place in 0..std::mem::take(&mut count) {
            let index = flying[place];
            flying[count] = index;
            count += usize::from(pool[usize::from(index)].jump(simd, walls, range));
        }
    }
}

/// Eight poses. The last of a shorter list fills the spare lanes.
struct Origins<S: Simd> {
    position: [f32x8<S>; 2],
    direction: [f32x8<S>; 2],
}

impl<S: Simd> Origins<S> {
    #[inline(always)]
    fn new(simd: S, walls: &Walls, poses: &[Pose]) -> Self {
        let pose = |lane: usize| &poses[lane.min(poses.len() - 1)];
        // Anything beyond the picture starts in its border, which is wall.
        let edge = walls.size().as_vec2();
        Self {
            position: [
                f32x8::from_fn(simd, |lane| pose(lane).position.x).max_precise(-1.0).min(edge.x),
                f32x8::from_fn(simd, |lane| pose(lane).position.y).max_precise(-1.0).min(edge.y),
            ],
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
        let (x, y) = (Axis::new(simd, self.position[0], dx), Axis::new(simd, self.position[1], dy));
        let (quadrant, length) = ((x.mirror & 1) | (y.mirror & 2), f32x8::splat(simd, 0.0));
        Rays { place: place(walls, &x, &y, quadrant), x, y, quadrant, side: [0; LANES], length }
    }
}

/// Where the side of each beam's next square is kept.
#[inline(always)]
fn place<S: Simd>(walls: &Walls, x: &Axis<S>, y: &Axis<S>, quadrant: i32x8<S>) -> [i32; LANES] {
    ((walls.squares().place(x.unmirrored(), y.unmirrored()) << 2) + quadrant).to_array()
}

/// Eight beams in flight.
struct Rays<S: Simd> {
    x: Axis<S>,
    y: Axis<S>,
    quadrant: i32x8<S>,
    /// Of the free square that lies ahead. As arrays, since a vector is slow to take apart.
    place: [i32; LANES],
    side: [i32; LANES],
    length: f32x8<S>,
}

impl<S: Simd> Rays<S> {
    #[inline(always)]
    fn look(&mut self, walls: &Walls) {
        let sides = walls.squares().cells.as_flattened();
        for (side, &place) in self.side.iter_mut().zip(&self.place) {
            *side = sides[place as u32 as usize].into();
        }
    }

    /// Moves each beam to the first pixel past its free square. False once all have ended.
    #[inline(always)]
    fn jump(&mut self, simd: S, walls: &Walls, range: f32) -> bool {
        let side: f32x8<S> = i32x8::from_slice(simd, &self.side).to_float();
        let side = self.length.simd_lt(range).select(side, f32x8::splat(simd, 0.0));
        let (exit_x, exit_y) = (self.x.length_to_pass(side), self.y.length_to_pass(side));
        let exit = exit_x.min(exit_y);
        // One axis at a time, so that no beam slips between two walls that touch at a corner.
        let sideways = exit_x.simd_le(exit_y);
        self.x.pixel = sideways.select(self.x.pixel + side, self.x.pixel_at(exit, side));
        self.y.pixel = sideways.select(self.y.pixel_at(exit, side), self.y.pixel + side);
        self.place = place(walls, &self.x, &self.y, self.quadrant);
        let moves = side.simd_gt(0.0);
        self.length = moves.select(exit, self.length);
        moves.any_true()
    }
}

/// The beams along one axis. Those that go backwards are mirrored about zero.
struct Axis<S: Simd> {
    /// All ones for a mirrored beam: pixel `n` becomes `-1 - n`, which is `!n`.
    mirror: i32x8<S>,
    origin: f32x8<S>,
    rate: f32x8<S>,
    inverse_rate: f32x8<S>,
    /// A whole number.
    pixel: f32x8<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(simd: S, position: f32x8<S>, direction: f32x8<S>) -> Self {
        let (backwards, pixel) = (direction.simd_lt(0.0), position.floor());
        let rate = direction.abs().max_precise(1e-20);
        Self {
            mirror: backwards.to_vector(),
            origin: backwards.select(-position, position),
            rate,
            inverse_rate: f32x8::splat(simd, 1.0) / rate,
            pixel: backwards.select(-pixel - 1.0, pixel),
        }
    }

    #[inline(always)]
    fn unmirrored(&self) -> i32x8<S> {
        self.pixel.to_int::<i32x8<S>>() ^ self.mirror
    }

    #[inline(always)]
    fn length_to_pass(&self, side: f32x8<S>) -> f32x8<S> {
        (self.pixel + side - self.origin) * self.inverse_rate
    }

    /// Held within the square, whatever the rounding.
    #[inline(always)]
    fn pixel_at(&self, length: f32x8<S>, side: f32x8<S>) -> f32x8<S> {
        (self.origin + length * self.rate).floor().min(self.pixel + side - 1.0).max(self.pixel)
    }
}
