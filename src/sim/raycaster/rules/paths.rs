//! How enemies find their way round corners: the steps to the player from each cell nearby.

use std::collections::VecDeque;

use bevy_math::IVec2;

use crate::sim::raycaster::{Cell, Compass, Grid};

/// Cells from the player, along either axis, beyond which nothing gives chase.
const REACH: i32 = 24;
const SIDE: i32 = 2 * REACH + 1;

/// It follows from the grid and the player's cell alone, so a snapshot need not hold it.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    goal: IVec2,
    grid_hash: u64,
    steps: Vec<Option<u16>>,
    frontier: VecDeque<(IVec2, u16)>,
}

impl Paths {
    /// Searches breadth first from the goal, if it or the grid has changed.
    pub fn update(&mut self, goal: IVec2, grid: &Grid) {
        if (goal, grid.hash()) == (self.goal, self.grid_hash) {
            return;
        }
        (self.goal, self.grid_hash) = (goal, grid.hash());
        self.steps.clear();
        self.steps.resize((SIDE * SIDE) as usize, None);
        self.frontier.push_back((goal, 0));
        while let Some((at, steps)) = self.frontier.pop_front() {
            let cell = grid.get(at);
            let is_open = !cell.is_wall() && cell != Cell::LockedDoor;
            if let Some(index) = self.index(at).filter(|&it| is_open && self.steps[it].is_none()) {
                self.steps[index] = Some(steps);
                self.frontier.extend(Compass::ALL.map(|side| (at + side.step(), steps + 1)));
            }
        }
    }

    /// The steps to the goal, if it is in reach.
    pub(super) fn steps_from(&self, at: IVec2) -> Option<u32> {
        self.steps.get(self.index(at)?).copied().flatten().map(u32::from)
    }

    /// The neighbour that is a step nearer to the goal.
    pub(super) fn next_from(&self, at: IVec2) -> Option<IVec2> {
        let nearer = self.steps_from(at)?.checked_sub(1);
        let mut neighbours = Compass::ALL.iter().map(|side| at + side.step());
        neighbours.find(|&next| nearer.is_some() && self.steps_from(next) == nearer)
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let offset = at - self.goal;
        let index = || ((offset.y + REACH) * SIDE + offset.x + REACH) as usize;
        (offset.abs().max_element() <= REACH).then(index)
    }
}
