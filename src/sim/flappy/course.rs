//! The broken line to follow. In `pipes` it is unseen, and its points are the gaps.

use std::{collections::VecDeque, ops::Deref};

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{Leg, Mode, Point, Tuning};
use crate::sim::PlayRng;

/// How much of the course is on screen, on either side of the flyers.
pub const VIEW_BEHIND: f32 = 160.0;
pub const VIEW_AHEAD: f32 = 480.0;
/// Beyond the view, so that a wide pipe is not seen to come or go.
const MARGIN: f32 = 40.0;
pub(super) const FIRST_POINT: Point = Point { x: -(VIEW_BEHIND + MARGIN) as f64, y: 0.0 };

/// The [`Leg`] that the flyers are on, which it dereferences to, and all else that is in view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    leg: Leg,
    /// The part that is on screen, and one point beyond each edge.
    points: VecDeque<Point>,
    rng: PlayRng,
}

impl Deref for Course {
    type Target = Leg;

    fn deref(&self) -> &Leg {
        &self.leg
    }
}

impl Course {
    pub fn new(mode: Mode, seed: u64, tuning: &Tuning) -> Self {
        let (leg, rng) = (Leg::at(FIRST_POINT, mode, tuning), PlayRng::seed_from_u64(seed));
        let mut course = Self { leg, points: [FIRST_POINT].into(), rng };
        course.move_to(0.0, tuning);
        course
    }

    /// One tick's scroll at the pace of `tuning`, with any new points shaped by `shape`.
    pub fn scroll(&mut self, tuning: &Tuning, shape: &Tuning) {
        self.move_to(self.next_distance(tuning), shape);
    }

    /// Goes forwards to `distance`.
    pub fn move_to(&mut self, distance: f64, shape: &Tuning) {
        let Self { leg, points, rng } = self;
        while let Some(&last) = points.back()
            && last.x < distance + f64::from(VIEW_AHEAD + MARGIN)
        {
            points.push_back(leg.point_after(last, rng, shape));
        }
        leg.move_to(distance, |_, end| points[points.partition_point(|it| it.x <= end.x)]);
        leg.find_height(shape);
        while points[1].x < distance - f64::from(VIEW_BEHIND + MARGIN) {
            points.pop_front();
        }
    }

    pub fn points(&self) -> &VecDeque<Point> {
        &self.points
    }

    /// The height of the course's middle at `x`, which is in view.
    pub fn height_at(&self, x: f64, tuning: &Tuning) -> f32 {
        let next = self.points.partition_point(|it| it.x <= x).clamp(1, self.points.len() - 1);
        self.height_between([self.points[next - 1], self.points[next]], x, tuning)
    }
}
