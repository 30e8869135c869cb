//! Sets of places on sixteen boards, a vector for each row.

use fearless_simd::{prelude::*, u16x16};

use super::LANES;
use crate::sim::blocks::HEIGHT;

/// The furthest that a turn looks up or down from the row that it ends in.
pub(super) const MARGIN: usize = 4;

/// Rows of all the boards, with a margin under the floor that stays empty, and one on top.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Plane([[u16; LANES]; HEIGHT + 4 * MARGIN]);

impl Default for Plane {
    fn default() -> Self {
        Self([[0; LANES]; _])
    }
}

impl Plane {
    #[inline(always)]
    pub fn lane(&self, y: usize, lane: usize) -> u16 {
        self.0[y + MARGIN][lane]
    }

    pub fn set_lane(&mut self, y: usize, lane: usize, row: u16) {
        self.0[y + MARGIN][lane] = row;
    }

    /// Row `y + dy`.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, y: usize, dy: i8) -> u16x16<S> {
        u16x16::simd_from(simd, self.0[y + (MARGIN as i8 + dy) as usize])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, y: usize, row: u16x16<S>) {
        self.0[y + MARGIN] = row.into();
    }
}

/// The places moved `dx` columns to the right.
#[inline(always)]
pub(super) fn shifted<S: Simd>(places: u16x16<S>, dx: i8) -> u16x16<S> {
    if dx >= 0 { places << dx as u32 } else { places >> -dx as u32 }
}

/// Spreads places to both ends of the runs that they `fit` in.
#[inline(always)]
pub(super) fn slide<S: Simd>(mut places: u16x16<S>, mut fits: u16x16<S>) -> u16x16<S> {
    // To the right by a carry, which runs up through a run of ones and clears it.
    places |= fits & !(fits + places);
    // To the left in doubling strides.
    for stride in [1, 2, 4, 8] {
        places |= fits & places >> stride;
        fits &= fits >> stride;
    }
    places
}

#[inline(always)]
pub(super) fn differ<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> bool {
    a.simd_eq(b).any_false()
}
