//! Practice: painting the field, choosing pieces, undo and redo.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Action, Cell, Intent, Kind, Piece, Player, Rules, Stage};

/// The most steps that can be undone.
const UNDO_LIMIT: usize = 200;

/// A place that holds a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Falling,
    Hold,
    /// Counted from 0.
    Preview(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    Paint {
        x: u8,
        y: u8,
        cell: Cell,
    },
    /// Puts the next of the seven kinds in the slot.
    Cycle(Slot),
    /// Makes the edits that follow a step of their own, for undo.
    NewStroke,
}

impl Edit {
    /// An edit that would overlap the falling piece and the stack does nothing.
    fn apply(self, player: &mut Player, rules: Rules) {
        let Player { field, falling, queue, .. } = player;
        let after = |kind: Kind| Kind::ALL[(kind as usize + 1) % Kind::ALL.len()];
        match (self, falling.piece()) {
            (Self::Paint { x, y, cell }, piece) => {
                if !piece.is_some_and(|piece| piece.cells().contains(&(x as i8, y as i8))) {
                    field.paint(x.into(), y.into(), cell);
                }
                // Erasing can make room for a piece again.
                let next = queue.upcoming.first().map(|&kind| Piece::appearing(kind));
                if falling.stage() == Stage::ToppedOut
                    && next.is_some_and(|it| field.board().fits(it))
                {
                    falling.appear(queue.deal(rules), field.board(), rules, &mut |_| {});
                }
            }
            (Self::NewStroke, _) => {}
            (Self::Cycle(Slot::Falling), piece) => {
                let other = piece.map(|piece| Piece::appearing(after(piece.kind)));
                if let Some(other) = other.filter(|&other| field.board().fits(other)) {
                    falling.appear(other, field.board(), rules, &mut |_| {});
                }
            }
            (Self::Cycle(Slot::Hold), _) => queue.held = Some(queue.held.map_or(Kind::I, after)),
            (Self::Cycle(Slot::Preview(index)), _) => {
                if let Some(kind) = queue.upcoming.get_mut(usize::from(index)) {
                    *kind = after(*kind);
                }
            }
        }
    }
}

/// The game as it stood when each piece appeared. A stroke of edits is one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    past: VecDeque<Player>,
    present: Player,
    future: Vec<Player>,
    /// Whether the present was made by the stroke that is going on.
    edited: bool,
}

impl History {
    pub(super) fn new(player: &Player) -> Self {
        Self { past: VecDeque::new(), present: player.clone(), future: Vec::new(), edited: false }
    }

    /// The phase that opens a tick of practice.
    pub fn revise(&mut self, player: &mut Player, intent: Intent, edits: &[Edit], rules: Rules) {
        if player.tally.pieces != self.present.tally.pieces {
            self.remember(player, false);
        }
        let other_piece = intent.pressed(Action::OtherPiece).then_some(Edit::Cycle(Slot::Falling));
        for edit in edits.iter().copied().chain(other_piece) {
            self.edited &= edit != Edit::NewStroke;
            let before = player.clone();
            edit.apply(player, rules);
            if *player != before {
                self.remember(player, true);
            }
        }
        if intent.pressed(Action::Undo)
            && let Some(earlier) = self.past.pop_back()
        {
            let undone = self.go_to(earlier, player);
            self.future.push(undone);
        }
        if intent.pressed(Action::Redo)
            && let Some(later) = self.future.pop()
        {
            let left = self.go_to(later, player);
            self.past.push_back(left);
        }
    }

    fn remember(&mut self, player: &Player, edited: bool) {
        let before = std::mem::replace(&mut self.present, player.clone());
        if !(edited && self.edited) {
            self.past.push_back(before);
        }
        if self.past.len() > UNDO_LIMIT {
            self.past.pop_front();
        }
        self.future.clear();
        self.edited = edited;
    }

    /// Gives the present that it leaves.
    fn go_to(&mut self, then: Player, player: &mut Player) -> Player {
        *player = Player { auto_shift: player.auto_shift, ..then.clone() };
        self.edited = false;
        std::mem::replace(&mut self.present, then)
    }
}
