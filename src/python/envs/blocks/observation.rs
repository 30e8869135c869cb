//! What an agent sees of blocks, whether it presses keys or chooses placements.

use fearless_simd::{mask8x32, prelude::*, u8x32};
use serde::{Deserialize, Serialize};

use crate::{
    python::env::Space,
    sim::blocks::{Cell, HEIGHT, Kind, Player, Rules, SHOWN_HEIGHT, WIDTH},
};

/// The rows that an agent sees: those that are shown, and those in which a piece appears.
pub const ROWS: usize = SHOWN_HEIGHT + 2;
const CELLS: usize = ROWS * WIDTH;
const PREVIEWS: usize = 5;
/// The cells, the falling piece and the pieces that wait.
const BYTES: usize = CELLS + 4 + 2 + PREVIEWS;
/// What the falling piece's cells read as.
const FALLING: u8 = Cell::Garbage as u8 + 1;

pub type Observation = [u8; BYTES];

/// The last eight bytes of an observation, with a gap for the falling piece's row: the held piece,
/// whether a hold is allowed, and the previews. As one number, it is written and read at once.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Waiting(u64);

pub fn space() -> Space<u8> {
    let kinds = Kind::ALL.len() as u8;
    let piece = [kinds, 3, WIDTH as u8 - 1, HEIGHT as u8 - 1];
    let most = [&[FALLING; CELLS][..], &piece, &[kinds, 1], &[kinds; PREVIEWS]].concat();
    Space::flat(most.into_iter().map(|most| [0, most]).collect())
}

#[inline(always)]
pub fn observe<S: Simd>(
    simd: S,
    player: &Player,
    waiting: &Waiting,
    observation: &mut Observation,
) {
    const SPAN: usize = u32::BITS as usize;
    let field: &[u8] = bytemuck::cast_slice(player.field.cells().as_flattened());
    // Mostly in aligned vectors, since a store that straddles two costs double.
    let aligned = SPAN - observation.as_ptr().addr() % SPAN;
    for (first, length) in [(0, SPAN), (aligned, 6 * SPAN), (CELLS - SPAN, SPAN)] {
        observation[first..][..length].copy_from_slice(&field[first..][..length]);
    }
    let (cells, rest) = observation.split_at_mut(CELLS);
    rest[3..].copy_from_slice(&waiting.0.to_le_bytes());
    let Some(piece) = player.falling.piece() else { return rest[..4].fill(0) };
    rest[..4].copy_from_slice(&[
        code(piece.kind),
        piece.rotation as u8,
        piece.x as u8,
        piece.y as u8,
    ]);

    // One vector covers the piece, or as much of it as is in view.
    let (corner, stencil) = piece.stencil();
    let first = corner.min(CELLS - SPAN);
    let covers = mask8x32::from_bitmask(simd, u64::from(stencil) << (corner - first).min(SPAN));
    let behind = u8x32::from_slice(simd, &field[first..][..SPAN]);
    covers.select(u8x32::splat(simd, FALLING), behind).store_slice(&mut cells[first..][..SPAN]);
}

#[inline(always)]
pub fn waiting(Player { falling, queue, .. }: &Player, rules: Rules) -> Waiting {
    let bytes = |kinds: &[Kind]| kinds.iter().rfold(0, |all, &it| all << 8 | u64::from(code(it)));
    let previews = match queue.previews(rules) {
        // The usual number, which needs no loop.
        all if all.len() == PREVIEWS => bytes(&all[..PREVIEWS]),
        fewer => bytes(fewer),
    };
    let (held, may_hold) = (queue.held.map_or(0, code), falling.may_hold(rules));
    Waiting(u64::from(held) << 8 | u64::from(may_hold) << 16 | previews << 24)
}

#[inline]
fn code(kind: Kind) -> u8 {
    kind as u8 + 1
}
