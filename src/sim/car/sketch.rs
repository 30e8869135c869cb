//! Lines and discs on a picture, for diagrams and plots.

use bevy_math::{IVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::track::pixel_at;

/// With round ends. A `radius` of 0.5 gives a hairline.
pub fn draw_line(picture: &mut RgbaImage, from: Vec2, to: Vec2, radius: f32, colour: Rgba<u8>) {
    let steps = (from.distance(to) * 3.0 / radius).ceil().max(1.0);
    for step in 0..=steps as u32 {
        draw_disc(picture, from.lerp(to, step as f32 / steps), radius, colour);
    }
}

pub fn draw_disc(picture: &mut RgbaImage, centre: Vec2, radius: f32, colour: Rgba<u8>) {
    let (first, last) = (pixel_at(centre - radius), pixel_at(centre + radius));
    let square = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    for pixel in square.filter(|pixel| centre.distance(pixel.as_vec2() + 0.5) <= radius) {
        paint(picture, pixel, colour);
    }
}

/// A pixel outside the picture is skipped.
pub fn paint(picture: &mut RgbaImage, pixel: IVec2, colour: Rgba<u8>) {
    if let Some(pixel) = picture.get_pixel_mut_checked(pixel.x as u32, pixel.y as u32) {
        *pixel = colour;
    }
}
