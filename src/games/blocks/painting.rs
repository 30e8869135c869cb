//! Painting the field and changing the pieces beside it, under the mouse or the brush.

use bevy::math::U8Vec2;

use super::{
    Blocks, Show,
    brush::Brush,
    layout::{CELL, FIELD, ROWS_IN_VIEW, slot_area},
    player::{Field, History, Rulebook},
    practice::Tool,
    slots::slots,
};
use crate::{
    shared::{prelude::*, tools::MenuKey},
    sim::blocks::{Cell, Edit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, find_touch.pipe(paint).run_if(has_attention).in_set(Show::Draw));
}

/// A button that is down, and where.
#[derive(Clone, Copy)]
struct Touch {
    /// In the side's coordinates.
    place: Vec2,
    cell: Cell,
    /// Whether it went down in this frame.
    is_new: bool,
}

fn cell_under(place: Vec2, field: &Field) -> Option<(U8Vec2, Cell)> {
    let at = (place / CELL).floor().as_ivec2();
    let cell = field.cells()[..ROWS_IN_VIEW].get(at.y as usize)?.get(at.x as usize)?;
    Some((at.as_u8vec2(), *cell))
}

fn find_touch(
    you: Query<(&Transform, &Field), With<History>>,
    brush: Option<Single<&Brush>>,
    (controls, pointer): (Res<Controls>, Res<Pointer>),
    mut brush_cell: Local<Option<Cell>>,
) -> Option<Touch> {
    let (side, field) = you.single().ok()?;
    // The brush has one button, which erases if it goes down on a filled cell.
    let is_new = controls.pressed(MenuKey::Confirm);
    brush_cell.take_if(|_| !controls.held(MenuKey::Confirm));
    if let Some(place) = brush.map(|brush| brush.area().center()) {
        let is_filled = cell_under(place, field).is_some_and(|(_, cell)| cell != Cell::Empty);
        if is_new {
            *brush_cell = Some(if is_filled { Cell::Empty } else { Cell::Garbage });
        }
        if let Some(cell) = *brush_cell {
            return Some(Touch { place, cell, is_new });
        }
    }
    let buttons = [(Tool::Paint, Cell::Garbage), (Tool::Erase, Cell::Empty)];
    let (tool, cell) =
        buttons.into_iter().find(|it| controls.held(it.0) || controls.pressed(it.0))?;
    let place = pointer.world? - side.translation.truncate();
    Some(Touch { place, cell, is_new: controls.pressed(tool) })
}

fn paint(
    In(touch): In<Option<Touch>>,
    field: Single<&Field, With<History>>,
    book: Rulebook,
    mut edits: ResMut<Edits<Blocks>>,
    mut last: Local<Option<Touch>>,
) {
    let before = std::mem::replace(&mut *last, touch);
    let Some(Touch { place, cell, is_new }) = touch else { return };
    if is_new {
        edits.send(Edit::NewStroke);
        let slot = slots(book.rules()).find(|&slot| slot_area(slot).contains(place));
        if let Some(slot) = slot.filter(|_| cell != Cell::Empty) {
            edits.send(Edit::Cycle(slot));
        }
    }
    // A quick stroke passes over several cells in a frame.
    let from = before.filter(|_| !is_new).map_or(place, |before| before.place);
    let steps = (2.0 * place.distance(from).min(FIELD.y) / CELL) as u32 + 1;
    for step in 1..=steps {
        if let Some((at, old)) = cell_under(from.lerp(place, step as f32 / steps as f32), &field)
            && (old == Cell::Empty) != (cell == Cell::Empty)
        {
            edits.send(Edit::Paint { x: at.x, y: at.y, cell });
        }
    }
}
