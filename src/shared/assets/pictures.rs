//! The PNG files of each asset folder.

use bevy::prelude::*;

use crate::{
    data::{self, Fault},
    shared::pixels::to_image,
};

pub(super) fn plugin(app: &mut App) {
    super::keep_loaded(app, ".png", decode);
}

/// A picture by its name, such as `flappy/ring.png`.
pub fn picture(name: &str) -> Handle<Image> {
    super::handle(name)
}

/// The part of a picture that is one of its frames, which lie side by side.
pub fn frame(size: Vec2, index: usize) -> Option<Rect> {
    let corner = Vec2::new(size.x * index as f32, 0.0);
    // A hair inside, so that no pixel of the next frame shows at the edge.
    Some(Rect::from_corners(corner, corner + size).inflate(-0.01))
}

fn decode(assets: &data::Assets, name: &str) -> Result<Image, Fault> {
    assets.picture(name).map(to_image)
}
