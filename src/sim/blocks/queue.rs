//! The pieces to come, and the one on hold.

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Board, Kind, Piece, RotationSystem, Rules, Turn};
use crate::sim::PlayRng;

/// The pieces that are always known: more than are ever shown.
const KNOWN: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queue {
    pub(super) upcoming: Vec<Kind>,
    pub held: Option<Kind>,
    rng: PlayRng,
}

impl Queue {
    pub(super) fn new(seed: u64, first: &[Kind], rules: Rules) -> Self {
        let mut upcoming = Vec::with_capacity(first.len() + KNOWN + Kind::ALL.len());
        upcoming.extend(first);
        let mut queue = Self { upcoming, held: None, rng: PlayRng::seed_from_u64(seed) };
        queue.refill(rules);
        queue
    }

    /// The pieces that the player may see, the next one first.
    #[inline]
    pub fn previews(&self, rules: Rules) -> impl Iterator<Item = Kind> {
        self.shown(rules).iter().copied()
    }

    /// The same, as a slice.
    #[inline]
    pub fn shown(&self, rules: Rules) -> &[Kind] {
        &self.upcoming[..rules.previews().min(self.upcoming.len())]
    }

    /// The next piece, where it appears.
    pub(super) fn deal(&mut self, rules: Rules) -> Piece {
        let kind = if self.upcoming.is_empty() { Kind::I } else { self.upcoming.remove(0) };
        let mut piece = Piece::appearing(kind);
        if !rules.is_modern() {
            for _ in 0..self.below(4) {
                let turned = RotationSystem::Classic.turn(&Board::EMPTY, piece, Turn::Clockwise);
                piece = turned.map_or(piece, |(turned, _)| turned);
            }
        }
        self.refill(rules);
        piece
    }

    /// Adds the seven pieces in a random order, or under the classic rules any seven.
    fn refill(&mut self, rules: Rules) {
        if self.upcoming.len() >= KNOWN {
            return;
        }
        let mut bag = Kind::ALL;
        for last in (0..bag.len()).rev() {
            let drawn = self.below(if rules.is_modern() { last + 1 } else { bag.len() });
            self.upcoming.push(bag[drawn]);
            if rules.is_modern() {
                bag[drawn] = bag[last];
            }
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(..limit as u32) as usize
    }
}
