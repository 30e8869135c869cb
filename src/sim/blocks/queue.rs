//! The pieces to come, and the one on hold.

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Board, Kind, Piece, RotationSystem, Rules, Turn};
use crate::sim::PlayRng;

/// The pieces that are always known: more than are ever shown.
const KNOWN: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queue {
    /// On the heap only if a long queue was asked for.
    pub(super) upcoming: SmallVec<[Kind; 16]>,
    pub held: Option<Kind>,
    rng: PlayRng,
}

impl Queue {
    pub(super) fn new(seed: u64, first: &[Kind], rules: Rules) -> Self {
        let rng = PlayRng::seed_from_u64(seed);
        let mut queue = Self { upcoming: first.into(), held: None, rng };
        queue.refill(rules);
        queue
    }

    /// The pieces that the player may see, the next one first.
    #[inline]
    pub fn previews(&self, rules: Rules) -> &[Kind] {
        &self.upcoming[..rules.previews().min(self.upcoming.len())]
    }

    /// The next piece, if the player may see it.
    pub fn next(&self, rules: Rules) -> Option<Kind> {
        self.previews(rules).first().copied()
    }

    /// The next piece, where it appears.
    pub(super) fn deal(&mut self, rules: Rules) -> Piece {
        let kind = if self.upcoming.is_empty() { Kind::I } else { self.upcoming.remove(0) };
        let mut piece = Piece::appearing(kind);
        if !rules.is_modern() {
            for _ in 0..below(&mut self.rng, 4) {
                let turned = RotationSystem::Classic.turn(&Board::EMPTY, piece, Turn::Clockwise);
                piece = turned.map_or(piece, |(turned, _)| turned);
            }
        }
        self.refill(rules);
        piece
    }

    #[inline]
    fn refill(&mut self, rules: Rules) {
        if self.upcoming.len() < KNOWN {
            self.upcoming.extend(draw_seven(&mut self.rng, rules));
        }
    }
}

/// The seven pieces in a random order, or under the classic rules any seven.
fn draw_seven(rng: &mut PlayRng, rules: Rules) -> [Kind; 7] {
    let mut bag = Kind::ALL;
    if !rules.is_modern() {
        return bag.map(|_| bag[below(rng, bag.len())]);
    }
    std::array::from_fn(|taken| {
        let left = bag.len() - taken;
        let last = bag[left - 1];
        std::mem::replace(&mut bag[below(rng, left)], last)
    })
}

#[inline]
fn below(rng: &mut PlayRng, limit: usize) -> usize {
    rng.random_range(..limit as u32) as usize
}
