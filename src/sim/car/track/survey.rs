//! Measurements of the road: how wide it is, which way it runs, and where it is too narrow.

use std::f32::consts::SQRT_2;

use bevy_math::{IVec2, Vec2};

use super::{Track, Walls, pixel_at, walls::clearance_of};
use crate::sim::car::{
    Pose, Sensors,
    drawing::{Layout, Spans, WallRule},
};

const SAMPLES: usize = 1000;
const DIRECTIONS: usize = 32;
/// Anything narrower, in pixels, is taken for the fringe that JPEG leaves along an edge.
const FRINGE: f32 = 4.0;

/// The road's width at a point is its shortest chord through that point.
pub(super) fn median_width(road: &Spans, walls: &Walls) -> f32 {
    let sample = road.pixels().step_by((road.area() / SAMPLES) | 1);
    let poses: Vec<Pose> = sample.map(|pixel| Pose::new(pixel.as_vec2() + 0.5, 0.0)).collect();
    let mut beams = vec![0.0; poses.len() * DIRECTIONS];
    Sensors::all_round(DIRECTIONS).cast(walls, &poses, &mut beams);
    let shortest_chord = |beams: &[f32]| {
        let chords = beams.iter().zip(&beams[DIRECTIONS / 2..]).map(|(ahead, back)| ahead + back);
        chords.fold(f32::MAX, f32::min)
    };
    let mut widths: Vec<f32> = beams.chunks(DIRECTIONS).map(shortest_chord).collect();
    widths.sort_by(f32::total_cmp);
    let by_area = widths[widths.len() / 2];

    // A wide stretch holds more of the samples than a narrow one that is just as long.
    widths.retain(|&width| width >= FRINGE.min(by_area));
    let mut length_left = widths.iter().map(|width| 0.5 / width).sum::<f32>();
    let is_halfway = |width: &f32| {
        length_left -= 1.0 / width;
        length_left <= 0.0
    };
    widths.into_iter().find(is_halfway).unwrap_or(by_area)
}

/// The way that the road runs at a point: of the two, the one with more room ahead.
pub(super) fn road_direction(walls: &Walls, position: Vec2) -> Vec2 {
    let (pose, sensors) = (Pose::new(position, 0.0), Sensors::all_round(360));
    let lengths = sensors.cast_one(walls, pose);
    let beams: Vec<Vec2> = sensors.directions(pose).zip(lengths).map(|(a, b)| a * b).collect();
    // Squaring a beam as a complex number doubles its angle, so that opposite beams agree.
    let doubled: Vec2 = beams.iter().map(|beam| beam.rotate(*beam)).sum();
    let axis = (doubled.normalize_or(Vec2::X) + Vec2::X).normalize_or(Vec2::Y);
    let room: f32 = beams.iter().map(|beam| beam.dot(axis) * beam.length()).sum();
    if room < 0.0 { -axis } else { axis }
}

/// The roomiest point of the region that looks most like a road: the one with the most edge.
pub(super) fn likely_start(layout: &Layout) -> Option<Vec2> {
    let (spans, regions) = (&layout.free.list, layout.free.regions(false));
    let mut edges = vec![0; spans.len()];
    regions.iter().for_each(|&region| edges[region] += 1);
    // Round dark outlines lies the paper, which starts in the top left corner.
    if layout.rule == WallRule::Dark && layout.free.find(IVec2::ZERO).is_some() {
        edges[0] = 1;
    }
    let (region, _) = edges.iter().enumerate().max_by_key(|it| it.1)?;
    let road = layout.free.connected_to(spans[region].pixels().next()?)?;
    let walls = Walls::around(&road);
    road.pixels().max_by_key(|&pixel| walls.clearance(pixel)).map(|it| it.as_vec2() + 0.5)
}

pub(super) fn way_back_on(track: &Track, position: Vec2, progress: f32) -> Option<Pose> {
    let (width, walls) = (track.road_width(), track.walls());
    // In pixels. Across the start line it is most of a lap, as it is across a thin wall.
    let gain = |point: Vec2| Some((track.progress_at(point)? - progress) * track.length());
    let offsets = (-8..=8).flat_map(|y| (-8..=8).map(move |x| IVec2::new(x, y).as_vec2() / 8.0));
    let position = offsets
        .map(|offset| position + offset * width)
        .filter(|&point| gain(point).is_some_and(|gain| (-width..=0.0).contains(&gain)))
        .max_by_key(|&point| walls.clearance(pixel_at(point)))?;
    let axis = road_direction(walls, position);
    let step = axis * f32::from(walls.clearance(pixel_at(position))) / 2.0;
    let slope = gain(position + step)? - gain(position - step)?;
    let is_onwards = (slope > 0.0) == (slope.abs() < track.length() / 2.0);
    Some(Pose { position, direction: if is_onwards { axis } else { -axis } })
}

/// A place where no way along the road is as wide as the car.
pub(super) fn pinch(track: &Track, car_width: f32) -> Option<IVec2> {
    // The roomiest pixel in each slice of the lap. A slice is thick enough to have no holes.
    let slices = (track.length() / 3.0).ceil();
    let mut roomiest = vec![(0, 0, 0); slices as usize];
    let squares = track.walls().squares();
    squares.visit(track.road(), |pixel, place| {
        if let Some(best) = roomiest.get_mut((track.progress.share_in(place) * slices) as usize) {
            *best = (clearance_of(squares.cells[place]), pixel.x, pixel.y).max(*best);
        }
    });
    // Where the road is diagonal, the gap is the diagonal of the square that fits in it.
    let (clearance, x, y) = roomiest.into_iter().filter(|best| best.0 > 0).min()?;
    let is_pinched = clearance < u8::MAX && f32::from(clearance) * 2.0 * SQRT_2 < car_width;
    is_pinched.then_some(IVec2::new(x, y))
}
