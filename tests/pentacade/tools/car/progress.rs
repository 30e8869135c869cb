//! Progress and laps: what earns them, and what must not.

use std::f32::consts::TAU;

use bevy_math::{Rot2, Vec2};
use pentacade::sim::car::{Odometer, Track};

use super::pictures::{RING_CENTRE, RING_START, WHITE, dark_ring, track, walled};

fn follow(track: &Track, path: impl Iterator<Item = Vec2>) -> Odometer {
    let mut odometer = Odometer::new(track);
    for position in path {
        assert!(track.progress_at(position).is_some(), "{position} is off the road");
        odometer.advance(position, track);
    }
    odometer
}

/// Clockwise from the top of a circle.
fn circle(centre: Vec2, radius: f32, turns: f32) -> impl Iterator<Item = Vec2> {
    let angle = move |step: i32| Rot2::radians(TAU * turns * step as f32 / 2000.0);
    (0..=2000).map(move |step| centre + angle(step) * Vec2::new(0.0, -radius))
}

#[test]
fn hugging_either_edge_earns_the_lap_at_the_line() {
    let track = track(&dark_ring(), RING_START, None);
    assert!(track.is_loop() && (track.road_width() - 40.0).abs() < 2.0);
    for radius in [61.0, 80.0, 99.0] {
        assert_eq!(follow(&track, circle(RING_CENTRE, radius, 2.97)).laps, 2);
        assert_eq!(follow(&track, circle(RING_CENTRE, radius, 3.03)).laps, 3);
    }
}

#[test]
fn the_wrong_way_round_counts_backwards() {
    let odometer = follow(&track(&dark_ring(), RING_START, None), circle(RING_CENTRE, 80.0, -2.0));
    assert!(odometer.laps == 0 && (odometer.progress() + 2.0).abs() < 0.02, "{odometer:?}");
}

#[test]
fn circling_over_the_line_earns_nothing() {
    let track = track(&dark_ring(), RING_START, None);
    for turns in [20.0, -20.0] {
        let odometer = follow(&track, circle(Vec2::new(150.0, 40.0), 12.0, turns));
        assert!(odometer.laps == 0 && odometer.progress().abs() < 0.02, "{odometer:?}");
    }
}

#[test]
fn shuttling_over_the_line_after_a_lap_earns_no_more() {
    let shuttle = (0..200).map(|step| Vec2::new([140.0, 160.0][step % 2], 40.0));
    let path = circle(RING_CENTRE, 80.0, 1.02).chain(shuttle);
    assert_eq!(follow(&track(&dark_ring(), RING_START, None), path).laps, 1);
}

#[test]
fn the_heading_only_chooses_the_direction() {
    let square = track(&dark_ring(), RING_START, None);
    for (heading, turns) in [(64, 1.02), (-80, 1.02), (116, -1.02), (180, -1.02)] {
        let track = track(&dark_ring(), &format!("150,40,{heading}"), None);
        assert_eq!(track.line().len(), square.line().len());
        assert_eq!(follow(&track, circle(RING_CENTRE, 80.0, turns)).laps, 1);
    }
}

#[test]
fn a_start_in_a_side_road_or_beside_an_obstacle_still_makes_a_loop() {
    let mut picture = dark_ring();
    for (x, y) in (0..60).flat_map(|x| (110..130).map(move |y| (x, y))) {
        picture.put_pixel(x, y, super::pictures::BLACK);
    }
    (140..160).for_each(|x| picture.put_pixel(x, 50, WHITE));
    for start in ["15,120,10", RING_START] {
        let track = track(&picture, start, None);
        let odometer = follow(&track, circle(RING_CENTRE, 90.0, 3.0));
        assert!((2.9..3.4).contains(&odometer.progress().abs()), "{start}: {odometer:?}");
    }
}

#[test]
fn an_island_is_an_infield_only_above_a_quarter_of_the_width_squared() {
    for (side, is_loop) in [(18, false), (22, true)] {
        let island = |x, y| (300..300 + side).contains(&x) && (9..9 + side).contains(&y);
        assert_eq!(track(&walled(900, 40, island), "30,20,0", None).is_loop(), is_loop);
    }
}

#[test]
fn an_open_course_finishes_one_width_before_its_end_and_not_behind_its_start() {
    let track = track(&walled(500, 40, |_, _| false), "100,20,0", None);
    let to = |end: f32| {
        (0..=100).map(move |it| Vec2::new(100.0 + (end - 100.0) * it as f32 / 100.0, 20.0))
    };
    assert_eq!(follow(&track, to(460.0)).laps, 0);
    assert_eq!(follow(&track, to(470.0)).laps, 1);
    assert!(follow(&track, to(10.0)).progress() < -0.2);
}

#[test]
fn a_start_on_the_small_lobe_of_an_eight_laps_that_lobe() {
    let lobes = [(Vec2::new(80.0, 120.0), 60.0), (Vec2::new(240.0, 120.0), 100.0)];
    let is_wall = |x, y| {
        let point = Vec2::new(x as f32, y as f32);
        lobes.iter().all(|(centre, radius)| (centre.distance(point) - radius).abs() > 10.0)
    };
    let track = track(&walled(360, 240, is_wall), "20,120,90", None);
    assert!(track.line().len() < 30);
    assert_eq!(follow(&track, circle(lobes[0].0, 60.0, 1.8)).laps, 2);
}
