//! Flappy's tuning, and the steepest course that it allows.

use super::Mode;
use crate::{data, sim::TICK_SECONDS};

/// No course asks for two flaps closer together than this: 7.5 a second.
const TICKS_BETWEEN_FLAPS: f32 = 8.0;
/// Pixels that a flyer who follows the course is promised on either side.
pub(super) const CLEARANCE: f32 = 0.5;

crate::tuning! {
    pub struct Tuning {
        gravity: f32 = 50.0..=3000.0,
        flap_speed: f32 = 30.0..=600.0,
        max_fall_speed: f32 = 30.0..=1200.0,
        pace: Pace,
        course: Shape,
        line: Line,
        pipes: Pipes,
        birds: Birds,
    }

    pub struct Pace {
        start: f32 = 20.0..=500.0,
        top_factor: f32 = 1.0..=4.0,
        distance: f32 = 100.0..=100_000.0,
    }

    pub struct Shape {
        level_seconds: f32 = 0.5..=10.0,
        steepness: f32 = 0.0..=1.0,
    }

    pub struct Line {
        spacing: f32 = 20.0..=400.0,
        ring_opening: f32 = 16.0..=240.0,
        medals: Vec<f32> = 1.0..=10_000.0,
    }

    pub struct Pipes {
        spacing: f32 = 110.0..=500.0,
        gap: f32 = 24.0..=240.0,
        width: f32 = 16.0..=64.0,
        bird_radius: f32 = 2.0..=16.0,
        medals: Vec<f32> = 1.0..=1000.0,
    }

    pub struct Birds {
        chance: f32 = 0.0..=1.0,
    }
}

impl data::Tuning for Tuning {
    const FILE: &str = "flappy/tuning.toml";

    fn check(&self) -> Result<(), String> {
        if self.climb_rate() < 0.0 {
            return Err(
                "eight flaps a second cannot hold level; raise `flap_speed` or lower `gravity`"
                    .into(),
            );
        }
        for (mode, room) in [(Mode::Line, "line.ring_opening"), (Mode::Pipes, "pipes.gap")] {
            if self.sink_rate(mode) < 0.0 {
                let remedy = "lower `flap_speed` or raise `gravity`";
                return Err(format!("a flap rises too far for `{room}`; widen that, {remedy}"));
            }
        }
        Ok(())
    }
}

impl Tuning {
    /// Pixels a second, after flying so far.
    #[inline]
    pub fn pace_at(&self, distance: f64) -> f32 {
        let share = (distance as f32 / self.pace.distance).clamp(0.0, 1.0);
        self.pace.start * (1.0 + (self.pace.top_factor - 1.0) * share)
    }

    /// The height of the band round the course's middle that a flyer's centre must stay in.
    #[inline]
    pub fn corridor(&self, mode: Mode) -> f32 {
        match mode {
            Mode::Line => self.line.ring_opening,
            Mode::Pipes => self.pipes.gap - 2.0 * self.pipes.bird_radius,
        }
    }

    /// The scores that earn each medal.
    pub fn medals(&self, mode: Mode) -> &[f32] {
        match mode {
            Mode::Line => &self.line.medals,
            Mode::Pipes => &self.pipes.medals,
        }
    }

    /// How fast the course may rise or fall, in pixels a second.
    ///
    /// A flyer who flaps just before leaving the corridor's floor can follow any course within it.
    pub(super) fn steepest(&self, mode: Mode) -> f32 {
        self.climb_rate().min(self.sink_rate(mode)) * self.course.steepness
    }

    /// The mean climb of a flyer who flaps as often as allowed.
    fn climb_rate(&self) -> f32 {
        self.flap_speed - self.gravity * TICK_SECONDS * (TICKS_BETWEEN_FLAPS - 1.0) / 2.0
    }

    /// How fast the corridor may sink just after a flap, without its roof meeting the flyer.
    fn sink_rate(&self, mode: Mode) -> f32 {
        // The flap may come as much as one tick's closing with the floor too early.
        let early = (self.max_fall_speed + self.climb_rate()) * TICK_SECONDS;
        let headroom = (self.corridor(mode) - 2.0 * CLEARANCE - early).max(0.0);
        let closing_speed =
            (2.0 * self.gravity * headroom).sqrt() - self.gravity * TICK_SECONDS / 2.0;
        (closing_speed - self.flap_speed).min(self.max_fall_speed)
    }
}
