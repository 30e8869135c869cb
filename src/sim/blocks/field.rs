//! The board together with what filled each cell, and its form as text.

use std::{fmt, path::Path};

use serde::{Deserialize, Serialize};

use super::{Board, HEIGHT, Kind, Piece, WIDTH};
use crate::data::Fault;

/// One byte, so that a field can be handed to an agent as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Cell {
    Empty,
    I,
    O,
    T,
    L,
    J,
    S,
    Z,
    Garbage,
}

impl From<Kind> for Cell {
    #[inline]
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::I => Self::I,
            Kind::O => Self::O,
            Kind::T => Self::T,
            Kind::L => Self::L,
            Kind::J => Self::J,
            Kind::S => Self::S,
            Kind::Z => Self::Z,
        }
    }
}

impl Cell {
    fn letter(self) -> char {
        b".IOTLJSZ#"[self as usize].into()
    }

    fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            '.' | '_' => Some(Self::Empty),
            '#' | 'X' | 'G' => Some(Self::Garbage),
            _ => Kind::from_letter(letter).map(Self::from),
        }
    }
}

type Row = [Cell; WIDTH];
const EMPTY_ROW: Row = [Cell::Empty; WIDTH];

/// Prints as rows of letters, from the highest filled one down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Row>", into = "Vec<Row>")]
pub struct Field {
    board: Board,
    cells: [Row; HEIGHT],
}

impl Default for Field {
    fn default() -> Self {
        Self { board: Board::EMPTY, cells: [EMPTY_ROW; HEIGHT] }
    }
}

impl Field {
    /// Reads rows of text, top first. Blank lines, and space round a row, do not count.
    pub fn parse(file: &Path, text: &str) -> Result<Self, Fault> {
        let mut rows = Vec::new();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let indent = line.chars().take_while(|c| c.is_whitespace()).count();
            let row = match rows.len() {
                HEIGHT => Err((0, format!("the board is too high; use at most {HEIGHT} rows"))),
                _ => parse_row(line.trim()),
            };
            rows.push(
                row.map_err(|(x, cause)| Fault::new(file, cause).at(index + 1, indent + x + 1))?,
            );
        }
        rows.reverse();
        Ok(rows.into())
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// All the rows, from the floor up.
    #[inline]
    pub fn cells(&self) -> &[[Cell; WIDTH]; HEIGHT] {
        &self.cells
    }

    /// Does nothing outside the field.
    pub fn paint(&mut self, x: usize, y: usize, cell: Cell) {
        if x < WIDTH && y < HEIGHT {
            self.cells[y][x] = cell;
            self.board = Board::from_rows(self.cells.iter().map(bits));
        }
    }

    /// Locks a piece that fits. Bit y of the result says that row y was cleared.
    #[inline]
    pub(super) fn lock(&mut self, piece: Piece) -> u64 {
        let ((corner, mut stencil), cell) = (piece.stencil(), piece.kind.into());
        for _ in 0..4 {
            self.cells.as_flattened_mut()[corner + stencil.trailing_zeros() as usize] = cell;
            stencil &= stencil - 1;
        }
        // Not only the piece's rows: a painted or loaded one may be full too.
        if self.board.has_full_row() | self.board.fill(piece) { self.clear_full_rows() } else { 0 }
    }

    fn clear_full_rows(&mut self) -> u64 {
        let cleared = self.board.clear_full_rows();
        let mut left = cleared;
        while let Some(y) = left.checked_ilog2() {
            self.cells.copy_within(y as usize + 1.., y as usize);
            self.cells[HEIGHT - 1] = EMPTY_ROW;
            left ^= 1 << y;
        }
        cleared
    }

    /// Pushes a row of garbage in from below, and says whether the stack had room to rise.
    pub(super) fn raise(&mut self, hole: usize) -> bool {
        let had_room = self.board.height() < HEIGHT;
        self.cells.copy_within(..HEIGHT - 1, 1);
        self.cells[0] = [Cell::Garbage; WIDTH];
        self.paint(hole, 0, Cell::Empty);
        had_room
    }
}

fn bits(row: &Row) -> u16 {
    row.iter().enumerate().map(|(x, &cell)| u16::from(cell != Cell::Empty) << x).sum()
}

/// A fault comes with its column.
fn parse_row(text: &str) -> Result<Row, (usize, String)> {
    let read = |(x, letter): (usize, char)| {
        let remedy = "use . for empty, # for garbage or a piece's letter";
        Cell::from_letter(letter)
            .ok_or_else(|| (x, format!("`{}` is no cell; {remedy}", letter.escape_debug())))
    };
    let cells: Vec<Cell> = text.chars().enumerate().map(read).collect::<Result<_, _>>()?;
    let count = cells.len();
    let wrong_length = |_| (count.min(WIDTH), format!("the row has {count} cells; use {WIDTH}"));
    cells.try_into().map_err(wrong_length)
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = self.cells[..self.board.height()].iter().rev();
        rows.try_for_each(|row| writeln!(f, "{}", String::from_iter(row.map(Cell::letter))))
    }
}

/// From the floor up.
impl From<Vec<Row>> for Field {
    fn from(rows: Vec<Row>) -> Self {
        let cells = std::array::from_fn(|y| rows.get(y).copied().unwrap_or(EMPTY_ROW));
        Self { board: Board::from_rows(rows.iter().map(bits)), cells }
    }
}

impl From<Field> for Vec<Row> {
    fn from(field: Field) -> Self {
        field.cells[..field.board.height()].to_vec()
    }
}
