//! Cells of one kind, side by side, so that a large change takes little time and little room.

use std::ops::Range;

use bevy_math::IVec2;

use super::Cell;

#[derive(Clone, Copy, Debug)]
pub struct Streak {
    /// The westernmost.
    pub start: IVec2,
    pub length: i32,
    pub cell: Cell,
}

impl Streak {
    pub fn one(at: IVec2, cell: Cell) -> Self {
        Self { start: at, length: 1, cell }
    }

    /// Those that a part of a row is made of.
    #[inline]
    pub fn all_in(mut next: IVec2, cells: &[Cell]) -> impl Iterator<Item = Self> {
        cells.chunk_by(PartialEq::eq).map(move |alike| {
            let streak = Self { start: next, length: alike.len() as i32, cell: alike[0] };
            next.x += streak.length;
            streak
        })
    }

    fn columns(self) -> Range<i32> {
        self.start.x..self.start.x.saturating_add(self.length)
    }

    pub fn places(self) -> impl Iterator<Item = IVec2> {
        self.columns().map(move |x| self.start.with_x(x))
    }

    /// The part that lies in these columns. It may have no length.
    pub fn within(self, columns: Range<i32>) -> Self {
        let first = self.start.x.max(columns.start);
        let length = self.columns().end.min(columns.end).saturating_sub(first).max(0);
        Self { start: self.start.with_x(first), length, ..self }
    }

    /// What is left on either side of a gap.
    pub fn around(self, gap: Range<i32>) -> impl Iterator<Item = Self> {
        let sides = [i32::MIN..gap.start, gap.end..i32::MAX].map(|side| self.within(side));
        sides.into_iter().filter(|side| side.length > 0)
    }
}
