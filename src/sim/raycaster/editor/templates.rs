//! The maps that a new one can start from.

use bevy_math::IVec2;

use crate::sim::raycaster::{Cell, Grid, Map};

/// The size of a new map, which is the tutorial's.
const NEW_SIZE: IVec2 = IVec2::new(20, 15);

/// A walled room with nothing in it.
pub fn blank() -> Map {
    new_map(|at| at.min_element() == 0 || at.cmpeq(NEW_SIZE - 1).any())
}

/// The tutorial's map: every other cell is a wall, and there is none round the outside.
pub fn checkerboard() -> Map {
    new_map(|at| at.element_sum() % 2 == 0)
}

fn new_map(is_wall: impl Fn(IVec2) -> bool) -> Map {
    let mut grid = Grid::from_fn(NEW_SIZE, |at| if is_wall(at) { Cell::Wall } else { Cell::Floor });
    grid.set(NEW_SIZE / 2, Cell::StartNorth);
    Map::made("new-map.cub", &grid)
}
