//! Lists the resting places of one kind of piece, on up to sixteen boards at once.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::{flood::Flood, plane::Plane};
use crate::sim::blocks::{Arrival, Board, Kind, Piece, Rotation, Spin};

/// The boards in one search: one for each 16-bit lane of a 256-bit vector.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Placement {
    /// In its [canonical](Piece::canonical) form.
    pub piece: Piece,
    pub spin: Spin,
}

/// The moves that a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// All that a player has, from where the game brings a piece in. A T that can reach its place
    /// in several ways gets the best spin among them.
    Player,
    /// The ones that move generators are compared by: no half turns or spins, from (4, 19).
    Perft,
}

impl Moves {
    pub(super) fn start(self, board: &Board, kind: Kind) -> Option<Piece> {
        let piece = Piece::appearing(kind);
        match self {
            Self::Player => board.admit(piece),
            Self::Perft => Some(piece.moved(0, -1)).filter(|&piece| board.fits(piece)),
        }
    }
}

/// Working memory for searches. Keep one, and use it many times.
pub struct Generator {
    level: Level,
    flood: Box<Flood>,
}

impl Default for Generator {
    fn default() -> Self {
        Self { level: Level::new(), flood: Box::default() }
    }
}

impl Generator {
    /// The placements on one board, each set of four cells once.
    pub fn placements(&mut self, board: &Board, kind: Kind) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.visit(&[*board], kind, Moves::Player, |_, placement| placements.push(placement));
        placements
    }

    /// The number of placements on all the boards together.
    pub fn count(&mut self, boards: &[Board], kind: Kind, moves: Moves) -> u64 {
        boards.chunks(LANES).map(|boards| u64::from(self.search(boards, kind, moves))).sum()
    }

    /// Calls `found` with each board's index and each of its placements.
    #[inline]
    pub fn visit(
        &mut self,
        boards: &[Board],
        kind: Kind,
        moves: Moves,
        mut found: impl FnMut(usize, Placement),
    ) {
        let has_spins = kind == Kind::T && moves == Moves::Player;
        for (batch, boards) in boards.chunks(LANES).enumerate() {
            self.search(boards, kind, moves);
            for (lane, board) in boards.iter().enumerate() {
                for &rotation in &Rotation::ALL[..kind.outlines()] {
                    // No piece rests with its centre more than two rows above the stack.
                    let rows = self.flood.rows.min(board.height() + 3);
                    each_place(&self.flood.resting[rotation as usize], lane, rows, |x, y| {
                        let piece = Piece { kind, rotation, x, y };
                        let arrival =
                            if has_spins { self.arrival(lane, piece) } else { Arrival::Slid };
                        let spin = Spin::of(board, piece, arrival);
                        found(batch * LANES + lane, Placement { piece, spin });
                    });
                }
            }
        }
    }

    fn search(&mut self, boards: &[Board], kind: Kind, moves: Moves) -> u32 {
        dispatch!(self.level, simd => self.flood.search(simd, boards, kind, moves))
    }

    fn arrival(&self, lane: usize, piece: Piece) -> Arrival {
        let has = |planes: &[Plane; 4]| {
            planes[piece.rotation as usize].lane(piece.y as usize, lane) >> piece.x & 1 == 1
        };
        match (has(&self.flood.by_fifth_kick), has(&self.flood.by_turn)) {
            (true, _) => Arrival::FifthKick,
            (_, true) => Arrival::Turned,
            _ => Arrival::Slid,
        }
    }
}

/// Takes the rows six to a word: a loop over few long words mispredicts less than over many short.
#[inline]
fn each_place(plane: &Plane, lane: usize, rows: usize, mut found: impl FnMut(i8, i8)) {
    for bottom in (0..rows).step_by(6) {
        let row = |y: usize| if y < rows { u64::from(plane.lane(y, lane)) } else { 0 };
        let mut places = (0..6).fold(0, |places, dy| places | row(bottom + dy) << (10 * dy));
        while places != 0 {
            let place = places.trailing_zeros() as u8;
            found((place % 10) as i8, (bottom as u8 + place / 10) as i8);
            places &= places - 1;
        }
    }
}
