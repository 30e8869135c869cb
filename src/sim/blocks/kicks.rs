//! Turning, and the nudges (kicks) that a piece tries when it has no room to turn where it is.
//!
//! The player, the key paths and the move generator all go by [`Kicks::new`].

use super::{Arrival, Board, Kind, Piece, Rotation, piece::POSES};

/// Counted in quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RotationSystem {
    /// A piece turns where it is or not at all.
    Classic,
    /// The Super Rotation System, with half turns added.
    Super,
}

impl RotationSystem {
    /// The piece after the first kick that fits.
    #[inline(always)]
    pub fn turn(self, board: &Board, piece: Piece, turn: Turn) -> Option<(Piece, Arrival)> {
        let kicks = &KICKS[piece.kind.with(piece.rotation)][turn as usize - 1];
        let rotation = Rotation::ALL[(piece.rotation as usize + turn as usize) % 4];
        let count = if self == Self::Super { kicks.count } else { 1 };
        for (kick, &(dx, dy)) in (0..count).zip(&kicks.moves) {
            let turned = Piece { rotation, ..piece.moved(dx, dy) };
            if board.fits(turned) {
                return Some((turned, Arrival::by_kick(turn, kick.into())));
            }
        }
        None
    }
}

/// The moves of the centre that one turn tries, in order.
#[derive(Clone, Copy)]
pub(super) struct Kicks {
    pub moves: [(i8, i8); 6],
    pub count: u8,
}

impl Kicks {
    pub const fn new(kind: Kind, from: usize, turn: Turn) -> Self {
        let (before, after) = (offsets(kind)[from], offsets(kind)[(from + turn as usize) % 4]);
        let count = match (kind, turn) {
            (Kind::O, _) => 1,
            (_, Turn::Half) => 6,
            _ => 5,
        };
        let (mut moves, mut kick) = ([(0, 0); 6], 0);
        while kick < count {
            let (column, nudge) = match turn {
                Turn::Half => (0, HALF_TURN_NUDGES[from][kick]),
                _ => (kick, (0, 0)),
            };
            let (before, after) = (before[column], after[column]);
            moves[kick] = (before.0 - after.0 + nudge.0, before.1 - after.1 + nudge.1);
            kick += 1;
        }
        Self { moves, count: count as u8 }
    }
}

/// A height that turning without a kick leaves as it is, although the centres of I and O wobble.
#[inline]
pub(super) fn steady_height(piece: Piece) -> i8 {
    const WOBBLES: [i8; POSES] = {
        let (mut wobbles, mut index) = ([0; POSES], 0);
        while index < Kind::ALL.len() * Rotation::ALL.len() {
            wobbles[index] = offsets(Kind::ALL[index / 4])[index % 4][0].1;
            index += 1;
        }
        wobbles
    };
    piece.y + WOBBLES[piece.kind.with(piece.rotation)]
}

/// The Super Rotation System as five offsets for each rotation. A kick is the offset of the old
/// rotation less that of the new one.
const fn offsets(kind: Kind) -> &'static [[(i8, i8); 5]; 4] {
    match kind {
        Kind::I => &[
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ],
        Kind::O => &[[(0, 0); 5], [(0, -1); 5], [(-1, -1); 5], [(-1, 0); 5]],
        _ => &[
            [(0, 0); 5],
            [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            [(0, 0); 5],
            [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
    }
}

/// By the rotation that the half turn starts from.
const HALF_TURN_NUDGES: [[(i8, i8); 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// By kind, rotation and turn.
static KICKS: [[Kicks; 3]; POSES] = {
    let mut table = [[Kicks::new(Kind::O, 0, Turn::Half); 3]; POSES];
    let mut index = 0;
    while index < Kind::ALL.len() * Rotation::ALL.len() {
        let (kind, from) = (Kind::ALL[index / 4], index % 4);
        table[index] = [
            Kicks::new(kind, from, Turn::Clockwise),
            Kicks::new(kind, from, Turn::Half),
            Kicks::new(kind, from, Turn::Anticlockwise),
        ];
        index += 1;
    }
    table
};
