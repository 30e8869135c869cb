//! The leg of the course that the flyers are on, and the rule that shapes the next one.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{GROUND, Mode, Tuning};
use crate::sim::{PlayRng, TICK_SECONDS};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Wide, so that it is as exact after a day as at the start.
    pub x: f64,
    pub y: f32,
}

/// All of the course that a flyer can touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub(super) mode: Mode,
    pub(super) segment: [Point; 2],
    pub(super) distance: f64,
    pub(super) height: f32,
    /// Up to here the course is level and has no pipes.
    pub(super) level_until: f64,
    pub(super) pipes_passed: u32,
}

impl Leg {
    /// Before any course is made: [`move_to`](Self::move_to) comes next.
    #[inline]
    pub(super) fn at(first: Point, mode: Mode, tuning: &Tuning) -> Self {
        let level_until = (tuning.pace.start * tuning.course.level_seconds).into();
        Self {
            mode,
            segment: [first; 2],
            distance: 0.0,
            height: first.y,
            level_until,
            pipes_passed: 0,
        }
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Metres of ten pixels flown, or pipes passed.
    #[inline]
    pub fn score(&self) -> u32 {
        match self.mode {
            Mode::Line => whole_part(self.distance / 10.0),
            Mode::Pipes => self.pipes_passed,
        }
    }

    /// The points on either side of the flyers.
    #[inline]
    pub fn segment(&self) -> [Point; 2] {
        self.segment
    }

    #[inline]
    pub fn has_pipe_at(&self, point: Point) -> bool {
        self.mode == Mode::Pipes && point.x >= self.level_until
    }

    /// The height of the course's middle where the flyers are.
    #[inline]
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Follows each [`move_to`](Self::move_to).
    #[inline]
    pub(super) fn find_height(&mut self, tuning: &Tuning) {
        self.height = self.height_between(self.segment, self.distance, tuning);
    }

    #[inline]
    pub(super) fn height_between(&self, [from, to]: [Point; 2], x: f64, tuning: &Tuning) -> f32 {
        let level = self.level_run(tuning);
        let share = ((x - from.x) as f32 - level) / ((to.x - from.x) as f32 - 2.0 * level);
        from.y + (to.y - from.y) * share.clamp(0.0, 1.0)
    }

    #[inline]
    pub(super) fn next_distance(&self, tuning: &Tuning) -> f64 {
        self.distance + f64::from(tuning.pace_at(self.distance) * TICK_SECONDS)
    }

    /// `next` gives the point that follows the leg's end.
    #[inline(always)]
    pub(super) fn move_to(&mut self, distance: f64, mut next: impl FnMut(&Self, Point) -> Point) {
        self.distance = distance;
        while let [_, reached] = self.segment
            && reached.x <= distance
        {
            self.segment = [reached, next(self, reached)];
            self.pipes_passed += u32::from(self.has_pipe_at(reached));
        }
    }

    /// Makes a new point, which can always be flown to from `last`.
    #[inline]
    pub(super) fn point_after(&self, last: Point, rng: &mut PlayRng, tuning: &Tuning) -> Point {
        let (spacing, opening) = match self.mode {
            Mode::Line => (tuning.line.spacing, tuning.line.ring_opening),
            Mode::Pipes => (tuning.pipes.spacing, tuning.pipes.gap),
        };
        let x = last.x + f64::from(spacing);
        if last.x < self.level_until {
            return Point { x, y: last.y };
        }
        let seconds = (spacing - 2.0 * self.level_run(tuning)) / tuning.pace_at(x);
        let fall_from_rest = tuning.gravity * seconds * seconds / 2.0;
        let most = (tuning.steepest(self.mode) * seconds).min(fall_from_rest);
        let rise = most * rng.random_range(-1.0..1.0);
        // Near the top or the bottom it turns back.
        let limit = (-GROUND - opening / 2.0 - 16.0).max(last.y.abs());
        let y = if (last.y + rise).abs() > limit { last.y - rise } else { last.y + rise };
        Point { x, y: y.clamp(-limit, limit) }
    }

    /// How far the course is level on either side of a point: all the way through a pipe.
    #[inline]
    fn level_run(&self, tuning: &Tuning) -> f32 {
        match self.mode {
            Mode::Line => 0.0,
            Mode::Pipes => tuning.pipes.width / 2.0 + tuning.pipes.bird_radius,
        }
    }
}

/// As `as u32`, for a number that fits. Unlike that, it is something that vectors can do.
#[inline]
fn whole_part(number: f64) -> u32 {
    // From 2 to the power of 52 up, a float's last bit counts ones.
    (number.floor() + (1_u64 << 52) as f64).to_bits() as u32
}
