//! Any scribble or mistyped file gives a clear error, or something that can be driven.

use std::{path::Path, sync::Arc};

use bevy_math::Vec2;
use image::RgbaImage;
use pentacade::{
    data::{
        Assets, Tuning as _,
        tuning::{Kind, Layer},
    },
    sim::{
        PlayRng,
        car::{
            Course, Driver, Start, Track, Tuning,
            drawing::{Layout, Source, Span},
            sketch::draw_line,
            track::TrackError,
            training::Evolution,
        },
    },
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::pictures::{BLACK, RING_START, WHITE, dark_ring, track, tuning, walled};
use crate::{
    program::Sandbox,
    tools::chance::{mistyped, seeded},
};

#[test]
fn progress_covers_every_pixel_of_any_scribble_and_has_no_other_leap_than_the_line() {
    let (mut rng, mut loops) = (PlayRng::seed_from_u64(1), 0);
    for _ in 0..60 {
        let size = Vec2::new(rng.random_range(70.0..190.0), rng.random_range(70.0..190.0));
        let mut picture = RgbaImage::from_pixel(size.x as u32, size.y as u32, WHITE);
        let corners = [(); 4].map(|()| Vec2::new(rng.random(), rng.random()) * size);
        for side in 0..rng.random_range(2..8_usize).min(4) {
            draw_line(&mut picture, corners[side], corners[(side + 1) % 4], 9.0, BLACK);
        }
        let start = Some(Start { position: corners[0], heading: None });
        let Ok(track) = Track::new(Layout { start, ..Layout::from_picture(&picture, None) }) else {
            continue;
        };
        loops += u32::from(track.is_loop());
        for point in track.road().pixels().map(|pixel| pixel.as_vec2() + 0.5) {
            let here = track.progress_at(point).unwrap();
            for there in
                [Vec2::X, Vec2::Y].iter().filter_map(|step| track.progress_at(point + step))
            {
                let step = there - here;
                let step = if track.is_loop() { step - step.round() } else { step };
                assert!(step.abs() * track.length() < 3.0, "{step} at {point}");
            }
        }
    }
    assert!(loops >= 5, "{loops}");
}

#[test]
fn a_layout_from_a_damaged_replay_is_refused() {
    let sound = track(&dark_ring(), RING_START, None).layout().clone();
    for (y, start, end) in [(240, 0, 5), (239, 290, 301), (239, 9, 3), (0, 0, 5)] {
        let mut layout = sound.clone();
        layout.free.list.push(Span { y, start, end });
        assert_eq!(Track::new(layout).err(), Some(TrackError::Damaged));
    }
}

#[test]
fn a_generation_ends_at_either_end_of_every_range() {
    let (track, mut rng) = (track(&dark_ring(), RING_START, None), PlayRng::seed_from_u64(2));
    for seed in 0..24 {
        let mut layer = Layer::default();
        for field in Tuning::fields() {
            let end = *if rng.random() { field.range.start() } else { field.range.end() };
            let value = if field.kind == Kind::List { json!([end, 1]) } else { json!(end) };
            layer.0.insert(field.key.clone(), field.accept(&value).unwrap());
        }
        let mut tuning = tuning().with(&layer).unwrap();
        tuning.training.population = tuning.training.population.min(9);
        let courses = [Course::new(Arc::clone(&track), &tuning)];
        let mut evolution = Evolution::new(&courses, &tuning.training, seed, None);
        let report = evolution.advance(&courses, &tuning.training, u32::MAX).unwrap();
        assert!(report.best.is_finite() && report.mean <= report.best + 1e-6, "{report:?}");
    }
}

const NOTES: &str = "version = 1\nstart = [20, 20.5, 0]\nwalls = \"dark\"\ncar_length = 8\n";
const ROS_MAP: &str = "image: t.png\nresolution: 0.05\norigin: [-1.0, -1.0, 0.0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// Whether a car that drives for a second is still on the road.
fn stays_inside(course: &Course, driver: &Driver) -> bool {
    let mut cars = [course.car_at_start()];
    let mut beams = course.beams_at(cars[0].body.pose);
    for _ in 0..60 {
        let intent = driver.network.drive(&beams, cars[0].body.speed, &course.chassis);
        course.step(&mut cars, &[intent], &mut beams);
    }
    course.track.progress_at(cars[0].body.pose.position).is_some()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_mistyped_track_file_is_named_or_can_be_driven(
        (name, text) in prop_oneof![
            (Just("t.toml"), mistyped(NOTES)),
            (Just("t.yaml"), mistyped(ROS_MAP)),
        ],
    ) {
        let sandbox = Sandbox::new();
        let corridor = |_, y| if (5..35).contains(&y) { WHITE } else { BLACK };
        RgbaImage::from_fn(90, 40, corridor).save(sandbox.path("t.png")).unwrap();
        match Source::file(&sandbox.write(name, text).path(name)).track(&Assets::BUILT_IN, None) {
            Ok(track) => {
                let driver = Driver::built_in(&Assets::BUILT_IN).unwrap();
                prop_assert!(stays_inside(&Course::new(track.into(), &tuning()), &driver));
            }
            Err(fault) => prop_assert!(Path::new(&fault.file).starts_with(sandbox.path(""))),
        }
    }

    #[test]
    fn any_mistyped_driver_is_named_or_drives(text in mistyped(include_str!("driver-v1.json"))) {
        let sandbox = Sandbox::new();
        match Driver::load(&sandbox.write("d.json", text).path("d.json")) {
            Ok(driver) => {
                let track = track(&walled(90, 40, |_, y| y < 5), "20,20,0", None);
                let course = Course::new(track, &tuning().with_rig(&driver.rig));
                prop_assert!(stays_inside(&course, &driver));
            }
            Err(fault) => prop_assert!(fault.file.ends_with("d.json")),
        }
    }
}
