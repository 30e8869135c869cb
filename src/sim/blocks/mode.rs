//! The modes, and the few ways in which the classic rules differ from the modern ones.

use serde::{Deserialize, Serialize};

use super::{RotationSystem, Tuning, tuning::INSTANT_SOFT_DROP};
use crate::sim::{TICKS_PER_SECOND, ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Marathon,
    Endless,
    Sprint,
    Ultra,
    Dig,
    Versus,
    Practice,
    Classic,
}

impl Mode {
    pub const ALL: [Self; 8] = [
        Self::Marathon,
        Self::Endless,
        Self::Sprint,
        Self::Ultra,
        Self::Dig,
        Self::Versus,
        Self::Practice,
        Self::Classic,
    ];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        ["marathon", "endless", "sprint", "ultra", "dig", "versus", "practice", "classic"]
            [self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }
}

/// The tuning as one mode reads it. Times are in ticks.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub mode: Mode,
    pub tuning: &'a Tuning,
}

impl Rules<'_> {
    /// Whether there are bags, hold, kicks, half turns, lock delay, levels and bonuses.
    #[inline]
    pub fn is_modern(self) -> bool {
        self.mode != Mode::Classic
    }

    #[inline]
    pub fn rotation_system(self) -> RotationSystem {
        if self.is_modern() { RotationSystem::Super } else { RotationSystem::Classic }
    }

    pub fn previews(self) -> usize {
        (if self.is_modern() { self.tuning.previews } else { self.tuning.classic.previews })
            as usize
    }

    #[inline]
    pub fn level(self, lines: u32) -> u32 {
        if self.is_modern() { 1 + lines / self.tuning.gravity.lines_per_level } else { 1 }
    }

    /// Whether pieces fall and lock by themselves.
    #[inline]
    pub fn has_gravity(self) -> bool {
        self.mode != Mode::Practice
    }

    #[inline]
    pub fn ticks_per_row(self, level: u32) -> f32 {
        if !self.is_modern() {
            return ticks(self.tuning.classic.row_time) as f32;
        }
        let gravity = &self.tuning.gravity;
        let steps = level.min(gravity.top_level) - 1;
        let ratio = (gravity.base - gravity.step * steps as f32).max(0.0);
        // Not `powi`, whose rounding differs between platforms.
        let seconds = (0..steps).fold(gravity.first_row_time, |seconds, _| seconds * ratio);
        (seconds * TICKS_PER_SECOND as f32).max(0.01)
    }

    /// How many times faster a piece falls under soft drop, or `None` for at once.
    #[inline]
    pub(super) fn soft_drop_factor(self) -> Option<f32> {
        if self.is_modern() {
            Some(self.tuning.handling.soft_drop_factor).filter(|&it| it < INSTANT_SOFT_DROP)
        } else {
            Some((self.ticks_per_row(1) / self.auto_shift_repeat() as f32).max(1.0))
        }
    }

    #[inline]
    pub(super) fn auto_shift_delay(self) -> u32 {
        let Tuning { handling, classic, .. } = self.tuning;
        ticks(if self.is_modern() { handling.auto_shift_delay } else { classic.repeat })
    }

    #[inline]
    pub(super) fn auto_shift_repeat(self) -> u32 {
        let Tuning { handling, classic, .. } = self.tuning;
        ticks(if self.is_modern() { handling.auto_shift_repeat } else { classic.repeat })
    }
}
