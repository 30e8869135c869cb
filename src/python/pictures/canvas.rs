//! The little drawing that the pictures need: built-in art, the palette, sprites and lines.

use std::{collections::HashMap, path::Path, sync::LazyLock};

use bevy_math::{Affine2, UVec2, Vec2};
use image::{GenericImageView, Pixel, Rgba, RgbaImage};

use crate::data::{Assets, files};

/// The stage of the games.
pub const SIZE: UVec2 = UVec2::new(640, 360);

pub fn art(name: &str) -> RgbaImage {
    Assets::BUILT_IN.picture(name).expect("the art is built in")
}

/// A colour of the theme, by its name.
pub fn ink(name: &str) -> Rgba<u8> {
    const FILE: &str = "shared/theme.toml";
    static THEME: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let text = Assets::BUILT_IN.text(FILE);
        text.and_then(|text| files::parse_toml(Path::new(FILE), &text)).unwrap_or_default()
    });
    let rgb = THEME.get(name).and_then(|hex| u32::from_str_radix(hex.get(1..)?, 16).ok());
    Rgba((rgb.unwrap_or_default() << 8 | 0xff).to_be_bytes())
}

/// Frame `index` of a strip of `count`.
pub fn frame(strip: &RgbaImage, index: u32, count: u32) -> RgbaImage {
    let width = strip.width() / count;
    strip.view(index * width, 0, width, strip.height()).to_image()
}

/// Draws a sprite stretched to `size`, with its right-hand side pointing along `direction`.
pub fn stamp(
    canvas: &mut RgbaImage,
    sprite: &RgbaImage,
    centre: Vec2,
    size: Vec2,
    direction: Vec2,
) {
    let texels = UVec2::from(sprite.dimensions()).as_vec2();
    let (across, down) = (direction * size.x / texels.x, direction.perp() * size.y / texels.y);
    let corner = centre - (across * texels.x + down * texels.y) / 2.0;
    let to_texel = Affine2::from_cols(across, down, corner).inverse();
    let reach = (across.abs() * texels.x + down.abs() * texels.y) / 2.0;
    let first = (centre - reach).as_uvec2();
    let end = (centre + reach).ceil().as_uvec2().min(canvas.dimensions().into());
    for pixel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
        let texel = to_texel.transform_point2(pixel.as_vec2() + 0.5);
        if (texel.cmpge(Vec2::ZERO) & texel.cmplt(texels)).all() {
            canvas[pixel.into()].blend(&sprite[texel.as_uvec2().into()]);
        }
    }
}

/// Draws a sprite stretched from one point to another.
pub fn line(canvas: &mut RgbaImage, sprite: &RgbaImage, from: Vec2, to: Vec2) {
    let size = Vec2::new(from.distance(to), sprite.height() as f32);
    stamp(canvas, sprite, from.midpoint(to), size, (to - from).normalize_or(Vec2::X));
}
