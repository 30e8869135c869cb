//! One action on a grid, in a form that can be taken back.

use std::sync::Arc;

use bevy_math::{IRect, IVec2};

use super::shapes::outside;
use crate::sim::raycaster::{Cell, Grid};

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// First the grid becomes this part of itself, which may reach beyond its edges.
    pub frame: IRect,
    /// Then these are set, from the last to the first.
    streaks: Vec<Streak>,
}

/// Cells of one kind, side by side, so that the history of a large fill is small.
#[derive(Clone, Copy, Debug)]
struct Streak {
    start: IVec2,
    length: i32,
    cell: Cell,
}

impl Step {
    pub fn new(frame: IRect, cells: impl Iterator<Item = (IVec2, Cell)>) -> Self {
        let mut step = Self { frame, streaks: Vec::new() };
        cells.for_each(|(at, cell)| step.push(at, cell));
        step
    }

    /// How many cells it sets.
    pub fn count(&self) -> usize {
        self.streaks.iter().map(|streak| streak.length as usize).sum()
    }

    /// In the order in which they are set.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.streaks.iter().rev().flat_map(|&Streak { start, length, cell }| {
            (start.x..start.x + length).map(move |x| (start.with_x(x), cell))
        })
    }

    /// Takes in a step of the same frame, to be done before this one.
    pub fn join(&mut self, first: Self) {
        self.streaks.extend(first.streaks);
    }

    /// Returns the step that takes this one back.
    pub fn apply(&self, grid: &mut Arc<Grid>) -> Self {
        let (area, corner) = (grid.area(), self.frame.min);
        let cut_off = outside(area, self.frame).map(|at| (at, grid.get(at)));
        let mut back = Self::new(IRect { min: -corner, max: area.max - corner }, cut_off);
        if self.frame != area {
            *grid = Arc::new(Grid::from_fn(self.frame.size(), |at| grid.get_or_void(at + corner)));
        }
        let grid = Arc::make_mut(grid);
        self.cells().for_each(|(at, cell)| {
            back.push(at + corner, grid.get(at));
            grid.set(at, cell);
        });
        back
    }

    #[inline]
    fn push(&mut self, at: IVec2, cell: Cell) {
        match self.streaks.last_mut() {
            Some(last) if last.cell == cell && last.start + IVec2::X * last.length == at => {
                last.length += 1;
            }
            _ => self.streaks.push(Streak { start: at, length: 1, cell }),
        }
    }
}
