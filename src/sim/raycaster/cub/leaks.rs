//! Finds the gaps in a map's outer wall, by flood fill.

use bevy_math::IVec2;

use crate::sim::raycaster::{Cell, Compass, Grid};

/// How a cell that can be walked on meets the void.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leak {
    /// The player can walk here, and so out of the map. Only this kind is beyond dispute.
    Open,
    /// The void beside it is walled in.
    Pocket,
    /// The player cannot get here.
    Unreachable,
    /// It only touches the void at a corner.
    Corner,
}

/// Every leaking cell, row by row.
pub fn leaks(grid: &Grid) -> Vec<(IVec2, Leak)> {
    let is_void = |at| grid.get_or_void(at) == Cell::Void;
    let sides = |at: IVec2| Compass::ALL.map(|side| at + side.step());
    let exposed = exposed(grid);
    if exposed.is_empty() {
        return Vec::new();
    }

    // With no start to go by, any leak may turn out to be reachable.
    let starts: Vec<_> = grid.find(|cell| cell.start().is_some()).map(|(at, _)| at).collect();
    let starts = if starts.is_empty() { exposed.clone() } else { starts };
    let reached = grid.flood(starts, |at| !grid.get(at).is_wall());
    let is_in = |region: &[bool], at| grid.index(at).is_none_or(|index| region[index]);
    let last = grid.size() - 1;
    let rim = (0..=last.x).flat_map(|x| [IVec2::new(x, 0), IVec2::new(x, last.y)]);
    let rim = rim.chain((0..=last.y).flat_map(|y| [IVec2::new(0, y), IVec2::new(last.x, y)]));
    let outside =
        grid.flood(rim, |at| is_void(at) || !grid.get(at).is_wall() && !is_in(&reached, at));

    let judge = |at| match () {
        _ if !sides(at).into_iter().any(is_void) => Leak::Corner,
        _ if !is_in(&reached, at) => Leak::Unreachable,
        _ if sides(at).into_iter().any(|side| is_in(&outside, side)) => Leak::Open,
        _ => Leak::Pocket,
    };
    exposed.into_iter().map(|at| (at, judge(at))).collect()
}

/// The cells that can be walked on and that touch the void, by a side or a corner.
fn exposed(grid: &Grid) -> Vec<IVec2> {
    let mut exposed = Vec::new();
    for y in 0..grid.size().y {
        // The three columns round a cell slide along with it.
        let has_void = |x| (y - 1..y + 2).any(|y| grid.get_or_void(IVec2::new(x, y)) == Cell::Void);
        let (mut left, mut middle) = (true, has_void(0));
        for x in 0..grid.size().x {
            let (at, right) = (IVec2::new(x, y), has_void(x + 1));
            if (left || middle || right) && !grid.get(at).is_wall() {
                exposed.push(at);
            }
            (left, middle) = (middle, right);
        }
    }
    exposed
}
