//! A rectangle of cells, which keeps its hash and its summaries up to date.

use bevy_math::{IRect, IVec2, Vec2};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Cell, Compass, streak::Streak, summary::Summary};

/// The most cells along either side of a map.
pub const SIDE_LIMIT: i32 = 4096;

/// Everything outside the grid is floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Grid {
    size: IVec2,
    cells: Vec<Cell>,
    digest: Digest,
}

/// What follows from the cells.
#[derive(Clone, Debug, Default, PartialEq)]
struct Digest {
    fine: Summary<16>,
    coarse: Summary<256>,
    /// The sum of a number for each cell, so that changing one cell costs one addition.
    sum: u64,
}

impl Digest {
    /// Counts the change of the `old` cells to `new`, in a grid of this width.
    #[inline]
    fn note(&mut self, old: Streak, new: Cell, width: i32) {
        let first = (old.start.y * width + old.start.x) as u64;
        let sum = |cell: Cell| {
            let number = |index: u64| xxh3_64(&(index << 8 | cell as u64).to_le_bytes());
            let length = if cell == Cell::Floor { 0 } else { old.length as u64 };
            (first..first + length).map(number).fold(0, u64::wrapping_add)
        };
        self.sum = self.sum.wrapping_add(sum(new)).wrapping_sub(sum(old.cell));
        self.fine.note(old.start, old.length, old.cell, new);
        self.coarse.note(old.start, old.length, old.cell, new);
    }
}

/// The cell that holds a point.
#[inline]
pub fn cell_at(point: Vec2) -> IVec2 {
    // Plain x86-64 has no instruction for `floor`.
    let towards_zero = point.as_ivec2();
    towards_zero - IVec2::from(point.cmplt(towards_zero.as_vec2()))
}

#[inline]
pub fn centre_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The cells from `area.min` up to but not including `area.max`, row by row.
pub fn cells_in(area: IRect) -> impl Iterator<Item = IVec2> {
    let row = move |y| (area.min.x..area.max.x).map(move |x| IVec2::new(x, y));
    (area.min.y..area.max.y).flat_map(row)
}

/// A place in row-by-row order, if it is inside a rectangle of this size.
#[inline]
pub(super) fn index_in(size: IVec2, at: IVec2) -> Option<usize> {
    let (x, y, width) = (at.x as usize, at.y as usize, size.x as usize);
    (x < width && y < size.y as usize).then(|| y * width + x)
}

impl Grid {
    /// A grid of at most [`SIDE_LIMIT`] cells a side, filled row by row.
    pub fn from_fn(size: IVec2, mut cell: impl FnMut(IVec2) -> Cell) -> Self {
        let size = size.clamp(IVec2::ZERO, IVec2::splat(SIDE_LIMIT));
        let mut cells = Vec::with_capacity(size.element_product() as usize);
        (0..size.y).for_each(|y| cells.extend((0..size.x).map(|x| cell(IVec2::new(x, y)))));
        let mut digest = Digest { fine: Summary::new(size), coarse: Summary::new(size), sum: 0 };
        for (y, row) in (0..).zip(cells.chunks(size.x.max(1) as usize)) {
            for streak in Streak::all_in(IVec2::new(0, y), row) {
                digest.note(Streak { cell: Cell::Floor, ..streak }, streak.cell, size.x);
            }
        }
        Self { size, cells, digest }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// All the cells, for [`cells_in`].
    pub fn area(&self) -> IRect {
        IRect { min: IVec2::ZERO, max: self.size }
    }

    /// The same for equal grids, however they came about.
    pub fn hash(&self) -> u64 {
        xxh3_64(bytemuck::bytes_of(
            &[self.digest.sum, self.size.x as u64, self.size.y as u64].map(u64::to_le),
        ))
    }

    /// The cell's place in row-by-row order, if it is inside.
    #[inline]
    pub fn index(&self, at: IVec2) -> Option<usize> {
        index_in(self.size, at)
    }

    #[inline]
    pub fn contains(&self, at: IVec2) -> bool {
        self.index(at).is_some()
    }

    /// Floor outside the grid.
    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        self.index(at).map_or(Cell::Floor, |index| self.cells[index])
    }

    /// As a file sees it, where everything outside the grid is void.
    #[inline]
    pub(super) fn get_or_void(&self, at: IVec2) -> Cell {
        self.index(at).map_or(Cell::Void, |index| self.cells[index])
    }

    /// Does nothing outside the grid.
    #[inline]
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        self.lay(Streak::one(at, cell), drop);
    }

    /// Sets those of the streak's cells that are in the grid, and hands over what they were.
    pub(super) fn lay(&mut self, new: Streak, mut replaced: impl FnMut(Streak)) {
        let new = new.within(0..self.size.x);
        let Some(first) = self.index(new.start).filter(|_| new.length > 0) else { return };
        let cells = &mut self.cells[first..][..new.length as usize];
        for old in Streak::all_in(new.start, cells) {
            self.digest.note(old, new.cell, self.size.x);
            replaced(old);
        }
        cells.fill(new.cell);
    }

    /// Row by row.
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells that `wanted` accepts, row by row.
    pub fn find(&self, wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = (IVec2, Cell)> {
        let place = |index| IVec2::new(index % self.size.x, index / self.size.x);
        let found = self.cells.iter().enumerate().filter(move |(_, cell)| wanted(**cell));
        found.map(move |(index, &cell)| (place(index as i32), cell))
    }

    /// This grid cut or extended on its east and south sides. What is added is void.
    pub fn resized(&self, size: IVec2) -> Self {
        Self::from_fn(size, |at| self.get_or_void(at))
    }

    /// Marks, by [`index`](Self::index), the cells joined side to side to the `seeds` by `open` ones.
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item = IVec2>,
        open: impl Fn(IVec2) -> bool,
    ) -> Vec<bool> {
        let mut marked = vec![false; self.cells.len()];
        let mut mark = |&at: &IVec2| {
            let index = self.index(at).filter(|&index| !marked[index] && open(at));
            index.map(|index| marked[index] = true).is_some()
        };
        let mut frontier: Vec<IVec2> = seeds.into_iter().filter(&mut mark).collect();
        while let Some(at) = frontier.pop() {
            frontier.extend(Compass::ALL.iter().map(|side| at + side.step()).filter(&mut mark));
        }
        marked
    }

    /// The side of the largest block round the cell that is known to have no wall and no door.
    #[inline]
    pub(super) fn clearing_around(&self, at: IVec2) -> Option<i32> {
        let Digest { fine, coarse, .. } = &self.digest;
        fine.clearing_around(at).map(|side| coarse.clearing_around(at).unwrap_or(side))
    }

    /// The props in an area, found without looking into blocks that have none.
    pub(super) fn props_in(&self, area: IRect) -> impl Iterator<Item = (IVec2, Cell)> {
        let blocks = self.digest.coarse.with_props_in(area.intersect(self.area()));
        let cells =
            blocks.flat_map(|block| self.digest.fine.with_props_in(block)).flat_map(cells_in);
        cells.map(|at| (at, self.get(at))).filter(|(_, cell)| cell.is_prop())
    }
}

/// A grid as it is saved: a string of letters for each row.
#[derive(Serialize, Deserialize)]
struct Stored(Vec<String>);

impl From<Grid> for Stored {
    fn from(grid: Grid) -> Self {
        let rows = grid.cells.chunks(grid.size.x.max(1) as usize);
        Self(rows.map(|row| row.iter().map(|cell| cell.letter()).collect()).collect())
    }
}

impl TryFrom<Stored> for Grid {
    type Error = &'static str;

    fn try_from(Stored(rows): Stored) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        if width.max(rows.len()) > SIDE_LIMIT as usize || rows.iter().any(|it| it.len() != width) {
            return Err("a grid is ragged or too large");
        }
        let letter = |at: IVec2| char::from(rows[at.y as usize].as_bytes()[at.x as usize]);
        let size = IVec2::new(width as i32, rows.len() as i32);
        Ok(Self::from_fn(size, |at| Cell::from_letter(letter(at))))
    }
}
