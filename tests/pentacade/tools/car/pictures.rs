//! Track pictures for the tests, and the courses that they make.

use std::sync::Arc;

use bevy_math::Vec2;
use image::{Rgba, RgbaImage};
use pentacade::{
    data::{Assets, Tuning as _},
    sim::car::{
        Course, Start, Track, Tuning,
        drawing::{Layout, WallRule},
    },
};

pub const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
pub const WHITE: Rgba<u8> = Rgba([255; 4]);
pub const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// On the top of the [`ring`], pointing clockwise.
pub const RING_START: &str = "150,40,0";
pub const RING_CENTRE: Vec2 = Vec2::new(150.0, 120.0);

/// A picture of 300 x 240, painted by the distance from the middle of a ring road of radius 80.
/// The road is meant to reach 20 px either way.
pub fn ring(paint: impl Fn(f32) -> Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(300, 240, |x, y| {
        paint((RING_CENTRE.distance(Vec2::new(x as f32, y as f32) + 0.5) - 80.0).abs())
    })
}

pub fn dark_ring() -> RgbaImage {
    ring(|off| if off < 20.0 { BLACK } else { WHITE })
}

/// Opaque walls on a transparent road.
pub fn walled(width: u32, height: u32, is_wall: impl Fn(u32, u32) -> bool) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| if is_wall(x, y) { BLACK } else { CLEAR })
}

pub fn tuning() -> Tuning {
    Tuning::load(&Assets::BUILT_IN).unwrap()
}

pub fn track(picture: &RgbaImage, start: &str, car_length: Option<f32>) -> Arc<Track> {
    let rule = picture.pixels().any(|it| *it == CLEAR).then_some(WallRule::Opaque);
    let start = Some(start.parse::<Start>().unwrap());
    Arc::new(
        Track::new(Layout { start, car_length, ..Layout::from_picture(picture, rule) }).unwrap(),
    )
}

pub fn course(picture: &RgbaImage, start: &str) -> Course {
    Course::new(track(picture, start, None), &tuning())
}
