//! Mazes from a seed: carved by a random depth-first walk, then furnished.

use bevy_math::IVec2;
use rand::RngExt;

use super::{Cell, Compass, Grid, cells_in, tuning};
use crate::sim::PlayRng;

/// Rooms lie at odd coordinates, with a cell of wall or passage between them.
const START: IVec2 = IVec2::ONE;
/// Cells from the start within which no enemy is placed.
const SAFE_DISTANCE: i32 = 6;

/// An empty maze of `rooms` by `rooms`, with one way between any two. The start is in its
/// north-west corner, facing a passage, and the exit is in the room farthest from there.
pub fn carve(rooms: u32, rng: &mut PlayRng) -> Grid {
    let mut grid = Grid::from_fn(IVec2::splat(2 * rooms.clamp(2, 2047) as i32 + 1), |_| Cell::Wall);
    grid.set(START, Cell::Floor);
    let (mut trail, mut farthest) = (vec![START], (0, START));
    while let Some(&room) = trail.last() {
        let (mut ways, mut count) = ([IVec2::ZERO; 4], 0);
        for way in Compass::ALL.map(Compass::step) {
            ways[count as usize] = way;
            count += u32::from(grid.get(room + 2 * way) == Cell::Wall);
        }
        if count == 0 {
            trail.pop();
            continue;
        }
        let way = ways[rng.random_range(0..count) as usize];
        grid.set(room + way, Cell::Floor);
        grid.set(room + 2 * way, Cell::Floor);
        trail.push(room + 2 * way);
        if trail.len() > farthest.0 {
            farthest = (trail.len(), room + 2 * way);
        }
    }
    let is_open_east = grid.get(START + IVec2::X) == Cell::Floor;
    grid.set(START, if is_open_east { Cell::StartEast } else { Cell::StartSouth });
    grid.set(farthest.1, Cell::Exit);
    grid
}

/// A maze to play in, with loops, doors, enemies and a reward in each dead end.
pub fn furnished(stage: u32, tuning: &tuning::Maze, rng: &mut PlayRng) -> Grid {
    let mut grid = carve(tuning.rooms + stage * tuning.growth, rng);
    let inner = grid.area().inflate(-1);
    let is_room = |at: &IVec2| at % 2 == IVec2::ONE;
    for at in cells_in(inner).filter(|at| (at.x + at.y) % 2 == 1) {
        let cell = match (grid.get(at), rng.random::<f32>()) {
            (Cell::Wall, luck) if luck < tuning.loops => Cell::Door,
            (Cell::Wall, luck) if luck > 0.85 => Cell::Panel,
            (cell, _) => cell,
        };
        grid.set(at, cell);
    }
    for at in cells_in(inner).filter(is_room) {
        let walls = Compass::ALL.iter().filter(|side| grid.get(at + side.step()).is_wall()).count();
        let is_far = (at - START).element_sum() > SAFE_DISTANCE;
        let has_enemy = is_far && rng.random::<f32>() < tuning.enemies;
        let is_rare = rng.random_ratio(1, 3);
        let cell = match grid.get(at) {
            Cell::Floor if walls == 3 && is_rare => Cell::Health,
            Cell::Floor if walls == 3 => Cell::Gem,
            Cell::Floor if has_enemy && is_rare => Cell::Sentry,
            Cell::Floor if has_enemy => Cell::Crawler,
            cell => cell,
        };
        grid.set(at, cell);
    }
    grid
}
