//! The bicycle model, its limits, and crashes.

use bevy_math::{Vec2, ops};
use pentacade::sim::car::{Action, Car, Course, Intent};

use super::pictures::{course, track, tuning, walled};

fn drive(course: &Course, mut car: Car, throttle: f32, steer: f32, ticks: u32) -> Car {
    let intent =
        Intent::default().with_axis(Action::Throttle, throttle).with_axis(Action::Steer, steer);
    for _ in 0..ticks {
        course.step(std::slice::from_mut(&mut car), &[intent], &mut [0.0; 5]);
    }
    car
}

/// An empty square, with a car 10 px long at its centre.
fn car_park() -> Course {
    Course::new(track(&walled(700, 300, |_, _| false), "100,150,0", Some(10.0)), &tuning())
}

#[test]
fn the_turning_radius_is_wheelbase_over_sine_and_within_the_road() {
    let (course, tuning) = (car_park(), tuning().car);
    let radius = tuning.wheelbase * 10.0 / ops::sin(tuning.steering_limit.to_radians());
    assert!(radius / 10.0 * tuning.length <= 0.3501);

    let mut car = drive(&course, course.car_at_start(), 1.0, 1.0, 60);
    let centre = car.body.pose.position + car.body.pose.direction.perp() * radius;
    assert!(centre.y > 150.0, "steering right from east leads down the picture");
    for _ in 0..20 {
        car = drive(&course, car, 1.0, 1.0, 7);
        assert!((car.body.pose.position.distance(centre) - radius).abs() < 0.01);
    }
}

#[test]
fn the_wheel_turns_at_its_rate_and_returns_to_centre() {
    let (course, tuning) = (car_park(), tuning().car);
    let turned = drive(&course, course.car_at_start(), 0.0, -1.0, 6);
    assert!((turned.body.steering.to_degrees() + tuning.steering_rate / 10.0).abs() < 1e-3);
    assert_eq!(drive(&course, turned, 0.0, 0.0, 6).body.steering, 0.0);
}

#[test]
fn speed_is_capped_and_braking_and_coasting_differ() {
    let (course, tuning) = (car_park(), tuning().car);
    let flat_out = drive(&course, course.car_at_start(), 1.0, 0.0, 150);
    assert_eq!(flat_out.body.speed, tuning.top_speed * 10.0);
    for (throttle, rate) in [(0.0, tuning.coasting), (-1.0, tuning.braking)] {
        let slowing = drive(&course, flat_out, throttle, 0.0, 5).body.acceleration;
        assert!((slowing + rate * 10.0).abs() < 0.01, "{slowing}");
    }
    assert_eq!(drive(&course, flat_out, 0.0, 0.0, 300).body.speed, 0.0);
    assert_eq!(drive(&course, flat_out, -1.0, 0.0, 120).body.speed, -tuning.reverse_speed * 10.0);
}

#[test]
fn a_thin_wall_stops_the_fastest_car_and_one_pixel_of_room_does_not() {
    let mut tuning = tuning();
    (tuning.car.top_speed, tuning.car.acceleration) = (60.0, 200.0);
    // The body covers the rows from 35 to 44.
    for (wall_rows, stops_at) in [(36, 490.0), (34, 690.0)] {
        let picture = walled(700, 80, |x, y| x == 500 && y < wall_rows);
        for x in 30..50 {
            let course = Course::new(track(&picture, &format!("{x},40,0"), Some(20.0)), &tuning);
            let body = drive(&course, course.car_at_start(), 1.0, 0.0, 100).body;
            assert!((body.pose.position.x - stops_at).abs() < 0.1, "{body:?}");
            assert_eq!(body.crash.unwrap().x, stops_at + 10.5);
        }
    }
}

#[test]
fn leaving_an_oblong_picture_is_a_crash_on_every_side() {
    for (width, height) in [(200, 60), (60, 200)] {
        for heading in (0..360).step_by(45) {
            let course = course(&walled(width, height, |_, _| false), &format!("30,30,{heading}"));
            let crash = drive(&course, course.car_at_start(), 1.0, 0.0, 300).body.crash.unwrap();
            assert!(crash.min_element() < 0.0 || crash.x > width as f32 || crash.y > height as f32);
        }
    }
}

#[test]
fn a_short_beam_can_count_as_a_crash() {
    let mut tuning = tuning();
    tuning.crash.shortest_beam = 25.0;
    let course = Course::new(track(&walled(200, 80, |_, _| false), "50,40,0", Some(10.0)), &tuning);
    let body = drive(&course, course.car_at_start(), 1.0, 0.0, 300).body;
    assert!((175.0..177.0).contains(&body.pose.position.x), "{body:?}");
    assert!(body.crash.unwrap().distance(Vec2::new(200.0, 40.0)) < 1e-3);
}

#[test]
fn beams_go_from_left_to_right() {
    let course = course(&walled(500, 100, |_, _| false), "50,30,0");
    let beams = course.beams_at(course.track.start());
    assert_eq!([beams[0], beams[2], beams[4]], [30.0, 300.0, 70.0]);
}

#[test]
fn the_car_is_a_quarter_of_the_road_and_less_at_a_tight_start() {
    let road = walled(600, 80, |_, _| false);
    assert_eq!(course(&road, "100,40,0").chassis.size, Vec2::new(20.0, 10.0));
    let tight = course(&road, "100,3,0");
    assert!(tight.chassis.size.y < 6.0);
    assert_eq!(drive(&tight, tight.car_at_start(), 1.0, 0.0, 60).body.crash, None);
}
