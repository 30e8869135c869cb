//! T-spins: a T turned into a place with three solid corners.

use serde::{Deserialize, Serialize};

use super::{Board, Kind, Piece, Turn};

/// The last thing that moved a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// A shift or a fall.
    Slid,
    Turned,
    /// A quarter turn by its fifth kick, the longest.
    FifthKick,
}

impl Arrival {
    /// Kicks count from 0.
    #[inline]
    pub(super) const fn by_kick(turn: Turn, kick: usize) -> Self {
        if kick == 4 && !matches!(turn, Turn::Half) { Self::FifthKick } else { Self::Turned }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// What locking `piece` on `board` would count as.
    #[inline]
    pub fn of(board: &Board, piece: Piece, arrival: Arrival) -> Self {
        if piece.kind != Kind::T || arrival == Arrival::Slid {
            return Self::None;
        }
        // Clockwise from the top left, so that rotation r has its nose between r and r + 1.
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let solid = corners.map(|(dx, dy)| board.is_solid(piece.x + dx, piece.y + dy));
        let nose = piece.rotation as usize;
        if solid.iter().filter(|&&solid| solid).count() < 3 {
            Self::None
        } else if solid[nose] && solid[(nose + 1) % 4] || arrival == Arrival::FifthKick {
            Self::Full
        } else {
            Self::Mini
        }
    }
}
