//! Left and right: one step for a press, and more while the button is held.

use serde::{Deserialize, Serialize};

use super::{Action, Intent, Rules, WIDTH};

const BUTTONS: [Action; 2] = [Action::Left, Action::Right];

/// It belongs to the player and not to the piece, so a charge carries over to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutoShift {
    /// For left and for right, while held: the ticks until it next moves the piece.
    waits: [Option<u32>; 2],
    right_is_newest: bool,
}

impl AutoShift {
    /// The columns to move in this tick; negative is to the left. Without a piece it only charges.
    #[inline(always)]
    pub(super) fn advance(&mut self, intent: Intent, has_piece: bool, rules: Rules) -> i8 {
        let [left, right] = BUTTONS.map(|button| intent.pressed(button));
        let tapped = i8::from(right) - i8::from(left);
        self.right_is_newest = right | self.right_is_newest & !left;
        if !BUTTONS.into_iter().any(|button| intent.held(button)) {
            self.waits = [None; 2];
            return tapped;
        }
        for (wait, button) in self.waits.iter_mut().zip(BUTTONS) {
            *wait = intent.held(button).then(|| match *wait {
                Some(wait) if !intent.pressed(button) => wait.saturating_sub(1),
                _ => rules.auto_shift_delay(),
            });
        }
        let newest = usize::from(self.right_is_newest);
        let side = if tapped != 0 || self.waits[newest].is_some() { newest } else { 1 - newest };
        if !has_piece || self.waits[side] != Some(0) {
            return tapped;
        }
        let repeat = rules.auto_shift_repeat();
        self.waits[side] = Some(repeat);
        [-1, 1][side] * if repeat == 0 { WIDTH as i8 } else { 1 }
    }
}
