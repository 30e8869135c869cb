//! Beams and swept collision, against references that look at every pixel.

use bevy_math::{DVec2, IVec2, Vec2};
use image::RgbaImage;
use pentacade::sim::{
    TICK_SECONDS,
    car::{BeamTuning, Body, Course, Pose, Sensors, Track},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::pictures::{track, tuning, walled};

const SIZE: IVec2 = IVec2::new(90, 60);

/// Specks, bars and diagonal lines in a picture that is not square, and open to its edges.
fn clutter() -> impl Strategy<Value = RgbaImage> {
    let stroke = (0..SIZE.x, 0..SIZE.y, -1..=1, 0..=1, 1..25);
    prop::collection::vec(stroke, 0..14).prop_map(|strokes| {
        let pixels =
            |(x, y, dx, dy, length)| (0..length).map(move |n: i32| (x + n * dx, y + n * dy));
        let walls: Vec<(i32, i32)> = strokes.into_iter().flat_map(pixels).collect();
        walled(SIZE.x as u32, SIZE.y as u32, |x, y| x > 25 && walls.contains(&(x as i32, y as i32)))
    })
}

fn pose() -> impl Strategy<Value = Pose> {
    let heading = prop_oneof![-180.0..180_f32, (0..8).prop_map(|it| it as f32 * 45.0)];
    (0.0..SIZE.x as f32, 0.0..SIZE.y as f32, heading)
        .prop_map(|(x, y, heading)| Pose::new(Vec2::new(x, y), heading))
}

/// The centre of each pixel that is off the road, the border included.
fn wall_centres(track: &Track) -> Vec<DVec2> {
    let all = (-1..=SIZE.y).flat_map(|y| (-1..=SIZE.x).map(move |x| IVec2::new(x, y)));
    all.filter(|&it| track.road().find(it).is_none()).map(|it| it.as_dvec2() + 0.5).collect()
}

/// Where a ray first enters a square that reaches `half` from the centre of some wall pixel.
fn first_entry(walls: &[DVec2], from: Vec2, direction: Vec2, half: f64) -> f64 {
    let entry = |centre: &DVec2| {
        let [a, b] = [-half, half].map(|it| (centre + it - from.as_dvec2()) / direction.as_dvec2());
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enters <= leaves).then_some(enters)
    };
    walls.iter().filter_map(entry).fold(f64::MAX, f64::min)
}

/// How deep the body is in the wall: the least overlap along the four separating axes.
fn depth(walls: &[DVec2], centre: DVec2, along: DVec2, reach: DVec2) -> f64 {
    let overlap = |wall: &DVec2, axis: DVec2| {
        let body = reach.x * axis.dot(along).abs() + reach.y * axis.dot(along.perp()).abs();
        body + axis.abs().element_sum() / 2.0 - axis.dot(wall - centre).abs()
    };
    let axes = [DVec2::X, DVec2::Y, along, along.perp()];
    let least = |wall| axes.map(|axis| overlap(wall, axis)).into_iter().fold(f64::MAX, f64::min);
    walls.iter().filter(|it| it.distance(centre) < 12.0).map(least).fold(f64::MIN, f64::max)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn beams_end_at_the_first_wall_pixel(
        picture in clutter(),
        poses in prop::collection::vec(pose(), 1..40),
        range in 5.0..120_f32,
    ) {
        let track = track(&picture, "12,30,0", None);
        let walls = wall_centres(&track);
        let sensors = Sensors::new(&BeamTuning { angles: vec![-90.0, -13.0, 0.0, 45.0], range });
        let mut lengths = vec![0.0; poses.len() * 4];
        sensors.cast(track.walls(), &poses, &mut lengths);
        for (pose, lengths) in poses.iter().zip(lengths.chunks(4)) {
            for (direction, &length) in sensors.directions(*pose).zip(lengths) {
                // A beam that all but touches a corner may count as hitting or missing it.
                let [least, most] = [0.5001, 0.4999]
                    .map(|half| first_entry(&walls, pose.position, direction, half).min(range.into()));
                prop_assert!((least - 1e-3..=most + 1e-3).contains(&length.into()), "{length} {most}");
            }
        }
    }

    #[test]
    fn a_crash_is_exactly_a_touch_somewhere_along_the_move(
        picture in clutter(),
        moves in prop::collection::vec((pose(), -10.0..10_f32, -0.5..0.5_f32), 20),
    ) {
        let Course { track, chassis, .. } = Course::new(track(&picture, "12,30,0", Some(12.0)), &tuning());
        let (walls, reach) = (wall_centres(&track), chassis.size.as_dvec2() / 2.0);
        for (pose, distance, steering) in moves {
            let mut body = Body { speed: distance / TICK_SECONDS, steering, ..Body::parked(pose) };
            body.travel(&chassis, &track);

            let (mut centre, mut along) = (pose.position.as_dvec2(), pose.direction.as_dvec2());
            let step = f64::from(distance) / 200.0;
            let half_turn = DVec2::from_angle(step * f64::from(steering).sin() / (0.7 * 12.0) / 2.0);
            let mut deepest = depth(&walls, centre, along, reach);
            for _ in 0..200 {
                centre += along.rotate(half_turn) * step;
                along = along.rotate(half_turn).rotate(half_turn);
                deepest = deepest.max(depth(&walls, centre, along, reach));
            }
            if body.crash.is_some() {
                prop_assert!(deepest > -0.1, "crashed {deepest} px clear of the wall");
            } else {
                prop_assert!(deepest < 1e-3, "drove through {deepest} px of wall");
                prop_assert!(body.pose.position.as_dvec2().distance(centre) < 1e-2);
            }
        }
    }
}

#[test]
fn no_beam_slips_through_a_diagonal_line() {
    let track = track(&walled(60, 60, |x, y| x + y == 59), "10,10,0", None);
    let course = Course::new(track, &tuning());
    let ahead = course.beams_at(Pose::new(Vec2::splat(10.0), -45.0))[2];
    assert!((ahead - 20.0 * 2_f32.sqrt()).abs() < 1e-3, "{ahead}");
}
