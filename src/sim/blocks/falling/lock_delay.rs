//! The time for which a piece can still be moved after it lands.

use std::hint::{black_box, select_unpredictable};

use serde::{Deserialize, Serialize};

use crate::sim::{
    blocks::{Piece, Rules, kicks::steady_height},
    outlasts, ticks,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LockDelay {
    /// In ticks.
    elapsed: u32,
    restarts: u32,
    lowest: i8,
    /// Whether the piece has rested, or been kicked upwards, since it reached its lowest row.
    begun: bool,
}

impl LockDelay {
    #[inline]
    pub fn new(piece: Piece) -> Self {
        Self { elapsed: 0, restarts: 0, lowest: steady_height(piece), begun: false }
    }

    #[inline]
    pub fn has_begun(&self) -> bool {
        self.begun
    }

    pub fn progress(&self, rules: Rules) -> f32 {
        (self.elapsed as f32 / ticks(rules.tuning.lock.delay).max(1) as f32).min(1.0)
    }

    /// Starts a delay that has begun again, if any restarts are left.
    #[inline]
    pub fn restart(&mut self, rules: Rules) {
        let restarts = self.begun & (self.restarts < rules.tuning.lock.restarts);
        self.restarts += u32::from(restarts);
        self.elapsed = select_unpredictable(restarts, 0, self.elapsed);
    }

    /// Counts one tick, and says whether the piece has to lock.
    #[inline(always)]
    pub fn runs_out(&mut self, piece: &Piece, resting: bool, rules: Rules) -> bool {
        let height = steady_height(*piece);
        if height < self.lowest {
            *self = Self { elapsed: 0, restarts: 0, lowest: height, begun: false };
        }
        let lifted = height > self.lowest;
        self.begun |= resting | lifted;
        // Time runs in the air too once the restarts are spent, or kicks could stall for ever.
        let is_spent = self.restarts >= rules.tuning.lock.restarts;
        let running = (resting | lifted & is_spent) & rules.has_gravity();
        self.elapsed += u32::from(running);
        // Whether it is overdue comes first, since that alone is easy to predict.
        outlasts(self.elapsed, rules.tuning.lock.delay) && black_box(running)
    }
}
