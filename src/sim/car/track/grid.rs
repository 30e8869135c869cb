//! A value for each pixel of a picture, and for a border of one pixel round it.

use std::ops::{Add, BitAnd, Index, IndexMut, Mul, Range};

use bevy_math::{IVec2, Vec2};
use bytemuck::Zeroable;

use crate::sim::car::drawing::{Span, Spans};

/// The width of a strip, in pixels.
pub const STRIP: i32 = 16;

/// The steps to the pixels that share a side with a pixel.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The pixel that holds a point. Everything left of or above the picture counts as its border.
#[inline]
pub fn pixel_at(point: Vec2) -> IVec2 {
    // `floor` is a library call on processors older than SSE4, which the build allows for.
    let floor = |it: f32| if it < 0.0 { -1 } else { it.min(1e6) as i32 };
    IVec2::new(floor(point.x), floor(point.y))
}

/// Stored in upright strips and not in rows, so that a road takes up few pages of memory.
pub struct Grid<T> {
    pub size: IVec2,
    pub cells: Vec<T>,
}

impl<T: Copy + Zeroable> Grid<T> {
    /// The system hands out zeroed memory as it is touched, so pixels off the road cost nothing.
    pub fn zeroed(size: IVec2) -> Self {
        Self { size, cells: vec![T::zeroed(); ((size.x + 1 + STRIP) * (size.y + 2)) as usize] }
    }

    /// Gives each pixel of `road` a new value, from its old one and its place.
    #[inline]
    pub fn update(&mut self, road: &Spans, mut change: impl FnMut(T, usize) -> T) {
        for &span in &road.list {
            for (_, run) in self.runs(span) {
                for place in run {
                    self.cells[place] = change(self.cells[place], place);
                }
            }
        }
    }

    /// Shows each pixel of `road` with its place, in reading order.
    #[inline]
    pub fn visit(&self, road: &Spans, mut visit: impl FnMut(IVec2, usize)) {
        for &span in &road.list {
            for (mut pixel, run) in self.runs(span) {
                for place in run {
                    visit(pixel, place);
                    pixel.x += 1;
                }
            }
        }
    }

    /// Beyond the border, the border goes on.
    #[inline]
    pub fn get(&self, pixel: IVec2) -> T {
        self[pixel.max(IVec2::NEG_ONE).min(self.size)]
    }
}

impl<T> Grid<T> {
    /// A pixel's index among the cells, for one pixel or for a vector of them.
    #[inline(always)]
    pub fn place<N>(&self, x: N, y: N) -> N
    where
        N: Copy
            + Add<Output = N>
            + Add<i32, Output = N>
            + Mul<i32, Output = N>
            + BitAnd<i32, Output = N>,
    {
        let (x, y) = (x + 1, y + 1);
        (x & -STRIP) * (self.size.y + 2) + y * STRIP + (x & (STRIP - 1))
    }

    /// A span cut where it leaves a strip: each part's first pixel, and its places.
    #[inline(always)]
    pub fn runs(
        &self,
        span: Span,
    ) -> impl DoubleEndedIterator<Item = (IVec2, Range<usize>)> + use<T> {
        let (start, end, y) = (i32::from(span.start), i32::from(span.end), i32::from(span.y));
        let (row, height) = (self.place(-1, y), self.size.y + 2);
        ((start + 1) / STRIP..end / STRIP + 1).map(move |strip| {
            let left = strip * STRIP - 1;
            let place = |x: i32| (row + strip * STRIP * height + x - left) as usize;
            let (from, to) = (start.max(left), end.min(left + STRIP));
            (IVec2::new(from, y), place(from)..place(to))
        })
    }

    /// What takes a place to that of each of its [`SIDES`]. Two of them add up to a diagonal.
    #[inline(always)]
    pub fn steps_from(&self, place: i32) -> [i32; 4] {
        let to_next_strip = STRIP * (self.size.y + 1) + 1;
        let step = |edge: i32| if place & (STRIP - 1) == edge { to_next_strip } else { 1 };
        [step(STRIP - 1), STRIP, -step(0), -STRIP]
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pixel: IVec2) -> &T {
        &self.cells[self.place(pixel.x, pixel.y) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pixel: IVec2) -> &mut T {
        let place = self.place(pixel.x, pixel.y) as usize;
        &mut self.cells[place]
    }
}
