//! The piece in play: how it enters, and the phases that move it.

mod gravity;
mod lock_delay;
mod steering;

use serde::{Deserialize, Serialize};

pub(super) use gravity::FallTimer;
use lock_delay::LockDelay;

use super::{
    Arrival, Board, Event, Kind, Piece, Queue, Rules, finesse::Effort, movegen::Placement,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The next piece comes after this many ticks.
    Entering(u32),
    Moving,
    /// The piece locks in this tick.
    Locking,
    ToppedOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Falling {
    pub(super) stage: Stage,
    pub(super) piece: Piece,
    pub(super) arrival: Arrival,
    pub(super) timer: FallTimer,
    pub(super) effort: Effort,
    lock_delay: LockDelay,
    /// Until its first tick, in which buttons that are already down act on it.
    fresh: bool,
    may_hold: bool,
    /// The ticks for which hard drops are still ignored.
    drop_guard: u32,
}

impl Falling {
    /// No piece, until `wait` ticks are over.
    pub(super) fn entering(wait: u32) -> Self {
        Self { stage: Stage::Entering(wait), ..Self::moving(Piece::appearing(Kind::I)) }
    }

    #[inline]
    fn moving(piece: Piece) -> Self {
        Self {
            stage: Stage::Moving,
            piece,
            arrival: Arrival::Slid,
            timer: FallTimer::default(),
            effort: Effort::default(),
            lock_delay: LockDelay::new(piece),
            fresh: true,
            may_hold: true,
            drop_guard: 0,
        }
    }

    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The piece, while the player can move it.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.is_moving().then_some(self.piece)
    }

    #[inline]
    pub fn may_hold(&self, rules: Rules) -> bool {
        self.may_hold && rules.is_modern()
    }

    /// How much of the lock delay has run, from 0 to 1.
    pub fn lock_progress(&self, rules: Rules) -> f32 {
        self.lock_delay.progress(rules)
    }

    /// The phase that brings in the next piece, once it is due.
    #[inline(always)]
    pub fn enter(
        &mut self,
        queue: &mut Queue,
        board: &Board,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        match &mut self.stage {
            Stage::Entering(0) => self.appear(queue.deal(rules), board, rules, report),
            Stage::Entering(wait) => *wait -= 1,
            _ => {}
        }
    }

    /// Puts the piece at a placement that it can reach, to lock in the coming tick.
    /// This is for agents that choose places and not keys.
    pub fn place(&mut self, Placement { piece, spin }: Placement) {
        let arrival = [Arrival::Slid, Arrival::Turned, Arrival::FifthKick][spin as usize];
        (self.piece, self.arrival, self.stage) = (piece, arrival, Stage::Locking);
    }

    /// Starts afresh with `piece`, or tops out if it has no room.
    #[inline(always)]
    pub(super) fn appear(
        &mut self,
        piece: Piece,
        board: &Board,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        match board.admit(piece).filter(|&entered| rules.is_modern() || entered != piece) {
            Some(piece) => *self = Self { drop_guard: self.drop_guard, ..Self::moving(piece) },
            None => self.top_out(report),
        }
    }

    pub(super) fn top_out(&mut self, report: &mut impl FnMut(Event)) {
        self.stage = Stage::ToppedOut;
        report(Event::ToppedOut);
    }

    /// Whether the player can move the piece.
    #[inline]
    pub fn is_moving(&self) -> bool {
        matches!(self.stage, Stage::Moving)
    }
}
