//! Tiles, lines and discs, drawn pixel by pixel in the level's coordinates.

use super::{Minimap, tiles::Tiles};
use crate::{
    shared::{pixels::rgba, prelude::*},
    sim::raycaster::{Cell, Grid, cells_in, editor::line},
};

/// An ink and its opacity.
pub type Wash = (Ink, f32);

pub struct Canvas<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub map: Minimap,
    pub theme: &'a Theme,
}

impl Canvas<'_> {
    fn area(&self) -> IRect {
        IRect { min: IVec2::ZERO, max: self.map.place.size().as_ivec2() }
    }

    /// Covers the canvas with the tile of each cell. Only the cells in view are looked at.
    pub fn tiles(&mut self, grid: &Grid, tiles: &Tiles, shown_as: impl Fn(Cell) -> Cell) {
        let (area, origin) = (self.area(), self.map.origin().as_ivec2());
        let (zoom, texels) = (self.map.zoom as i32, tiles.as_chunks().0);
        let covered = IRect { min: origin, max: origin + grid.size() * zoom }.intersect(area);
        self.pixels.fill(self.colour(Ink::Night));
        for y in (covered.min.y..covered.max.y).take_while(|_| !covered.is_empty()) {
            let first = IVec2::new(covered.min.x, y) - origin;
            let (mut cell, mut texel) = (first / zoom, first % zoom);
            let texels = &texels[texel.y as usize * tiles.width() as usize..];
            let row = &mut self.pixels[(y * area.max.x + covered.min.x) as usize..];
            let mut rest = &mut row[..covered.width() as usize];
            while !rest.is_empty() {
                let (part, after) = rest.split_at_mut(rest.len().min((zoom - texel.x) as usize));
                let from = shown_as(grid.get(cell)) as i32 * zoom + texel.x;
                part.copy_from_slice(&texels[from as usize..][..part.len()]);
                (rest, cell.x, texel.x) = (after, cell.x + 1, 0);
            }
        }
    }

    pub fn fill_cell(&mut self, cell: IVec2, wash: Wash) {
        self.blend(cells_in(self.square(cell).intersect(self.area())), wash);
    }

    pub fn outline_cell(&mut self, cell: IVec2, wash: Wash) {
        self.outline(self.square(cell).inflate(1), wash);
    }

    pub fn frame(&mut self, wash: Wash) {
        self.outline(self.area(), wash);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, wash: Wash) {
        let (from, to) = (self.map.pixel(from), self.map.pixel(to));
        // Only the stretch that can be on the canvas is walked, however long the line is.
        let (middle, radius) = (self.map.place.half_size(), self.map.place.half_size().length());
        let nearest = (middle - from).dot((to - from).normalize_or_zero());
        let [from, to] = [-radius, radius].map(|it| from.move_towards(to, (nearest + it).max(0.0)));
        self.blend(line(from.floor().as_ivec2(), to.floor().as_ivec2()), wash);
    }

    /// The radius is in pixels.
    pub fn disc(&mut self, centre: Vec2, radius: f32, wash: Wash) {
        let centre = self.map.pixel(centre).floor().as_ivec2();
        let square = IRect { min: centre, max: centre + 1 }.inflate(radius as i32);
        let is_inside = |at: &IVec2| (at - centre).as_vec2().length() <= radius;
        self.blend(cells_in(square).filter(is_inside), wash);
    }

    fn square(&self, cell: IVec2) -> IRect {
        let min = self.map.pixel(cell.as_vec2()).as_ivec2();
        IRect { min, max: min + self.map.zoom as i32 }
    }

    fn outline(&mut self, IRect { min, max }: IRect, wash: Wash) {
        let corners = [min, min.with_x(max.x - 1), max - 1, min.with_y(max.y - 1), min];
        self.blend(corners.windows(2).flat_map(|ends| line(ends[0], ends[1]).skip(1)), wash);
    }

    fn colour(&self, ink: Ink) -> [u8; 4] {
        rgba(self.theme[ink]).0
    }

    fn blend(&mut self, pixels: impl Iterator<Item = IVec2>, (ink, opacity): Wash) {
        let (size, colour) = (self.area().max, self.colour(ink));
        for at in pixels.filter(|at| at.min_element() >= 0 && at.x < size.x && at.y < size.y) {
            for (channel, ink) in
                self.pixels[(at.y * size.x + at.x) as usize].iter_mut().zip(colour)
            {
                *channel = f32::from(*channel).lerp(f32::from(ink), opacity) as u8;
            }
        }
    }
}
