//! Distance along the road from a set of pixels: Dijkstra's algorithm, with Dial's buckets.

use bevy_math::IVec2;

use super::grid::{Grid, SIDES};
use crate::sim::car::drawing::Spans;

/// The cost of a step along a row or column. With 7 for a diagonal, it is within 1% of 1 to √2.
pub const PIXEL: u32 = 5;
const DIAGONAL: u32 = 7;
const BUCKETS: usize = DIAGONAL as usize + 1;

pub const BLOCKED: u32 = 0;
/// The distance of the pixels that the wave starts from.
pub const SOURCE: u32 = 1;
pub const UNREACHED: u32 = u32::MAX;

/// The road, before a wave has crossed it.
pub fn calm(road: &Spans) -> Grid<u32> {
    let mut distances = Grid::zeroed(road.size);
    distances.update(road, |_, _| UNREACHED);
    distances
}

/// Fills in the distances from `sources`, nearest first, for as long as `visit` says to go on.
pub fn spread(
    distances: &mut Grid<u32>,
    sources: impl IntoIterator<Item = IVec2>,
    mut visit: impl FnMut(&Grid<u32>, IVec2) -> bool,
) {
    let mut front = Front::default();
    for pixel in sources {
        front.reach(&mut distances[pixel], pixel, SOURCE);
    }
    let mut distance = SOURCE;
    while front.0.iter().any(|bucket| !bucket.is_empty()) {
        while let Some(pixel) = front.0[distance as usize % BUCKETS].pop() {
            let place = distances.place(pixel.x, pixel.y);
            if distances.cells[place as usize] != distance {
                continue;
            }
            if !visit(distances, pixel) {
                return;
            }
            let (steps, cells) = (distances.steps_from(place), &mut distances.cells[..]);
            for side in 0..4 {
                let next = (side + 1) % 4;
                let (beside, round) = (place + steps[side], place + steps[next]);
                let neighbour = pixel + SIDES[side];
                front.reach(&mut cells[beside as usize], neighbour, distance + PIXEL);
                if cells[beside as usize] != BLOCKED && cells[round as usize] != BLOCKED {
                    let corner = &mut cells[(beside + steps[next]) as usize];
                    front.reach(corner, neighbour + SIDES[next], distance + DIAGONAL);
                }
            }
        }
        distance += 1;
    }
}

/// The pixels that the wave has yet to leave, by the remainder of their distance.
#[derive(Default)]
struct Front([Vec<IVec2>; BUCKETS]);

impl Front {
    #[inline(always)]
    fn reach(&mut self, known: &mut u32, pixel: IVec2, distance: u32) {
        if distance < *known {
            *known = distance;
            self.0[distance as usize % BUCKETS].push(pixel);
        }
    }
}
