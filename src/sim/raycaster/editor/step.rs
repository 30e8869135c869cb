//! One action on a grid, in a form that can be taken back.

use std::sync::Arc;

use bevy_math::{IRect, IVec2};

use super::shapes::outside;
use crate::sim::raycaster::{Cell, Grid, streak::Streak};

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// First the grid becomes this part of itself, which may reach beyond its edges.
    pub frame: IRect,
    /// Then these are set, from the last to the first.
    streaks: Vec<Streak>,
}

impl Step {
    pub fn new(frame: IRect, streaks: impl Iterator<Item = Streak>) -> Self {
        let mut step = Self { frame, streaks: Vec::new() };
        streaks.for_each(|streak| step.push(streak));
        step
    }

    /// How many cells it sets.
    pub fn count(&self) -> usize {
        self.streaks.iter().map(|streak| streak.length as usize).sum()
    }

    /// In the order in which they are set.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.streaks.iter().rev().flat_map(|streak| streak.places().map(|at| (at, streak.cell)))
    }

    /// Takes in a step of the same frame, to be done before this one.
    pub fn join(&mut self, first: Self) {
        self.streaks.extend(first.streaks);
    }

    /// Returns the step that takes this one back.
    pub fn apply(&self, grid: &mut Arc<Grid>) -> Self {
        let (area, corner) = (grid.area(), self.frame.min);
        let cut_off = outside(area, self.frame).map(|at| Streak::one(at, grid.get(at)));
        let mut back = Self::new(IRect { min: -corner, max: area.max - corner }, cut_off);
        if self.frame != area {
            *grid = Arc::new(Grid::from_fn(self.frame.size(), |at| grid.get_or_void(at + corner)));
        }
        let grid = Arc::make_mut(grid);
        for &streak in self.streaks.iter().rev() {
            grid.lay(streak, |old| back.push(Streak { start: old.start + corner, ..old }));
        }
        back
    }

    fn push(&mut self, next: Streak) {
        match self.streaks.last_mut() {
            Some(last)
                if last.cell == next.cell && last.start + IVec2::X * last.length == next.start =>
            {
                last.length += next.length;
            }
            _ => self.streaks.push(next),
        }
    }
}
