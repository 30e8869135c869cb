//! How far along the road a car has come, and its laps.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::Track;

/// Going back undoes what going on has added, so circling and shuttling over the line earn nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odometer {
    share: f32,
    /// Crossings of the start line: forwards, less backwards.
    crossings: i32,
    pub laps: u32,
    /// Ticks since this lap began.
    pub lap_ticks: u32,
}

impl Odometer {
    pub fn new(track: &Track) -> Self {
        Self::default().restarted(track)
    }

    /// Back at the start, with the laps that are already done.
    pub fn restarted(self, track: &Track) -> Self {
        let mut odometer = Self { crossings: self.laps as i32, laps: self.laps, ..Self::default() };
        odometer.follow(track.start().position, track);
        odometer
    }

    /// The track's [progress](Track::progress_at) where the car last was on the road.
    pub fn share(&self) -> f32 {
        self.share
    }

    /// Signed distance from the start line, in laps.
    #[inline]
    pub fn progress(&self) -> f64 {
        f64::from(self.crossings) + f64::from(self.share)
    }

    /// Counts a tick that ended at `position`. If that completes a lap, returns its ticks.
    #[inline]
    pub fn advance(&mut self, position: Vec2, track: &Track) -> Option<u32> {
        self.follow(position, track);
        self.lap_ticks = self.lap_ticks.saturating_add(1);
        (self.progress() >= f64::from(self.laps) + 1.0).then(|| {
            self.laps += 1;
            std::mem::take(&mut self.lap_ticks)
        })
    }

    /// Progress leaps by most of a lap at the line, and nowhere else.
    #[inline]
    fn follow(&mut self, position: Vec2, track: &Track) {
        let Some(share) = track.progress_at(position) else { return };
        let leap = share - std::mem::replace(&mut self.share, share);
        if leap.abs() > 0.5 && track.is_loop() {
            self.crossings -= leap.signum() as i32;
        }
    }
}
