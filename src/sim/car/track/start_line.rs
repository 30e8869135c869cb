//! A loop's start line: from the infield, through the start, to the outer wall.

use std::cmp::Reverse;

use bevy_math::IVec2;

use super::{
    grid::{Grid, SIDES, pixel_at},
    wave,
};
use crate::sim::car::{Pose, drawing::Spans};

/// The region of wall that holds the picture's border.
const OUTSIDE: usize = 0;
/// A line of more road widths than this does not go across the road.
const LONGEST_LINE: f32 = 4.0;
const ISLANDS_TRIED: usize = 4;

/// The line's pixels, each beside the last, from the left of the road to its right.
/// None if the road is not a loop.
pub(super) fn find(road: &Spans, road_width: f32, start: Pose) -> Option<Vec<IVec2>> {
    let walls = road.inverse();
    let regions = walls.regions(true);
    let areas = walls.areas_of(&regions);
    let is_large = |&island: &usize| areas[island] as f32 > road_width * road_width / 4.0;
    let mut islands: Vec<usize> = (OUTSIDE + 1..areas.len()).filter(is_large).collect();
    islands.sort_by_key(|&island| Reverse(areas[island]));

    // From the small lobe of a figure of eight, a line to the largest would run down the road.
    let region_at = |pixel| walls.find(pixel).map(|span| regions[span]);
    let line_to = |&infield: &usize| line_to(infield, road, region_at, start);
    let crosses_road = |line: &Vec<IVec2>| line.len() as f32 <= LONGEST_LINE * road_width;
    let mut lines = islands.iter().take(ISLANDS_TRIED).filter_map(line_to);
    let first = lines.next()?;
    Some(if crosses_road(&first) { first } else { lines.find(crosses_road).unwrap_or(first) })
}

fn line_to(
    infield: usize,
    road: &Spans,
    region_at: impl Fn(IVec2) -> Option<usize>,
    start: Pose,
) -> Option<Vec<IVec2>> {
    let origin = pixel_at(start.position);
    let mut distances = wave::calm(road);
    let mut shores = [Shore::new(infield), Shore::new(OUTSIDE)];
    wave::spread(&mut distances, [origin], |distances, pixel| {
        for side in SIDES.into_iter().filter(|&side| distances[pixel + side] == wave::BLOCKED) {
            let region = region_at(pixel + side);
            for shore in shores.iter_mut().filter(|shore| Some(shore.region) == region) {
                shore.consider(pixel, distances[pixel], origin);
            }
        }
        shores.iter().any(|shore| distances[pixel] <= shore.limit)
    });

    let (inner, outer) = (shores[0].nearest?, shores[1].nearest?);
    let (mut line, mut rest) =
        (way_back(&distances, inner, origin), way_back(&distances, outer, origin));
    // From a start in a side road, both ways lead out together. The line is where they part.
    while let Some(fork) = line.iter().position(|pixel| Some(pixel) == rest.last()) {
        line.truncate(fork + 1);
        rest.pop();
    }
    line.extend(rest.into_iter().rev());
    if (outer - inner).as_vec2().dot(start.direction.perp()) < 0.0 {
        line.reverse();
    }
    Some(line)
}

/// The search for the road pixel that touches one region of wall nearest to the start.
struct Shore {
    region: usize,
    nearest: Option<IVec2>,
    /// No pixel that the wave reaches later than this can be nearer.
    limit: u32,
}

impl Shore {
    fn new(region: usize) -> Self {
        Self { region, nearest: None, limit: u32::MAX }
    }

    /// The wave is up to 8% slow between its eight directions, so a straight line decides.
    fn consider(&mut self, pixel: IVec2, distance: u32, origin: IVec2) {
        let gap = |pixel: IVec2| pixel.distance_squared(origin);
        self.limit = self.limit.min(distance + distance / 10);
        if distance <= self.limit && self.nearest.is_none_or(|it| gap(pixel) < gap(it)) {
            self.nearest = Some(pixel);
        }
    }
}

/// The pixels from `end` down the wave to its `origin`, as straight as the walls allow.
fn way_back(distances: &Grid<u32>, end: IVec2, origin: IVec2) -> Vec<IVec2> {
    let step = |&pixel: &IVec2| {
        let is_nearer = |next: &IVec2| (wave::SOURCE..distances[pixel]).contains(&distances[*next]);
        let straying = |next: &IVec2| (next - origin).perp_dot(end - origin).abs();
        SIDES.map(|side| pixel + side).into_iter().filter(is_nearer).min_by_key(straying)
    };
    std::iter::successors(Some(end), step).collect()
}
