//! The walls, as a distance field that beams and collision can skip through.

use bevy_math::IVec2;

use super::grid::{Grid, STRIP};
use crate::sim::car::drawing::{Span, Spans};

/// The directions that a square can open in, in the order of a pixel's four values.
const QUADRANTS: [IVec2; 4] = [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE];

/// For each pixel and each quadrant, the side of the largest free square with that pixel as its
/// corner: 0 in a wall.
///
/// Unlike a circle round the pixel, such a square ignores the walls that a beam is leaving, and
/// ends on whole pixels, so nothing is approximate.
pub struct Walls(Grid<[u8; 4]>);

impl Walls {
    /// Everything but the road is wall.
    pub fn around(road: &Spans) -> Self {
        let mut grid = Grid::<[u8; 4]>::zeroed(road.size);
        for (quadrant, step) in QUADRANTS.into_iter().enumerate() {
            let mut fill = |span: &Span| grow_squares(&mut grid, *span, quadrant, step);
            if step.y > 0 {
                road.list.iter().rev().for_each(&mut fill)
            } else {
                road.list.iter().for_each(fill)
            }
        }
        Self(grid)
    }

    /// The picture's width and height.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.0.size
    }

    /// Whether the pixel is wall, as all beyond the picture is.
    #[inline]
    pub fn contains(&self, pixel: IVec2) -> bool {
        self.square_from(pixel) == 0
    }

    /// The side of the largest free square whose top left pixel this is.
    #[inline]
    pub(in crate::sim::car) fn square_from(&self, pixel: IVec2) -> i32 {
        self.0.get(pixel)[0].into()
    }

    /// The steps to the nearest wall, where a step may be diagonal. At most 255.
    pub fn clearance(&self, pixel: IVec2) -> u8 {
        clearance_of(self.0.get(pixel))
    }

    /// The first wall pixel of row `y` from column `x` to column `last`.
    #[inline]
    pub(in crate::sim::car) fn first_in_row(&self, y: i32, mut x: i32, last: i32) -> Option<IVec2> {
        while x <= last {
            match self.0.get(IVec2::new(x, y)) {
                [0, ..] => return Some(IVec2::new(x, y)),
                [down, _, up, _] => x += i32::from(down.max(up)),
            }
        }
        None
    }

    #[inline]
    pub(in crate::sim::car) fn squares(&self) -> &Grid<[u8; 4]> {
        &self.0
    }
}

#[inline(always)]
pub(super) fn clearance_of([a, b, c, d]: [u8; 4]) -> u8 {
    a.min(b).min(c.min(d))
}

/// A square is one larger than the least of the three that lie ahead of it.
fn grow_squares(grid: &mut Grid<[u8; 4]>, span: Span, quadrant: usize, step: IVec2) {
    let (runs, cells) = (grid.runs(span), &mut grid.cells[..]);
    let to_next_row = (step.y * STRIP) as isize;
    // The least of the two that lie in the column ahead.
    let mut beside = 0;
    let mut grow = |place: usize| {
        let ahead = cells[place.wrapping_add_signed(to_next_row)][quadrant];
        let side = ahead.min(beside).saturating_add(1);
        cells[place][quadrant] = side;
        beside = ahead.min(side);
    };
    if step.x > 0 {
        runs.rev().for_each(|(_, run)| run.rev().for_each(&mut grow));
    } else {
        runs.for_each(|(_, run)| run.for_each(&mut grow));
    }
}
