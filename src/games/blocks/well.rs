//! The well, the stack in it, the falling piece and its ghost.

use bevy::sprite::Anchor;

use super::{
    Show,
    layout::{Layer, ROWS_IN_VIEW, centre_of},
    player::{Falling, Field, Rulebook},
    tiles::{Face, Tile, ink_of, tile},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Cell, Stage, WIDTH},
};

/// The thickness of the walls and the floor, in pixels.
const WALL: f32 = 4.0;
/// The stack is a little darker than the piece in play.
const STACK_BRIGHTNESS: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress_wells.in_set(Show::Dress))
        .add_systems(Update, (draw_stacks, draw_pieces, draw_ghosts).in_set(Show::Draw));
}

#[derive(Component)]
struct StackTile(i8, i8);

/// With the index of its cell.
#[derive(Component)]
struct PieceTile(usize);

#[derive(Component)]
struct GhostTile(usize);

fn dress_wells(mut commands: Commands, sides: Query<Entity, Added<Field>>) {
    for side in sides {
        let mut side = commands.entity(side);
        let well = Sprite::from_image(picture("blocks/well.png"));
        side.with_child((well, Anchor::BOTTOM_LEFT, Layer::Frame.at(Vec2::splat(-WALL))));
        for y in 0..ROWS_IN_VIEW as i8 {
            for x in 0..WIDTH as i8 {
                side.with_child((StackTile(x, y), tile(Layer::Tiles)));
            }
        }
        for index in 0..4 {
            side.with_child((PieceTile(index), tile(Layer::Tiles)));
            side.with_child((GhostTile(index), tile(Layer::Ghost)));
        }
    }
}

fn draw_stacks(tiles: Query<(&StackTile, Tile)>, sides: Query<(&Field, &Falling)>) {
    for (&StackTile(x, y), mut tile) in tiles {
        let Ok((field, falling)) = sides.get(tile.side()) else { continue };
        let face = match field.cells()[y as usize][x as usize] {
            Cell::Empty => None,
            _ if falling.stage() == Stage::ToppedOut => Some(Cell::Garbage),
            cell => Some(cell),
        };
        tile.show(face.map(|it| (Face::Cell(it), centre_of((x, y)), grey(STACK_BRIGHTNESS))));
    }
}

/// A piece darkens as its lock delay runs out.
fn draw_pieces(tiles: Query<(&PieceTile, Tile)>, sides: Query<&Falling>, book: Rulebook) {
    for (&PieceTile(index), mut tile) in tiles {
        let Ok(falling) = sides.get(tile.side()) else { continue };
        let colour = grey(1.0 - 0.45 * falling.lock_progress(book.rules()));
        let piece = falling.piece();
        tile.show(
            piece.map(|it| (Face::Cell(it.kind.into()), centre_of(it.cells()[index]), colour)),
        );
    }
}

fn draw_ghosts(
    tiles: Query<(&GhostTile, Tile)>,
    sides: Query<(&Field, &Falling)>,
    book: Rulebook,
    theme: Res<Theme>,
) {
    for (&GhostTile(index), mut tile) in tiles {
        let Ok((field, falling)) = sides.get(tile.side()) else { continue };
        let piece = falling.piece().filter(|_| book.rules().is_modern());
        let ghost = piece.map(|piece| field.board().dropped(piece));
        tile.show(
            ghost.map(|it| (Face::Outline, centre_of(it.cells()[index]), theme[ink_of(it.kind)])),
        );
    }
}

fn grey(brightness: f32) -> Color {
    Color::srgb(brightness, brightness, brightness)
}
