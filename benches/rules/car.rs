//! The car: beams, whole steps, loading a picture and training.

use std::{hint::black_box, io::Cursor, path::Path, sync::Arc};

use bevy_math::Vec2;
use divan::{Bencher, counter::ItemsCount};
use image::{ImageFormat, Rgba, RgbaImage};
use pentacade::{
    data::{Assets, Tuning as _, files},
    sim::car::{
        Body, Car, Course, Intent, Pose, Start, Track, Tuning,
        drawing::{Layout, Source},
        training::{Evolution, record_lap},
    },
};

/// The track that `CAR_TRACK` names, such as a ROS map, or else the longest built-in one.
fn course() -> (Course, Tuning) {
    let name = std::env::var_os("CAR_TRACK").unwrap_or("serpent".into());
    let track = Source::new(Path::new(&name), 0).unwrap().track(&Assets::BUILT_IN, None).unwrap();
    let tuning = Tuning::load(&Assets::BUILT_IN).unwrap();
    (Course::new(Arc::new(track), &tuning), tuning)
}

fn train_until_it_laps(course: &Course, tuning: &Tuning) -> Evolution {
    let courses = std::slice::from_ref(course);
    let mut evolution = Evolution::new(courses, &tuning.training, 1, None);
    while evolution.champion().is_none_or(|champion| champion.lap_seconds.is_none()) {
        evolution.advance(courses, &tuning.training, u32::MAX);
    }
    evolution
}

/// Moments of a real lap, in an order that keeps neighbours far apart.
fn scattered(course: &Course, tuning: &Tuning, count: usize) -> Vec<Body> {
    let evolution = train_until_it_laps(course, tuning);
    let lap = record_lap(course, &evolution.champion().unwrap().network, &tuning.training);
    (0..count).map(|index| lap[index * 7919 % lap.len()]).collect()
}

#[divan::bench(args = [1, 256, 16384])]
fn beams(bencher: Bencher, cars: usize) {
    let (course, tuning) = course();
    let poses: Vec<Pose> = scattered(&course, &tuning, cars).iter().map(|it| it.pose).collect();
    let mut lengths = vec![0.0; cars * course.sensors.count()];
    bencher.counter(ItemsCount::new(lengths.len())).bench_local(|| {
        course.sensors.cast(course.track.walls(), &poses, black_box(&mut lengths));
    });
}

#[divan::bench(args = [1, 256, 16384])]
fn steps(bencher: Bencher, cars: usize) {
    let (course, tuning) = course();
    let car = |body| Car { body, ..course.car_at_start() };
    let fleet: Vec<Car> = scattered(&course, &tuning, cars).into_iter().map(car).collect();
    let intents = vec![Intent::default(); cars];
    let mut beams = vec![0.0; cars * course.sensors.count()];
    let bencher = bencher.counter(ItemsCount::new(cars)).with_inputs(|| fleet.clone());
    bencher.bench_local_refs(|fleet| course.step(fleet, &intents, black_box(&mut beams)));
}

#[divan::bench(sample_count = 5)]
fn three_clean_laps_from_nothing(bencher: Bencher) {
    let (course, tuning) = course();
    bencher.bench_local(|| train_until_it_laps(&course, &tuning));
}

/// From the bytes of a PNG file to a track: a ring road a twentieth as wide as the picture.
#[divan::bench(args = [2000, 8192], sample_count = 3)]
fn load(bencher: Bencher, side: u32) {
    let ring = RgbaImage::from_fn(side, side, |x, y| {
        let radius = (Vec2::new(x as f32, y as f32) / side as f32 - 0.5).length();
        Rgba(if (0.42..0.47).contains(&radius) { [0, 0, 0, 255] } else { [255; 4] })
    });
    let mut png = Cursor::new(Vec::new());
    ring.write_to(&mut png, ImageFormat::Png).unwrap();
    let start = Some(Start { position: Vec2::new(0.5, 0.055) * side as f32, heading: None });
    bencher.bench_local(|| {
        let picture = files::picture(Path::new("ring.png"), png.get_ref()).unwrap();
        Track::new(Layout { start, ..Layout::from_picture(&picture, None) }).unwrap()
    });
}

#[divan::bench(sample_count = 10)]
fn random_track() -> Track {
    Source::Random { seed: black_box(7) }.track(&Assets::BUILT_IN, None).unwrap()
}
