//! Flappy's rules: every course can be flown, and fairly so.

use std::collections::VecDeque;

use pentacade::{
    data::{
        Assets, Intent, Tuning as _,
        tuning::{Kind, Layer},
    },
    sim::{
        PlayRng, TICK_SECONDS,
        flappy::{Action, Flight, GROUND, Mode, Setup, Tuning, VIEW_AHEAD, VIEW_BEHIND},
    },
};
use rand::{RngExt, SeedableRng};

const MODES: [Mode; 2] = [Mode::Line, Mode::Pipes];
const MINUTE: u32 = 3600;

fn standard() -> Tuning {
    Tuning::load(&Assets::default()).unwrap()
}

/// Any tuning that the loader accepts, the ends of each range included.
fn random_tuning(rng: &mut PlayRng, standard: &Tuning) -> Tuning {
    loop {
        let mut layer = Layer::default();
        for field in Tuning::fields().into_iter().filter(|field| field.kind == Kind::Number) {
            let (low, high) = field.range.into_inner();
            let value = low + (high - low) * rng.random_range(-0.2..1.2_f64).clamp(0.0, 1.0);
            layer.0.insert(field.key, value.into());
        }
        if let Ok(tuning) = standard.with(&layer) {
            return tuning;
        }
    }
}

fn flap(pressed: bool) -> Intent<Action> {
    Intent::default().with_pressed(Action::Flap, pressed)
}

fn bot_flies(mode: Mode, seed: u64, tuning: &Tuning, ticks: u32) -> Flight {
    let (mut flight, mut next_allowed) = (Flight::new(mode, seed, Setup::default(), tuning), 0);
    for tick in 0..ticks {
        let flaps = flight.flyers[0].needs_to_flap(&flight.course, tuning);
        if flaps {
            assert!(tick >= next_allowed, "over eight flaps a second: {mode:?} {seed} {tuning:?}");
            next_allowed = tick + 8;
        }
        flight.step(flap(flaps), tuning);
        assert!(!flight.is_over(), "crashed at tick {tick}: {mode:?} {seed} {tuning:?}");
    }
    flight
}

fn fly_courses(seeds: u64, ticks: u32) {
    let (mut rng, standard) = (PlayRng::seed_from_u64(1), standard());
    for seed in 0..seeds {
        for tuning in [&standard, &random_tuning(&mut rng, &standard)] {
            MODES.into_iter().for_each(|mode| drop(bot_flies(mode, seed, tuning, ticks)));
        }
    }
}

#[test]
fn the_bot_flies_a_sample_of_courses() {
    fly_courses(100, MINUTE);
}

#[test]
#[ignore = "the full count takes some seconds"]
fn the_bot_flies_a_thousand_courses_for_ten_minutes() {
    fly_courses(1000, 10 * MINUTE);
}

#[test]
fn the_course_covers_the_view_and_stays_on_screen() {
    let tuning = standard();
    for mode in MODES {
        let mut course = Flight::new(mode, 7, Setup::default(), &tuning).course;
        for tick in 0..5 * MINUTE {
            assert!(
                tick > 180 || course.height_at(course.distance(), &tuning) == 0.0,
                "level at first"
            );
            course.scroll(&tuning, &tuning);
            let points = course.points();
            assert!(points[0].x < course.distance() - f64::from(VIEW_BEHIND) && points.len() < 12);
            assert!(points[points.len() - 1].x > course.distance() + f64::from(VIEW_AHEAD));
            assert!(
                points.iter().all(|point| point.y.abs() + tuning.corridor(mode) / 2.0 < -GROUND)
            );
        }
    }
}

#[test]
fn a_tick_scrolls_as_evenly_after_a_day() {
    let tuning = standard();
    let mut course = Flight::new(Mode::Line, 1, Setup::default(), &tuning).course;
    (0..24 * 60 * MINUTE).for_each(|_| course.scroll(&tuning, &tuning));
    let before = course.distance();
    course.scroll(&tuning, &tuning);
    let top_pace = tuning.pace.start * tuning.pace.top_factor;
    assert!((course.distance() - before - f64::from(top_pace * TICK_SECONDS)).abs() < 1e-6);
}

#[test]
fn the_pipes_cannot_be_flown_over() {
    let tuning = standard();
    let mut flight = Flight::new(Mode::Pipes, 1, Setup::default(), &tuning);
    let crash = (0..MINUTE).find(|_| {
        flight.step(flap(true), &tuning);
        flight.is_over()
    });
    assert!(crash.is_some() && flight.course.score() == 0);
}

/// How long a hand lasts that acts 250 ms after it decides, give or take 40 ms.
///
/// As a person does, it allows for its own delay, and aims its hops at the corridor's middle.
fn seconds_by_hand(mode: Mode, seed: u64, tuning: &Tuning) -> f32 {
    const DELAY: u32 = 15;
    const JITTER: f32 = 0.04 / TICK_SECONDS;
    let hop = tuning.flap_speed.powi(2) / (2.0 * tuning.gravity);
    let (mut flight, mut rng) =
        (Flight::new(mode, seed, Setup::default(), tuning), PlayRng::seed_from_u64(seed));
    // When each flap on its way was meant to land, and when it will.
    let mut on_their_way = VecDeque::from([(10, 10)]);
    let mut tick = 0;
    while !flight.is_over() && tick < 5 * MINUTE {
        let mut foreseen = flight.clone();
        for ahead in tick..=tick + DELAY {
            foreseen.step(
                flap(on_their_way.iter().any(|&(meant, _)| meant.max(tick) == ahead)),
                tuning,
            );
        }
        let middle = foreseen.course.height_at(foreseen.course.distance(), tuning);
        let is_rested = on_their_way.back().is_none_or(|&(meant, _)| tick + DELAY >= meant + 8);
        if is_rested && foreseen.flyers[0].y < middle - hop / 2.0 {
            // Twelve dice make a bell curve with a deviation of 1.
            let error = (0..12).map(|_| rng.random_range(-0.5..0.5)).sum::<f32>() * JITTER;
            on_their_way.push_back((tick + DELAY, ((tick + DELAY) as f32 + error).round() as u32));
        }
        flight.step(flap(on_their_way.pop_front_if(|(_, real)| *real <= tick).is_some()), tuning);
        tick += 1;
    }
    tick as f32 * TICK_SECONDS
}

#[test]
fn a_late_and_shaky_hand_lasts_15_to_30_seconds() {
    let tuning = standard();
    let medians = MODES.map(|mode| {
        let mut times: Vec<_> = (0..201).map(|seed| seconds_by_hand(mode, seed, &tuning)).collect();
        times.sort_by(f32::total_cmp);
        times[100]
    });
    println!("median seconds: {medians:?}");
    assert!(medians.iter().all(|median| (15.0..=30.0).contains(median)), "{medians:?}");
}
