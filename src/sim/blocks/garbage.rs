//! Rows with one hole that come up from below: a rival's attacks, and the rows to dig through.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Event, Field, Mode, Rules, SHOWN_HEIGHT, WIDTH};
use crate::sim::{PlayRng, ticks};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Attack {
    rows: u32,
    hole: usize,
    /// The ticks until it can rise.
    wait: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Garbage {
    /// The oldest first.
    incoming: VecDeque<Attack>,
    /// The rows on their way to the rival.
    outgoing: u32,
    /// Of the rows to dig through, those in the field and those cleared.
    to_dig: u32,
    dug: u32,
    last_hole: usize,
    /// Apart from the queue's, so that both players get the same pieces whatever they send.
    rng: PlayRng,
}

impl Garbage {
    pub(super) fn new(seed: u64) -> Self {
        let rng = PlayRng::seed_from_u64(!seed);
        Self { incoming: VecDeque::new(), outgoing: 0, to_dig: 0, dug: 0, last_hole: WIDTH, rng }
    }

    /// The rows that are waiting.
    pub fn incoming(&self) -> u32 {
        self.incoming.iter().map(|attack| attack.rows).sum()
    }

    /// Those of them that have waited long enough to rise.
    pub fn ready(&self) -> u32 {
        self.incoming.iter().filter(|attack| attack.wait == 0).map(|attack| attack.rows).sum()
    }

    /// The rows cleared in dig.
    pub fn dug(&self) -> u32 {
        self.dug
    }

    /// The phase in which waiting attacks age, and what `sender` has sent joins them.
    pub fn receive(&mut self, sender: &mut Self, rules: Rules, report: &mut impl FnMut(Event)) {
        let rows = std::mem::take(&mut sender.outgoing);
        if rows > 0 {
            let (hole, wait) = (self.next_hole(), ticks(rules.tuning.garbage.wait));
            self.incoming.push_back(Attack { rows, hole, wait });
            report(Event::Threatened(rows));
        }
        for attack in &mut self.incoming {
            attack.wait = attack.wait.saturating_sub(1);
        }
    }

    /// Cancels what is waiting, and sends the rest.
    #[inline]
    pub(super) fn counter(&mut self, mut rows: u32) {
        while rows > 0 && self.take_row().is_some() {
            rows -= 1;
        }
        self.outgoing = rows;
    }

    /// Counts the rows to dig through among those `cleared`, which has a bit for each row.
    #[inline]
    pub(super) fn note_cleared(&mut self, cleared: u64) {
        let rows = (cleared & ((1 << self.to_dig) - 1)).count_ones();
        self.to_dig -= rows;
        self.dug += rows;
    }

    /// Brings up the rows that are due. Gives their number, or `None` if the stack overflowed.
    #[inline]
    pub(super) fn rise(&mut self, field: &mut Field, rules: Rules) -> Option<u32> {
        let mut risen = 0;
        // Rows to dig through wait for room, so that they never end a run by themselves.
        let has_room =
            |field: &Field| rules.mode != Mode::Dig || field.board().height() < SHOWN_HEIGHT - 2;
        while has_room(field)
            && let Some(hole) = self.due_row(risen, rules)
        {
            risen = field.raise(hole).then_some(risen + 1)?;
        }
        Some(risen)
    }

    /// The hole of the row that follows the `risen` ones, if there is such a row.
    #[inline]
    fn due_row(&mut self, risen: u32, rules: Rules) -> Option<usize> {
        if rules.mode == Mode::Dig {
            let goals = &rules.tuning.goals;
            let wanted = goals.dig_rows.saturating_sub(self.dug).min(goals.dig_rows_shown);
            (self.to_dig < wanted).then(|| {
                self.to_dig += 1;
                self.next_hole()
            })
        } else if self.incoming.front()?.wait == 0 && risen < rules.tuning.garbage.most_rows {
            self.take_row()
        } else {
            None
        }
    }

    /// Takes a row off the oldest attack, and gives its hole.
    fn take_row(&mut self) -> Option<usize> {
        let attack = self.incoming.front_mut()?;
        let hole = attack.hole;
        attack.rows -= 1;
        self.incoming.pop_front_if(|attack| attack.rows == 0);
        Some(hole)
    }

    /// Any column but the last one.
    fn next_hole(&mut self) -> usize {
        let choices = WIDTH - usize::from(self.last_hole < WIDTH);
        let hole = self.rng.random_range(..choices as u32) as usize;
        self.last_hole = hole + usize::from(hole >= self.last_hole);
        self.last_hole
    }
}
