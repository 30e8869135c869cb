//! Finesse: putting each piece in its place with the fewest presses.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{
    Board, Kind, Piece, RotationSystem, WIDTH,
    movegen::{Key, Routes},
};

/// The presses spent on the piece in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Effort {
    presses: u8,
    excused: bool,
}

impl Effort {
    #[inline]
    pub fn press(&mut self) {
        self.presses = self.presses.saturating_add(1);
    }

    /// For a piece that was moved after landing: tucks and spins have no agreed fewest presses.
    #[inline]
    pub fn excuse_if(&mut self, has_landed: bool) {
        self.excused |= has_landed;
    }

    /// Whether a piece that is about to lock on `board` took more presses than it needed.
    #[inline]
    pub fn is_fault(self, board: &Board, piece: Piece) -> bool {
        let Piece { kind, rotation, x, .. } = piece.canonical();
        let above = Piece { y: Piece::appearing(kind).y, ..piece };
        !self.excused & (self.presses > FEWEST[kind as usize][rotation as usize][x as usize])
            && board.fits(above)
            && board.dropped(above) == piece
    }
}

/// By kind, rotation and column, on an empty field. Half turns are left out, so that nobody is
/// faulted for playing without that button.
static FEWEST: LazyLock<[[[u8; WIDTH]; 4]; 7]> = LazyLock::new(|| {
    use Key::*;
    let keys = [Left, Right, LeftWall, RightWall, Clockwise, Anticlockwise];
    Kind::ALL.map(|kind| {
        let start = Piece::appearing(kind);
        let routes = Routes::search(&Board::EMPTY, start, RotationSystem::Super, &keys, || 0);
        let mut fewest = [[0; WIDTH]; 4];
        for route in routes.iter() {
            let piece = route.placement().piece;
            fewest[piece.rotation as usize][piece.x as usize] = route.keys().len() as u8 - 1;
        }
        fewest
    })
});
