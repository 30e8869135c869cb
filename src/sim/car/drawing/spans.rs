//! A set of pixels as runs along its rows. Work on it costs by the road, not by the picture.

use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

use crate::data::files::PICTURE_SIDE_LIMIT;

/// The pixels of row `y` from `start` up to, but without, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub y: i16,
    pub start: i16,
    pub end: i16,
}

impl Span {
    pub fn area(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn pixels(self) -> impl DoubleEndedIterator<Item = IVec2> {
        (self.start..self.end).map(move |x| IVec2::new(x.into(), self.y.into()))
    }
}

/// Some of the pixels of a picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spans {
    /// The picture's width and height.
    pub size: IVec2,
    /// In reading order, and never touching within a row.
    pub list: Vec<Span>,
}

impl Spans {
    /// The pixels, given row by row, that pass a test.
    pub fn of<P: Copy>(width: usize, pixels: &[P], passes: impl Fn(P) -> bool) -> Self {
        let mut list = Vec::new();
        for (y, row) in (0..).zip(pixels.chunks(width)) {
            let next = |from: usize, wanted: bool| {
                row[from..].iter().position(|&it| passes(it) == wanted).map(|gap| from + gap)
            };
            let mut end = 0;
            while let Some(start) = next(end, true) {
                end = next(start, false).unwrap_or(width);
                list.push(Span { y, start: start as i16, end: end as i16 });
            }
        }
        Self { size: IVec2::new(width as i32, (pixels.len() / width) as i32), list }
    }

    /// Whether these keep the rules above, which spans from a damaged replay may not.
    pub(in crate::sim::car) fn are_sound(&self) -> bool {
        let inside = |span: &Span| {
            (0..self.size.y).contains(&span.y.into())
                && (0..span.end).contains(&span.start)
                && i32::from(span.end) <= self.size.x
        };
        self.size.min_element() > 0
            && self.size.max_element() <= PICTURE_SIDE_LIMIT as i32
            && self.list.iter().all(inside)
            && self.list.is_sorted_by(|a, b| (a.y, a.end) < (b.y, b.start))
    }

    pub fn area(&self) -> usize {
        self.list.iter().map(|span| span.area()).sum()
    }

    pub fn pixels(&self) -> impl Iterator<Item = IVec2> {
        self.list.iter().flat_map(|span| span.pixels())
    }

    /// The index of the span that holds a pixel.
    pub fn find(&self, pixel: IVec2) -> Option<usize> {
        let before = |span: &Span| (i32::from(span.y), i32::from(span.end)) <= (pixel.y, pixel.x);
        let index = self.list.partition_point(before);
        let span = self.list.get(index)?;
        (i32::from(span.y) == pixel.y && i32::from(span.start) <= pixel.x).then_some(index)
    }

    /// The pixels that can be reached from `pixel` by steps along rows and columns.
    pub(in crate::sim::car) fn connected_to(&self, pixel: IVec2) -> Option<Self> {
        let (index, regions) = (self.find(pixel)?, self.regions(false));
        let members = self.list.iter().zip(&regions).filter(|(_, it)| **it == regions[index]);
        Some(Self { size: self.size, list: members.map(|(span, _)| *span).collect() })
    }

    /// All other pixels, with a border of one pixel round the picture.
    pub(in crate::sim::car) fn inverse(&self) -> Self {
        let (mut list, mut spans) = (Vec::new(), self.list.iter().peekable());
        for y in -1..=self.size.y as i16 {
            let mut start = -1;
            while let Some(span) = spans.next_if(|span| span.y == y) {
                list.push(Span { y, start, end: span.start });
                start = span.end;
            }
            list.push(Span { y, start, end: self.size.x as i16 + 1 });
        }
        Self { size: self.size, list }
    }

    /// The area of each of the [`regions`](Self::regions), by its index.
    pub(in crate::sim::car) fn areas_of(&self, regions: &[usize]) -> Vec<usize> {
        let mut areas = vec![0; regions.len()];
        self.list.iter().zip(regions).for_each(|(span, &region)| areas[region] += span.area());
        areas
    }

    /// For each span, the index of the first span of its connected region, by union-find.
    pub(in crate::sim::car) fn regions(&self, diagonals_join: bool) -> Vec<usize> {
        let reach = i16::from(diagonals_join);
        let mut parents: Vec<usize> = (0..self.list.len()).collect();
        let mut above = 0;
        for (index, span) in self.list.iter().enumerate() {
            let is_behind = |other: Span| (other.y + 1, other.end + reach) <= (span.y, span.start);
            while is_behind(self.list[above]) {
                above += 1;
            }
            let touches = |other: Span| other.y + 1 == span.y && other.start < span.end + reach;
            for other in (above..index).take_while(|&other| touches(self.list[other])) {
                let (a, b) = (root(&mut parents, index), root(&mut parents, other));
                parents[a.max(b)] = a.min(b);
            }
        }
        (0..parents.len()).map(|index| root(&mut parents, index)).collect()
    }
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
