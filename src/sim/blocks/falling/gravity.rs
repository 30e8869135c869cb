//! The phase in which the piece comes down: by gravity, or by a soft, sonic or hard drop.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::{Falling, Stage};
use crate::sim::{
    blocks::{Action, Arrival, Board, Event, Intent, Rules, Tally},
    ticks,
};

/// The ticks that have gone towards the next row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FallTimer(f32);

impl FallTimer {
    /// The rows that gravity alone asks for in one tick.
    #[inline(always)]
    pub fn tick(&mut self, level: u32, rules: Rules) -> u32 {
        if !rules.has_gravity() {
            return 0;
        }
        self.0 += 1.0;
        self.take_rows(rules.ticks_per_row(level), rules)
    }

    /// The same under soft drop, which answers a press with a row at once.
    #[inline(always)]
    fn hurry(&mut self, pressed: bool, level: u32, rules: Rules) -> u32 {
        let Some(factor) = rules.soft_drop_factor() else { return u32::MAX };
        let ticks_per_row = rules.ticks_per_row(level);
        self.0 = if pressed { factor.max(ticks_per_row) } else { self.0 + factor };
        self.take_rows(ticks_per_row, rules)
    }

    #[inline(always)]
    fn take_rows(&mut self, ticks_per_row: f32, rules: Rules) -> u32 {
        if self.0 < ticks_per_row {
            return 0;
        }
        let rows = (self.0 / ticks_per_row) as u32;
        self.0 -= rows as f32 * ticks_per_row;
        rows.min(rules.tuning.gravity.most_rows)
    }
}

impl Falling {
    /// Brings the piece down, and decides whether it locks.
    #[inline(always)]
    pub fn fall(
        &mut self,
        board: &Board,
        tally: &mut Tally,
        intent: Intent,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        let hard_drop = intent.pressed(Action::HardDrop) && self.drop_guard == 0;
        self.drop_guard = self.drop_guard.saturating_sub(1);
        if !self.is_moving() {
            return;
        }
        let points = &rules.tuning.score;
        if hard_drop || intent.pressed(Action::SonicDrop) {
            let rows = self.lower(board, u32::MAX);
            tally.award(rows * if hard_drop { points.hard_drop } else { points.soft_drop });
            report(Event::Dropped { to: self.piece, rows });
            if hard_drop {
                self.stage = Stage::Locking;
                return;
            }
        }

        let (level, pressed) = (tally.level, intent.pressed(Action::SoftDrop));
        let soft_drop = (pressed || intent.held(Action::SoftDrop)) && !board.bears(&self.piece);
        let due = match soft_drop {
            true => self.timer.hurry(pressed, level, rules),
            false => self.timer.tick(level, rules),
        };
        let rows = if due > 0 { self.lower(board, due) } else { 0 };
        if soft_drop {
            tally.award(rows * points.soft_drop);
        }
        let resting = board.bears(&self.piece);
        if resting && rows > 0 {
            report(Event::Landed);
        }

        if !rules.is_modern() {
            if due > 0 && rows == 0 {
                self.stage = Stage::Locking;
            }
        } else if self.lock_delay.runs_out(&self.piece, resting, rules) {
            // A piece that is kept aloft by kicks comes down first: none locks in mid-air.
            self.lower(board, u32::MAX);
            self.stage = Stage::Locking;
            self.drop_guard = ticks(rules.tuning.lock.drop_guard);
        }
    }

    /// Gives the rows that the piece really fell.
    #[inline(always)]
    fn lower(&mut self, board: &Board, rows: u32) -> u32 {
        let lowered = board.lowered(self.piece, rows);
        let fallen = (self.piece.y - lowered.y) as u32;
        self.piece = lowered;
        self.arrival = select_unpredictable(fallen > 0, Arrival::Slid, self.arrival);
        fallen
    }
}
