//! The broken line to follow. In `pipes` it is unseen, and its points are the gaps.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{GROUND, Mode, Tuning};
use crate::sim::{PlayRng, TICK_SECONDS};

/// How much of the course is on screen, on either side of the flyers.
pub const VIEW_BEHIND: f32 = 160.0;
pub const VIEW_AHEAD: f32 = 480.0;
/// Beyond the view, so that a wide pipe is not seen to come or go.
const MARGIN: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Wide, so that it is as exact after a day as at the start.
    pub x: f64,
    pub y: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    mode: Mode,
    /// The part that is on screen, and one point beyond each edge.
    points: VecDeque<Point>,
    /// The index of the last point that the flyers have reached.
    reached: usize,
    distance: f64,
    /// Up to here the course is level and has no pipes.
    level_until: f64,
    pipes_passed: u32,
    rng: PlayRng,
}

impl Course {
    pub fn new(mode: Mode, seed: u64, tuning: &Tuning) -> Self {
        let mut course = Self {
            mode,
            points: [Point { x: -f64::from(VIEW_BEHIND + MARGIN), y: 0.0 }].into(),
            reached: 0,
            distance: 0.0,
            level_until: (tuning.pace.start * tuning.course.level_seconds).into(),
            pipes_passed: 0,
            rng: PlayRng::seed_from_u64(seed),
        };
        course.move_to(0.0, tuning);
        course
    }

    /// One tick's scroll at the pace of `tuning`, with any new points shaped by `shape`.
    #[inline]
    pub fn scroll(&mut self, tuning: &Tuning, shape: &Tuning) {
        self.move_to(self.next_distance(tuning), shape);
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Metres of ten pixels flown, or pipes passed.
    #[inline]
    pub fn score(&self) -> u32 {
        match self.mode {
            Mode::Line => (self.distance / 10.0) as u32,
            Mode::Pipes => self.pipes_passed,
        }
    }

    pub fn points(&self) -> &VecDeque<Point> {
        &self.points
    }

    /// The points on either side of the flyers.
    #[inline]
    pub fn segment(&self) -> [Point; 2] {
        [self.points[self.reached], self.points[self.reached + 1]]
    }

    #[inline]
    pub fn has_pipe_at(&self, point: Point) -> bool {
        self.mode == Mode::Pipes && point.x >= self.level_until
    }

    /// The height of the course's middle at `x`, which is not behind the flyers.
    #[inline]
    pub fn height_at(&self, x: f64, tuning: &Tuning) -> f32 {
        let mut index = self.reached;
        while index + 2 < self.points.len() && self.points[index + 1].x <= x {
            index += 1;
        }
        let (from, to, level) =
            (self.points[index], self.points[index + 1], self.level_run(tuning));
        let share = ((x - from.x) as f32 - level) / ((to.x - from.x) as f32 - 2.0 * level);
        from.y + (to.y - from.y) * share.clamp(0.0, 1.0)
    }

    #[inline]
    pub(super) fn next_distance(&self, tuning: &Tuning) -> f64 {
        self.distance + f64::from(tuning.pace_at(self.distance) * TICK_SECONDS)
    }

    /// How far the course is level on either side of a point: all the way through a pipe.
    #[inline]
    fn level_run(&self, tuning: &Tuning) -> f32 {
        match self.mode {
            Mode::Line => 0.0,
            Mode::Pipes => tuning.pipes.width / 2.0 + tuning.pipes.bird_radius,
        }
    }

    #[inline]
    fn move_to(&mut self, distance: f64, shape: &Tuning) {
        self.distance = distance;
        while let Some(&last) = self.points.back()
            && last.x < distance + f64::from(VIEW_AHEAD + MARGIN)
        {
            let point = self.point_after(last, shape);
            self.points.push_back(point);
        }
        while self.points[self.reached + 1].x <= distance {
            self.reached += 1;
            self.pipes_passed += u32::from(self.has_pipe_at(self.points[self.reached]));
        }
        while self.points[1].x < distance - f64::from(VIEW_BEHIND + MARGIN) {
            self.points.pop_front();
            self.reached -= 1;
        }
    }

    fn point_after(&mut self, last: Point, tuning: &Tuning) -> Point {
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
        let rise = most * self.rng.random_range(-1.0..1.0);
        // Near the top or the bottom it turns back.
        let limit = (-GROUND - opening / 2.0 - 16.0).max(last.y.abs());
        let y = if (last.y + rise).abs() > limit { last.y - rise } else { last.y + rise };
        Point { x, y: y.clamp(-limit, limit) }
    }
}
