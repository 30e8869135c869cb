//! Between Bevy's images and the pictures that a game paints on the CPU.

use bevy::asset::RenderAssetUsages;
use image::{Rgba, RgbaImage};

use super::prelude::*;
use crate::data;

/// The colour as a pixel.
pub fn rgba(colour: Color) -> Rgba<u8> {
    Rgba(colour.to_srgba().to_u8_array())
}

/// Its pixels are dropped once they are on the GPU.
pub fn to_image(picture: RgbaImage) -> Image {
    Image::from_dynamic(picture.into(), true, RenderAssetUsages::RENDER_WORLD)
}

/// One of the assets' pictures. The built-in one stands in for a bad one.
pub fn pixels_of(name: &str, files: &Files) -> Option<RgbaImage> {
    files.assets().picture(name).or_else(|_| data::Assets::BUILT_IN.picture(name)).ok()
}

/// Whether any of these pictures has been saved again.
pub fn any_redrawn(names: &[&str], changes: &mut MessageReader<AssetEvent<Image>>) -> bool {
    changes.read().filter(|change| names.iter().any(|it| change.is_modified(&picture(it)))).count()
        > 0
}
