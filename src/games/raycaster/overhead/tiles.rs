//! The picture of each kind of cell, at the size that the map shows it.

use image::{
    RgbaImage,
    imageops::{self, FilterType},
};

use super::{Minimap, draw::draw_minimap};
use crate::{
    games::raycaster::Frame,
    shared::{pixels::Pixels, prelude::*},
    sim::raycaster::Cell,
};

const SHEET: &str = "raycaster/tiles.png";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, scale_tiles.in_set(Frame::Draw).before(draw_minimap));
}

/// Side by side, in the order of [`Cell`].
#[derive(Component, Default, Deref)]
pub struct Tiles(RgbaImage);

fn scale_tiles(minimap: Single<(&Minimap, &mut Tiles)>, mut pixels: Pixels) {
    let (minimap, mut tiles) = minimap.into_inner();
    let (width, side) = (Cell::COUNT as u32 * minimap.zoom as u32, minimap.zoom as u32);
    if (pixels.any_redrawn(&[SHEET]) || tiles.height() != side)
        && let Some(sheet) = pixels.of(SHEET)
    {
        tiles.0 = match side < sheet.height() {
            true => imageops::thumbnail(&sheet, width, side),
            false => imageops::resize(&sheet, width, side, FilterType::Nearest),
        };
    }
}
