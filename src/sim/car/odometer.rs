//! How far along the road a car has come, and its laps.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::Track;

/// One lap, in the units of [`Track::phase`].
const LAP: i64 = 1 << 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odometer {
    /// The phase, with a count of its turns above it. Going back undoes what going on has added,
    /// so neither circling nor shuttling over the line earns anything.
    progress: i64,
    pub laps: u32,
    /// Ticks since this lap began.
    pub lap_ticks: u32,
}

impl Odometer {
    pub fn new(track: &Track) -> Self {
        let mut odometer = Self::default();
        odometer.follow(track.start().position, track);
        odometer
    }

    /// Signed distance from the start line, in laps.
    #[inline]
    pub fn progress(&self) -> f64 {
        self.progress as f64 / LAP as f64
    }

    /// Counts a tick that ended at `position`. If that completes a lap, returns its ticks.
    #[inline]
    pub fn advance(&mut self, position: Vec2, track: &Track) -> Option<u32> {
        self.follow(position, track);
        self.lap_ticks = self.lap_ticks.saturating_add(1);
        (self.progress >= (i64::from(self.laps) + 1) * LAP).then(|| {
            self.laps += 1;
            std::mem::take(&mut self.lap_ticks)
        })
    }

    /// Takes the shorter way round to the phase at `position`.
    #[inline]
    fn follow(&mut self, position: Vec2, track: &Track) {
        if let Some(phase) = track.phase(position) {
            self.progress += i64::from(phase.wrapping_sub(self.progress as u32) as i32);
        }
    }
}
