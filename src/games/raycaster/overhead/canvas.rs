//! Tiles, lines and discs, drawn pixel by pixel in the level's coordinates.

use image::{
    RgbaImage,
    imageops::{self, FilterType},
};

use super::Minimap;
use crate::{
    shared::prelude::*,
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
    pub fn tiles(&mut self, grid: &Grid, sheet: &RgbaImage, shown_as: impl Fn(Cell) -> Cell) {
        let (area, zoom) = (self.area(), self.map.zoom as u32);
        let width = Cell::COUNT as u32 * zoom;
        let sheet = match zoom < sheet.height() {
            true => imageops::thumbnail(sheet, width, zoom),
            false => imageops::resize(sheet, width, zoom, FilterType::Nearest),
        };
        let texels = sheet.as_chunks().0;
        self.pixels.fill(self.colour(Ink::Night));
        for cell in cells_in(self.map.cells().intersect(grid.area())) {
            let (square, tile) = (self.square(cell), shown_as(grid.get(cell)) as i32 * zoom as i32);
            let part = square.intersect(area);
            for y in part.min.y..part.max.y {
                let from = (y - square.min.y) * width as i32 + tile + part.min.x - square.min.x;
                let (to, length) = (y * area.max.x + part.min.x, part.width() as usize);
                self.pixels[to as usize..][..length]
                    .copy_from_slice(&texels[from as usize..][..length]);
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
        self.theme[ink].to_srgba().to_u8_array()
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
