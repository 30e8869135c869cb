//! The seven pieces, in their four rotations.

use serde::{Deserialize, Serialize};

use super::WIDTH;
use crate::data::Fault;

/// Room for each kind in each rotation.
pub(super) const POSES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    I,
    O,
    T,
    L,
    J,
    S,
    Z,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z];

    pub fn letter(self) -> char {
        b"IOTLJSZ"[self as usize].into()
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// Reads letters such as `TIOL`, in either case and with any spaces or commas between them.
    /// A fault names `source` as its file.
    pub fn parse_queue(source: &str, text: &str, limit: usize) -> Result<Vec<Self>, Fault> {
        let letters = text.char_indices().filter(|&(_, c)| c != ',' && !c.is_whitespace());
        let read = |(count, (offset, letter)): (usize, (usize, char))| {
            let cause = match Self::from_letter(letter) {
                Some(kind) if count < limit => return Ok(kind),
                Some(_) => format!("the queue is too long; use at most {limit} pieces"),
                None => {
                    format!("`{}` is no piece; use I, O, T, L, J, S or Z", letter.escape_debug())
                }
            };
            Err(Fault::new(source, cause).at_offset(text, offset))
        };
        letters.enumerate().map(read).collect()
    }

    /// The cells round the centre, flat side down.
    const fn cells(self) -> [(i8, i8); 4] {
        match self {
            Self::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            Self::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
            Self::J => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            Self::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            Self::Z => [(-1, 1), (0, 1), (0, 0), (1, 0)],
        }
    }

    /// How many of the rotations, counting from north, differ in outline.
    pub(super) const fn outlines(self) -> usize {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::T | Self::L | Self::J => 4,
        }
    }

    /// An index for tables of [`POSES`] entries, which needs no check.
    #[inline]
    pub(super) const fn with(self, rotation: Rotation) -> usize {
        (self as u8 * 4 + rotation as u8) as usize % POSES
    }

    #[inline]
    pub(super) fn shape(self, rotation: Rotation) -> &'static Shape {
        &SHAPES[self.with(rotation)]
    }
}

/// Where the side points that is up when a piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rotation {
    North,
    East,
    South,
    West,
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A piece at a place. It turns about `(x, y)`, which is always one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub rotation: Rotation,
    pub x: i8,
    pub y: i8,
}

impl Piece {
    /// A new piece, just above the rows that are shown.
    pub const fn appearing(kind: Kind) -> Self {
        Self { kind, rotation: Rotation::North, x: 4, y: 20 }
    }

    #[inline]
    pub const fn moved(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    #[inline]
    pub fn cells(self) -> [(i8, i8); 4] {
        self.shape().cells.map(|(dx, dy)| (self.x + dx, self.y + dy))
    }

    /// Its cells among those of the field, counted row by row from the floor: the place of its
    /// bottom left corner, and a bit for each place from there on.
    #[inline]
    pub fn stencil(self) -> (usize, u32) {
        let shape = self.shape();
        let centre = isize::from(self.y) * WIDTH as isize + isize::from(self.x);
        ((centre + isize::from(shape.corner)) as usize, shape.stencil)
    }

    /// The row of the lowest cell.
    #[inline]
    pub fn bottom(self) -> i8 {
        self.y + self.shape().bottom
    }

    /// The same four cells in the first rotation that can cover them, so that equal cells make
    /// equal pieces.
    #[inline]
    pub fn canonical(self) -> Self {
        let rotation = Rotation::ALL[self.rotation as usize & (self.kind.outlines() - 1)];
        let (own, twin) = (self.shape(), self.kind.shape(rotation));
        Self { rotation, ..self.moved(own.left - twin.left, own.bottom - twin.bottom) }
    }

    #[inline]
    pub(super) fn shape(self) -> &'static Shape {
        self.kind.shape(self.rotation)
    }
}

/// One rotation of one piece. The edges are those of its outermost cells, from its centre.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub cells: [(i8, i8); 4],
    /// Four rows of 16 bits, from the bottom left corner.
    pub bits: u64,
    pub left: i8,
    pub right: i8,
    pub bottom: i8,
    pub top: i8,
    /// See [`Piece::stencil`].
    corner: i8,
    stencil: u32,
}

static SHAPES: [Shape; POSES] = {
    let (mut shapes, mut index) = ([Shape::new(Kind::I.cells()); POSES], 0);
    while index < Kind::ALL.len() * Rotation::ALL.len() {
        let north = Shape::new(Kind::ALL[index / 4].cells());
        shapes[index] = if index % 4 == 0 { north } else { shapes[index - 1].turned() };
        index += 1;
    }
    shapes
};

impl Shape {
    const fn new(cells: [(i8, i8); 4]) -> Self {
        const fn least(values: [i8; 4]) -> i8 {
            let [a, b, c, d] = values;
            let (first, second) = (if a < b { a } else { b }, if c < d { c } else { d });
            if first < second { first } else { second }
        }
        let [(x0, y0), (x1, y1), (x2, y2), (x3, y3)] = cells;
        let (left, right) = (least([x0, x1, x2, x3]), -least([-x0, -x1, -x2, -x3]));
        let (bottom, top) = (least([y0, y1, y2, y3]), -least([-y0, -y1, -y2, -y3]));
        let (mut bits, mut stencil, mut cell) = (0, 0, 0);
        while cell < 4 {
            let (x, y) = cells[cell];
            bits |= 1 << (16 * (y - bottom) + x - left);
            stencil |= 1 << (WIDTH as i8 * (y - bottom) + x - left);
            cell += 1;
        }
        Self { cells, bits, left, right, bottom, top, corner: WIDTH as i8 * bottom + left, stencil }
    }

    /// A quarter turn clockwise.
    const fn turned(self) -> Self {
        let [(x0, y0), (x1, y1), (x2, y2), (x3, y3)] = self.cells;
        Self::new([(y0, -x0), (y1, -x1), (y2, -x2), (y3, -x3)])
    }
}
