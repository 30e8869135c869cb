//! The sprite of one cell.

use bevy::ecs::query::QueryData;

use super::layout::{CELL, Layer};
use crate::{
    shared::{prelude::*, widgets::shown_if},
    sim::blocks::{Cell, Kind},
};

/// Of the pieces that are held or to come, in pixels.
pub const SMALL_CELL: f32 = 12.0;

/// A frame of the sheets of tiles. All but the cells are white, to be tinted.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Flash,
    Cell(Cell),
    Outline,
    Cross,
}

impl Face {
    fn frame(self, size: f32) -> Option<Rect> {
        let index = match self {
            Self::Flash => 0,
            Self::Cell(cell) => cell as usize,
            Self::Outline => 9,
            Self::Cross => 10,
        };
        frame(Vec2::splat(size), index)
    }

    pub fn sprite(self) -> Sprite {
        Sprite { rect: self.frame(CELL), ..Sprite::from_image(picture("blocks/tiles.png")) }
    }
}

pub fn ink_of(kind: Kind) -> Ink {
    [Ink::Cyan, Ink::Gold, Ink::Violet, Ink::Orange, Ink::Blue, Ink::Green, Ink::Red][kind as usize]
}

/// The length of a tile's side.
#[derive(Component)]
pub struct TileSize(f32);

/// A tile that is hidden until it is shown.
pub fn tile(layer: Layer) -> impl Bundle {
    (TileSize(CELL), Face::Flash.sprite(), layer.at(Vec2::ZERO), Visibility::Hidden)
}

pub fn small_tile() -> impl Bundle {
    let sprite = Sprite::from_image(picture("blocks/small_tiles.png"));
    (TileSize(SMALL_CELL), sprite, Layer::Tiles.at(Vec2::ZERO), Visibility::Hidden)
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Tile {
    parent: &'static ChildOf,
    size: &'static TileSize,
    sprite: &'static mut Sprite,
    transform: &'static mut Transform,
    visibility: &'static mut Visibility,
}

impl TileItem<'_, '_> {
    pub fn side(&self) -> Entity {
        self.parent.parent()
    }

    /// Shows a face at a place in a colour, or nothing.
    pub fn show(&mut self, look: Option<(Face, Vec2, Color)>) {
        self.visibility.set_if_neq(shown_if(look.is_some()));
        let Some((face, place, color)) = look else { return };
        let translation = place.extend(self.transform.translation.z);
        self.transform.set_if_neq(Transform::from_translation(translation));
        let rect = face.frame(self.size.0);
        if (self.sprite.rect, self.sprite.color) != (rect, color) {
            (self.sprite.rect, self.sprite.color) = (rect, color);
        }
    }
}
