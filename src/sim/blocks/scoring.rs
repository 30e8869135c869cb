//! What a lock is worth, in points and in attack, and the running totals.

use serde::{Deserialize, Serialize};

use super::{Spin, Tuning, tuning::entry};

/// What one lock achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// The clears in a row before this one.
    pub combo: u32,
    pub back_to_back: bool,
    /// Whether it left the field empty.
    pub perfect: bool,
}

impl Clear {
    /// Lines with no bonus of any kind.
    pub(super) const fn plain(lines: u32) -> Self {
        Self { lines, spin: Spin::None, combo: 0, back_to_back: false, perfect: false }
    }

    /// Whether it is a quad or a spin clear.
    #[inline]
    pub fn is_difficult(self) -> bool {
        self.lines >= 4 || self.lines > 0 && self.spin != Spin::None
    }

    /// At level 1.
    #[inline]
    pub(super) fn points(self, tuning: &Tuning) -> u64 {
        let score = &tuning.score;
        let base = entry([&score.plain, &score.mini, &score.spin][self.spin as usize], self.lines);
        let factor = if self.back_to_back { score.back_to_back } else { 1.0 };
        let perfect = match self.perfect {
            true if self.back_to_back && self.lines >= 4 => score.perfect_back_to_back,
            true => entry(&score.perfect, self.lines),
            false => 0.0,
        };
        (base * factor + perfect + score.combo * self.combo as f32) as u64
    }

    /// In rows of garbage.
    #[inline]
    pub(super) fn attack(self, tuning: &Tuning) -> u32 {
        let attack = &tuning.attack;
        if self.lines == 0 {
            return 0;
        } else if self.perfect {
            return attack.perfect;
        }
        let table = [&attack.plain, &attack.mini, &attack.spin][self.spin as usize];
        let rows = entry(table, self.lines) + entry(&attack.combo, self.combo);
        rows as u32 + u32::from(self.back_to_back) * attack.back_to_back
    }
}

/// What earlier clears mean for the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// The locks in a row that have cleared lines.
    pub clears: u32,
    /// Whether the last clear was a difficult one.
    pub difficult: bool,
}

impl Streak {
    #[inline]
    pub(super) fn extend(&mut self, lines: u32, spin: Spin, perfect: bool) -> Clear {
        let clear = Clear { spin, ..Clear::plain(lines) };
        if lines == 0 {
            self.clears = 0;
            return clear;
        }
        let (combo, back_to_back) = (self.clears, self.difficult && clear.is_difficult());
        *self = Self { clears: combo + 1, difficult: clear.is_difficult() };
        Clear { combo, back_to_back, perfect, ..clear }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    /// Those that have locked.
    pub pieces: u32,
    /// In rows, with those that cancelled garbage.
    pub attack: u32,
    pub finesse_faults: u32,
    pub streak: Streak,
}

impl Tally {
    #[inline]
    pub(super) fn award(&mut self, points: impl Into<u64>) {
        self.score = self.score.saturating_add(points.into());
    }
}
