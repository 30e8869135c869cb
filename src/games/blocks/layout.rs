//! Where things are. A side's own coordinates start at the bottom left corner of its field.

use crate::{
    shared::prelude::*,
    sim::blocks::{SHOWN_HEIGHT, Slot, WIDTH},
};

/// In pixels.
pub const CELL: f32 = 16.0;
pub const FIELD: Vec2 = Vec2::new(WIDTH as f32 * CELL, SHOWN_HEIGHT as f32 * CELL);
/// The rows that reach into the stage.
pub const ROWS_IN_VIEW: usize = SHOWN_HEIGHT + 2;

/// Where a side stands on the stage.
pub const ALONE: Vec2 = Vec2::new(-80.0, -161.0);
pub const LEFT: Vec2 = Vec2::new(-234.0, ALONE.y);
pub const RIGHT: Vec2 = Vec2::new(86.0, ALONE.y);

/// The inner edges of the columns on either side of the field.
pub const LEFT_COLUMN: f32 = -13.0;
pub const RIGHT_COLUMN: f32 = FIELD.x + 9.0;

/// The room for one held or coming piece, and for the title above the first.
const SLOT: Vec2 = Vec2::new(58.0, 30.0);
pub const SLOT_TITLE: f32 = 16.0;

/// The draw order within a side.
#[derive(Clone, Copy)]
pub enum Layer {
    Frame,
    Glow,
    Ghost,
    Tiles,
    Marks,
    Flashes,
}

impl Layer {
    pub fn at(self, position: Vec2) -> Transform {
        Transform::from_translation(position.extend(f32::from(self as u8)))
    }
}

pub fn centre_of((x, y): (i8, i8)) -> Vec2 {
    (Vec2::new(x.into(), y.into()) + 0.5) * CELL
}

pub fn slot_area(slot: Slot) -> Rect {
    let (left, index) = match slot {
        Slot::Preview(index) => (RIGHT_COLUMN, index),
        Slot::Hold | Slot::Falling => (LEFT_COLUMN - SLOT.x, 0),
    };
    let top = FIELD.y - SLOT_TITLE - SLOT.y * f32::from(index);
    Rect::new(left, top - SLOT.y, left + SLOT.x, top)
}

/// A UI node with its top left corner at a place on a side.
pub fn pinned_to(side: &Transform, place: Vec2) -> Node {
    let on_stage = side.translation.truncate() + place;
    // Not through `pinned`, for which a node that starts off the stage would hang from the right.
    Node { left: px(STAGE.x / 2.0 + on_stage.x), ..pinned(0.0, STAGE.y / 2.0 - on_stage.y) }
}
