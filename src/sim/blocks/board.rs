//! Which cells are filled, each row as the bits of one integer.
//!
//! A collision is an AND, a move is a shift, a lock is an OR, and a full row equals a constant.

use serde::{Deserialize, Serialize};

use super::Piece;

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 40;
/// The rows above these are hidden while they are empty.
pub const SHOWN_HEIGHT: usize = 20;
pub(super) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// Bit x of row y is the cell at (x, y).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<u16>", into = "Vec<u16>")]
pub struct Board {
    /// With spare rows on top, so that four can be read from any height.
    rows: [u16; HEIGHT + 7],
    /// One more than the highest filled row.
    height: u16,
}

impl Board {
    pub const EMPTY: Self = Self { rows: [0; HEIGHT + 7], height: 0 };

    /// From the floor up. Whatever lies outside the field is left out.
    pub fn from_rows(rows: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::EMPTY;
        for (y, row) in rows.into_iter().take(HEIGHT).enumerate() {
            board.rows[y] = row & FULL_ROW;
            if board.rows[y] != 0 {
                board.height = y as u16 + 1;
            }
        }
        board
    }

    /// From the floor to the highest filled row.
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.height()]
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> u16 {
        self.rows[y]
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The walls, the floor and the ceiling are solid too.
    #[inline]
    pub fn is_solid(&self, x: i8, y: i8) -> bool {
        let (x, y) = (x as usize, y as usize);
        x >= WIDTH || y >= HEIGHT || self.rows[y] >> x & 1 == 1
    }

    #[inline(always)]
    pub fn fits(&self, piece: Piece) -> bool {
        let shape = piece.shape();
        let (left, bottom) = (piece.x + shape.left, piece.y + shape.bottom);
        let (right, top) = (piece.x + shape.right, piece.y + shape.top);
        // One sign stands for all four edges.
        let inside = left | bottom | (WIDTH as i8 - 1 - right) | (HEIGHT as i8 - 1 - top) >= 0;
        inside && self.four_rows(bottom as usize) & shape.bits << left == 0
    }

    /// Whether a piece that fits lies on the floor or on the stack.
    #[inline(always)]
    pub fn bears(&self, piece: &Piece) -> bool {
        let (shape, bottom) = (piece.shape(), piece.bottom() as usize);
        let below = self.four_rows(bottom.saturating_sub(1));
        (bottom == 0) | (below & shape.bits << (piece.x + shape.left) != 0)
    }

    /// Where a piece that has just appeared starts: one row lower if it can, and nowhere if it
    /// overlaps the stack.
    #[inline(always)]
    pub fn admit(&self, piece: Piece) -> Option<Piece> {
        if piece.bottom() as usize > self.height() {
            return Some(piece.moved(0, -1));
        }
        self.fits(piece).then(|| piece.moved(0, -i8::from(!self.bears(&piece))))
    }

    /// Where a piece that fits ends up after falling at most `rows`.
    #[inline(always)]
    pub fn lowered(&self, piece: Piece, rows: u32) -> Piece {
        let bits = piece.shape().bits << (piece.x + piece.shape().left);
        let start = piece.bottom() as usize;
        let limit = start.saturating_sub(rows as usize);
        // Nothing is in the way above the stack.
        let mut bottom = self.height().min(start).max(limit);
        while bottom > limit && self.four_rows(bottom - 1) & bits == 0 {
            bottom -= 1;
        }
        piece.moved(0, bottom as i8 - start as i8)
    }

    /// Where a piece that fits comes to rest.
    #[inline]
    pub fn dropped(&self, piece: Piece) -> Piece {
        self.lowered(piece, u32::MAX)
    }

    /// Where a piece that fits ends up after moving at most `columns`; negative is to the left.
    #[inline(always)]
    pub fn slid(&self, mut piece: Piece, columns: i8) -> Piece {
        let (goal, step) = (piece.x + columns, columns.signum());
        while piece.x != goal && self.fits(piece.moved(step, 0)) {
            piece.x += step;
        }
        piece
    }

    /// Locks a piece that fits, and gives the number of lines that it cleared.
    #[inline]
    pub fn place(&mut self, piece: Piece) -> u32 {
        if self.fill(piece) { self.clear_full_rows().count_ones() } else { 0 }
    }

    /// Adds the cells of a piece that fits, and says whether any of its rows is now full.
    #[inline]
    pub(super) fn fill(&mut self, piece: Piece) -> bool {
        const EACH_ROW: u64 = 0x0001_0001_0001_0001;
        let (shape, bottom) = (piece.shape(), piece.bottom() as usize);
        let rows = self.four_rows(bottom) | shape.bits << (piece.x + shape.left);
        let parts = [0, 16, 32, 48].map(|shift| (rows >> shift) as u16);
        self.rows[bottom..bottom + 4].copy_from_slice(&parts);
        self.height = self.height.max((piece.y + shape.top + 1) as u16);
        // Adding one to a full row carries into the bit beyond it.
        (rows + EACH_ROW) & EACH_ROW << WIDTH != 0
    }

    #[inline]
    pub(super) fn has_full_row(&self) -> bool {
        // Without an early exit this is a few vector instructions.
        self.rows[..HEIGHT].iter().fold(false, |any, &row| any | (row == FULL_ROW))
    }

    /// Bit y of the result says that row y was full.
    #[inline(never)]
    pub(super) fn clear_full_rows(&mut self) -> u64 {
        let bit = |(y, &row)| u64::from(row == FULL_ROW) << y;
        let full = self.rows().iter().enumerate().map(bit).sum();
        *self = Self::from_rows(self.rows().iter().copied().filter(|&row| row != FULL_ROW));
        full
    }

    #[inline]
    fn four_rows(&self, bottom: usize) -> u64 {
        let rows = &self.rows[bottom..bottom + 4];
        let row = |y: usize| u64::from(rows[y]) << (16 * y);
        row(0) | row(1) | row(2) | row(3)
    }
}

impl From<Vec<u16>> for Board {
    fn from(rows: Vec<u16>) -> Self {
        Self::from_rows(rows)
    }
}

impl From<Board> for Vec<u16> {
    fn from(board: Board) -> Self {
        board.rows().to_vec()
    }
}
