//! The boxes beside the field: the piece on hold, and those to come.

use bevy::sprite::Anchor;

use super::{
    Show,
    layout::{FIELD, Layer, SLOT_TITLE, pinned_to, slot_area},
    player::{Falling, Field, Queue, Rulebook},
    tiles::{Face, SMALL_CELL, Tile, small_tile},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Cell, Kind, Piece, Rules, Slot},
};

pub const MOST_PREVIEWS: u8 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress_slots.in_set(Show::Dress))
        .add_systems(Update, (fit_preview_boxes, draw_slots).in_set(Show::Draw));
}

/// With the index of its cell.
#[derive(Component)]
struct SlotTile(Slot, usize);

#[derive(Component)]
struct PreviewBox;

/// All the slots that the rules can have.
pub fn slots(rules: Rules) -> impl Iterator<Item = Slot> + use<> {
    (0..MOST_PREVIEWS).map(Slot::Preview).chain(rules.is_modern().then_some(Slot::Hold))
}

fn dress_slots(
    mut commands: Commands,
    sides: Query<(Entity, &Transform), Added<Field>>,
    book: Rulebook,
) {
    for (side, transform) in sides {
        for slot in slots(book.rules()) {
            for index in 0..4 {
                commands.spawn((SlotTile(slot, index), small_tile(), ChildOf(side)));
            }
            let title = match slot {
                Slot::Hold => "HOLD",
                Slot::Preview(0) => "NEXT",
                _ => continue,
            };
            let corner = Vec2::new(slot_area(slot).min.x, FIELD.y);
            let node = pinned_to(transform, corner + Vec2::new(6.0, -3.0));
            commands.spawn((InRun, node, label(title, TextSize::Small, Ink::Violet)));
            let placed = (Anchor::TOP_LEFT, Layer::Frame.at(corner), ChildOf(side));
            commands.spawn((box_sprite(1), placed)).insert_if(PreviewBox, || slot != Slot::Hold);
        }
    }
}

fn box_sprite(slots: usize) -> Sprite {
    let slot = slot_area(Slot::Hold).size();
    let slicer = TextureSlicer { border: BorderRect::all(3.0), ..default() };
    Sprite {
        custom_size: Some(Vec2::new(slot.x, SLOT_TITLE + slot.y * slots as f32 + 3.0)),
        image_mode: SpriteImageMode::Sliced(slicer),
        ..Sprite::from_image(picture("blocks/box.png"))
    }
}

fn fit_preview_boxes(boxes: Query<&mut Sprite, With<PreviewBox>>, book: Rulebook) {
    let size = box_sprite(book.rules().previews()).custom_size;
    for sprite in boxes {
        sprite.map_unchanged(|sprite| &mut sprite.custom_size).set_if_neq(size);
    }
}

fn draw_slots(tiles: Query<(&SlotTile, Tile)>, sides: Query<(&Queue, &Falling)>, book: Rulebook) {
    for (&SlotTile(slot, index), mut tile) in tiles {
        let Ok((queue, falling)) = sides.get(tile.side()) else { continue };
        let (kind, is_spent) = match slot {
            Slot::Preview(place) => {
                (queue.previews(book.rules()).get(usize::from(place)).copied(), false)
            }
            _ => (queue.held, !falling.may_hold(book.rules())),
        };
        tile.show(kind.map(|kind| {
            let face = Face::Cell(if is_spent { Cell::Garbage } else { kind.into() });
            (face, slot_area(slot).center() + centred_cell(kind, index), Color::WHITE)
        }));
    }
}

/// Where one cell lies when the whole piece is centred.
fn centred_cell(kind: Kind, index: usize) -> Vec2 {
    let cells = Piece::appearing(kind).cells().map(|(x, y)| Vec2::new(x.into(), y.into()));
    let bounds = cells.iter().fold(Rect::EMPTY, |bounds, &cell| bounds.union_point(cell));
    (cells[index] - bounds.center()) * SMALL_CELL
}
