//! The phases in which the player holds, turns and shifts the piece, in that order.

use super::Falling;
use crate::sim::blocks::{
    Action, Arrival, AutoShift, Board, Event, Intent, Piece, Queue, Rules, Spin, Turn,
};

impl Falling {
    /// Swaps the piece for the one on hold, or for the next one.
    #[inline(always)]
    pub fn hold(
        &mut self,
        queue: &mut Queue,
        board: &Board,
        intent: Intent,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        if !(self.asks_for(Action::Hold, intent, rules) && self.is_moving() && self.may_hold(rules))
        {
            return;
        }
        // A button that merely was still down must not lose the game.
        let other = queue.held.or(queue.upcoming.first().copied()).map(Piece::appearing);
        if !intent.pressed(Action::Hold) && !other.is_some_and(|other| board.fits(other)) {
            return;
        }
        let held = queue.held.replace(self.piece.kind);
        report(Event::Held);
        self.appear(held.map_or_else(|| queue.deal(rules), Piece::appearing), board, rules, report);
        self.may_hold = false;
    }

    #[inline(always)]
    pub fn turn(
        &mut self,
        board: &Board,
        intent: Intent,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        if self.asks_for(Action::Clockwise, intent, rules) {
            self.try_turn(Turn::Clockwise, board, rules, report);
        }
        if self.asks_for(Action::Anticlockwise, intent, rules) {
            self.try_turn(Turn::Anticlockwise, board, rules, report);
        }
        if self.asks_for(Action::HalfTurn, intent, rules) && rules.is_modern() {
            self.try_turn(Turn::Half, board, rules, report);
        }
        self.fresh = false;
    }

    #[inline(always)]
    fn try_turn(
        &mut self,
        turn: Turn,
        board: &Board,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        if !self.is_moving() {
            return;
        }
        self.effort.press();
        if let Some((piece, arrival)) = rules.rotation_system().turn(board, self.piece, turn) {
            self.steer_to(piece, arrival, rules);
            let into_spin = rules.is_modern() && Spin::of(board, piece, arrival) != Spin::None;
            report(Event::Turned { into_spin });
        }
    }

    #[inline(always)]
    pub fn shift(
        &mut self,
        auto_shift: &mut AutoShift,
        board: &Board,
        intent: Intent,
        rules: Rules,
        report: &mut impl FnMut(Event),
    ) {
        let columns = auto_shift.advance(intent, self.is_moving(), rules);
        if columns == 0 || !self.is_moving() {
            return;
        }
        if intent.pressed(Action::Left) || intent.pressed(Action::Right) {
            self.effort.press();
        }
        let piece = board.slid(self.piece, columns);
        if piece.x != self.piece.x {
            self.steer_to(piece, Arrival::Slid, rules);
            report(Event::Shifted);
        }
    }

    #[inline(always)]
    fn asks_for(&self, button: Action, intent: Intent, rules: Rules) -> bool {
        let at_spawn = self.fresh & rules.is_modern() & rules.tuning.handling.act_at_spawn;
        intent.pressed(button) | at_spawn & intent.held(button)
    }

    #[inline(always)]
    fn steer_to(&mut self, piece: Piece, arrival: Arrival, rules: Rules) {
        (self.piece, self.arrival) = (piece, arrival);
        self.lock_delay.restart(rules);
        self.effort.excuse_if(self.lock_delay.has_begun());
    }
}
