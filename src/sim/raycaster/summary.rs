//! What each square block of a grid holds, so that rays and searches can skip the empty ones.

use bevy_math::{IRect, IVec2};

use super::{Cell, cells_in, grid::index_in};

/// `SIDE` is in cells, and is a power of two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary<const SIDE: i32> {
    /// In blocks.
    size: IVec2,
    blocks: Vec<Counts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    obstacles: i32,
    props: i32,
}

impl<const SIDE: i32> Summary<SIDE> {
    /// For a grid of so many cells, all of them floor.
    pub fn new(cells: IVec2) -> Self {
        let size = (cells + SIDE - 1) / SIDE;
        Self { size, blocks: vec![Counts::default(); size.element_product() as usize] }
    }

    /// Counts a change to `length` cells, from `at` eastwards.
    #[inline]
    pub fn note(&mut self, mut at: IVec2, length: i32, old: Cell, new: Cell) {
        let obstacles = i32::from(new.is_obstacle()) - i32::from(old.is_obstacle());
        let props = i32::from(new.is_prop()) - i32::from(old.is_prop());
        let end = at.x + length;
        while let Some(index) = self.index(at).filter(|_| at.x < end) {
            let within = (SIDE - at.x % SIDE).min(end - at.x);
            self.blocks[index].obstacles += within * obstacles;
            self.blocks[index].props += within * props;
            at.x += within;
        }
    }

    /// `SIDE`, if the block that holds the cell has no wall and no door.
    #[inline]
    pub fn clearing_around(&self, at: IVec2) -> Option<i32> {
        self.index(at).is_none_or(|index| self.blocks[index].obstacles == 0).then_some(SIDE)
    }

    /// The parts of an area, in cells, that lie in blocks with props.
    pub fn with_props_in(&self, area: IRect) -> impl Iterator<Item = IRect> {
        cells_in(IRect { min: area.min / SIDE, max: (area.max + SIDE - 1) / SIDE })
            .map(|block| block * SIDE)
            .filter(|&corner| self.index(corner).is_some_and(|index| self.blocks[index].props > 0))
            .map(move |corner| IRect { min: corner, max: corner + SIDE }.intersect(area))
    }

    /// Of the block that holds a cell.
    #[inline]
    fn index(&self, at: IVec2) -> Option<usize> {
        index_in(self.size, at >> SIDE.ilog2())
    }
}
