//! Between Bevy's images and the pictures that a game paints on the CPU.

use bevy::{asset::RenderAssetUsages, ecs::system::SystemParam, platform::collections::HashMap};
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

/// The pixels of the assets' pictures, which are otherwise on the GPU alone.
#[derive(SystemParam)]
pub struct Pixels<'w, 's> {
    files: Res<'w, Files>,
    changes: MessageReader<'w, 's, AssetEvent<Image>>,
    last_good: Local<'s, HashMap<&'static str, RgbaImage>>,
}

impl Pixels<'_, '_> {
    /// The last good version stands in for a bad one, or else the built-in one.
    pub fn of(&mut self, name: &'static str) -> Option<RgbaImage> {
        if let Ok(pixels) = self.files.assets().picture(name) {
            self.last_good.insert(name, pixels);
        }
        self.last_good.get(name).cloned().or_else(|| data::Assets::BUILT_IN.picture(name).ok())
    }

    /// Whether any of these pictures has been saved again.
    pub fn any_redrawn(&mut self, names: &[&str]) -> bool {
        let is_named =
            |change: &&AssetEvent<_>| names.iter().any(|it| change.is_modified(&picture(it)));
        self.changes.read().filter(is_named).count() > 0
    }
}
