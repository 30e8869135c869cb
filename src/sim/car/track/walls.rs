//! The walls, as a distance field that beams and collision can skip through.

use bevy_math::IVec2;

use super::grid::Grid;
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
            // A square is one larger than the least of the three that lie ahead of it.
            let mut fill = |span: &Span| {
                let mut side = 0;
                let grow = |pixel: IVec2| {
                    let ahead = [step.with_x(0), step].map(|it| grid[pixel + it][quadrant]);
                    side = ahead[0].min(ahead[1]).min(side).saturating_add(1);
                    grid[pixel][quadrant] = side;
                };
                if step.x > 0 {
                    span.pixels().rev().for_each(grow)
                } else {
                    span.pixels().for_each(grow)
                }
            };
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

    #[inline]
    pub fn contains(&self, pixel: IVec2) -> bool {
        self.square_from(pixel) == 0
    }

    /// The side of the largest free square whose top left pixel this is.
    #[inline]
    pub fn square_from(&self, pixel: IVec2) -> i32 {
        self.0.get(pixel)[0].into()
    }

    /// The steps to the nearest wall, where a step may be diagonal. At most 255.
    pub fn clearance(&self, pixel: IVec2) -> u8 {
        self.0.get(pixel).into_iter().fold(u8::MAX, u8::min)
    }

    /// The first wall pixel of row `y` from column `x` to column `last`.
    #[inline]
    pub fn first_in_row(&self, y: i32, mut x: i32, last: i32) -> Option<IVec2> {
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
