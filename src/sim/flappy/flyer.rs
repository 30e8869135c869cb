//! The ring or the bird: it flaps, falls and crashes.

use std::hint::select_unpredictable;

use bevy_math::{
    Vec2,
    bounding::{Aabb2d, BoundingCircle, IntersectsVolume},
};
use serde::{Deserialize, Serialize};

use super::{Action, Course, Leg, Mode, Point, Tuning, tuning::CLEARANCE};
use crate::{data::Intent, sim::TICK_SECONDS};

/// The height of the turf.
pub const GROUND: f32 = -156.0;
/// The top of the stage. A pipe goes on above it.
const CEILING: f32 = 180.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flyer {
    /// Whose it is, if there are two.
    pub player: Option<u8>,
    pub y: f32,
    /// Pixels a second, upwards.
    pub speed: f32,
    pub flaps: u32,
    pub crashed: bool,
}

impl Flyer {
    /// The button that is this flyer's own. Alone, it answers to both.
    pub fn button(&self) -> Action {
        if self.player == Some(1) { Action::Flap2 } else { Action::Flap }
    }

    #[inline]
    pub fn is_asked_to_flap(&self, intent: Intent<Action>) -> bool {
        if self.player.is_none() { intent.any_pressed() } else { intent.pressed(self.button()) }
    }

    /// One tick of flight.
    #[inline]
    pub fn fly(&mut self, flaps: bool, tuning: &Tuning) {
        let falling = (self.speed - tuning.gravity * TICK_SECONDS).max(-tuning.max_fall_speed);
        self.speed = select_unpredictable(flaps, tuning.flap_speed, falling);
        self.flaps += u32::from(flaps);
        self.y = (self.y + self.speed * TICK_SECONDS).min(CEILING);
    }

    #[inline(always)]
    pub fn collide(&mut self, leg: &Leg, tuning: &Tuning) {
        self.crashed = match leg.mode() {
            Mode::Line => (leg.height() - self.y).abs() > tuning.line.ring_opening / 2.0,
            Mode::Pipes => {
                let [behind, ahead] = leg.segment();
                let is_grounded = self.y - tuning.pipes.bird_radius < GROUND;
                is_grounded
                    | self.hits_pipe(behind, leg, tuning)
                    | self.hits_pipe(ahead, leg, tuning)
            }
        };
    }

    /// The bot's one rule: flap when not flapping would leave the corridor through its floor.
    pub fn needs_to_flap(mut self, course: &Course, tuning: &Tuning) -> bool {
        self.fly(false, tuning);
        let middle = course.height_at(course.next_distance(tuning), tuning);
        self.y < middle - tuning.corridor(course.mode()) / 2.0 + CLEARANCE
    }

    #[inline(always)]
    fn hits_pipe(&self, gap: Point, leg: &Leg, tuning: &Tuning) -> bool {
        // Folded about the gap's middle, so that one rectangle stands for both halves.
        let bird = Vec2::new((leg.distance() - gap.x) as f32, (self.y - gap.y).abs());
        let half_width = tuning.pipes.width / 2.0;
        let min = Vec2::new(-half_width, tuning.pipes.gap / 2.0);
        let pipe = Aabb2d { min, max: Vec2::new(half_width, f32::INFINITY) };
        leg.has_pipe_at(gap) & BoundingCircle::new(bird, tuning.pipes.bird_radius).intersects(&pipe)
    }
}
