//! Any scribble is a track or a clear error, and any tuning that loads trains to an end.

use std::sync::Arc;

use bevy_math::Vec2;
use image::RgbaImage;
use pentacade::{
    data::{
        Tuning as _,
        tuning::{Kind, Layer},
    },
    sim::{
        PlayRng,
        car::{
            Course, Start, Track, Tuning,
            drawing::{Layout, Span},
            sketch::draw_line,
            track::TrackError,
            training::Evolution,
        },
    },
};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::pictures::{BLACK, RING_START, WHITE, dark_ring, track, tuning};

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
