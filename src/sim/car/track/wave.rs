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
const UNREACHED: u32 = u32::MAX;

/// The road, before a wave has crossed it.
pub fn calm(road: &Spans) -> Grid<u32> {
    let mut distances = Grid::zeroed(road.size);
    road.pixels().for_each(|pixel| distances[pixel] = UNREACHED);
    distances
}

/// Fills in the distances from `sources`, nearest first, for as long as `visit` says to go on.
pub fn spread(
    distances: &mut Grid<u32>,
    sources: impl IntoIterator<Item = IVec2>,
    mut visit: impl FnMut(&Grid<u32>, IVec2) -> bool,
) {
    let mut buckets: [Vec<IVec2>; BUCKETS] = Default::default();
    for pixel in sources {
        reach(distances, &mut buckets, pixel, SOURCE);
    }
    let mut distance = SOURCE;
    while buckets.iter().any(|bucket| !bucket.is_empty()) {
        while let Some(pixel) = buckets[distance as usize % BUCKETS].pop() {
            if distances[pixel] != distance {
                continue;
            }
            if !visit(distances, pixel) {
                return;
            }
            let open = SIDES.map(|side| distances[pixel + side] != BLOCKED);
            for (index, side) in SIDES.into_iter().enumerate() {
                reach(distances, &mut buckets, pixel + side, distance + PIXEL);
                if open[index] && open[(index + 1) % 4] {
                    reach(distances, &mut buckets, pixel + side + side.perp(), distance + DIAGONAL);
                }
            }
        }
        distance += 1;
    }
}

#[inline]
fn reach(
    distances: &mut Grid<u32>,
    buckets: &mut [Vec<IVec2>; BUCKETS],
    pixel: IVec2,
    distance: u32,
) {
    if distance < distances[pixel] {
        distances[pixel] = distance;
        buckets[distance as usize % BUCKETS].push(pixel);
    }
}
