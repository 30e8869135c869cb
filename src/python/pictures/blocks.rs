//! The field, with the held piece on its left and the previews on its right.

use std::sync::LazyLock;

use bevy_math::IVec2;
use image::{RgbaImage, imageops};

use super::canvas::{art, frame};
use crate::sim::blocks::{Cell, Kind, Piece, Player, Rules, WIDTH};

/// The bottom left corner of the field, and the width of the well's rim round it.
const CORNER: IVec2 = IVec2::new(240, 356);
const RIM: i32 = 4;

struct Art {
    /// The sky, with the empty well.
    backdrop: RgbaImage,
    /// By [`Cell`].
    tiles: [RgbaImage; Cell::Garbage as usize + 1],
}

static ART: LazyLock<Art> = LazyLock::new(|| {
    let [mut backdrop, well, tiles] =
        ["sky", "well", "tiles"].map(|it| art(&format!("blocks/{it}.png")));
    let corner = CORNER + IVec2::new(-RIM, RIM - well.height() as i32);
    imageops::overlay(&mut backdrop, &well, corner.x.into(), corner.y.into());
    let tile = |index| frame(&tiles, index as u32, tiles.width() / tiles.height());
    Art { backdrop, tiles: std::array::from_fn(tile) }
});

pub fn blocks(player: &Player, rules: Rules) -> RgbaImage {
    let Player { field, falling, queue, .. } = player;
    let mut picture = ART.backdrop.clone();
    let mut draw = |x: i8, y: i8, cell: Cell| {
        let tile = &ART.tiles[cell as usize];
        let corner = CORNER + IVec2::new(x.into(), (-1 - y).into()) * tile.width() as i32;
        imageops::overlay(&mut picture, tile, corner.x.into(), corner.y.into());
    };
    for (y, row) in (0..).zip(&field.cells()[..field.board().height()]) {
        let filled = (0..).zip(row).filter(|(_, cell)| **cell != Cell::Empty);
        filled.for_each(|(x, &cell)| draw(x, y, cell));
    }
    let beside = |kind: Kind, x, slot: i8| Piece { x, y: 18 - 3 * slot, ..Piece::appearing(kind) };
    let held = queue.held.map(|kind| beside(kind, -4, 0));
    let previews = queue
        .previews(rules)
        .iter()
        .copied()
        .zip(0..)
        .map(|it| beside(it.0, WIDTH as i8 + 2, it.1));
    for piece in previews.chain(held).chain(falling.piece()) {
        piece.cells().into_iter().for_each(|(x, y)| draw(x, y, piece.kind.into()));
    }
    picture
}
