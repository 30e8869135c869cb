//! The first-person picture, drawn on the CPU.
//!
//! Rays are cast by column, but pixels are written by row, eight at a time. The eye is at half the
//! height of a wall, so the picture's lower half mirrors the geometry of its upper half. Textures
//! are therefore stored folded, and one lookup gives a pixel of each half.

mod columns;
mod frame;
mod kernel;
mod skin;
mod sprites;
mod texture;

use bevy_math::UVec2;
use fearless_simd::dispatch;
use rayon::prelude::*;

pub use frame::Frame;
pub use skin::{Picture, Skin};
pub use sprites::Sprite;

use self::{
    columns::{Extent, Lens, Strip},
    kernel::Painter,
    sprites::Billboard,
};
use super::{Level, Pose, tuning::View};

/// Columns that are drawn at once.
const LANES: usize = 8;
/// Rows of each half that are finished, sprites and all, while they are in the cache.
const BAND: usize = 8;

/// Everything that a picture shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub level: &'a Level,
    pub skin: &'a Skin,
    /// What moves. Props come from the level's grid.
    pub sprites: &'a [Sprite],
    pub pose: Pose,
    pub view: &'a View,
}

/// Keeps its working memory from frame to frame.
pub struct Renderer {
    /// The vector instructions to use: by default the best that the processor has.
    pub simd: fearless_simd::Level,
    /// Whether to share rows among the threads of rayon's pool.
    pub parallel: bool,
    strips: Vec<Strip>,
    extents: Vec<Extent>,
    billboards: Vec<Billboard>,
}

impl Default for Renderer {
    fn default() -> Self {
        let simd = fearless_simd::Level::new();
        Self {
            simd,
            parallel: false,
            strips: Vec::new(),
            extents: Vec::new(),
            billboards: Vec::new(),
        }
    }
}

impl Renderer {
    /// The size of the buffer for a picture: a little more on the right and at the bottom.
    pub fn padded(size: UVec2) -> UVec2 {
        UVec2::new(size.x.next_multiple_of(LANES as u32), size.y.next_multiple_of(2))
    }

    /// Draws a picture of `size` into `rgba`, which holds [`padded`](Self::padded) rows of it.
    pub fn draw(&mut self, scene: Scene, size: UVec2, rgba: &mut [u8]) {
        if size.min_element() == 0 {
            return;
        }
        let lens = Lens::new(scene, size);
        let seen = dispatch!(self.simd, _ => columns::cast(scene, &lens, &mut self.strips));
        self.extents.clear();
        self.extents.extend(self.strips.iter().map(Extent::of));
        sprites::project(scene, &lens, seen, &self.strips, &mut self.billboards);

        let Self { simd: level, strips, extents, billboards, .. } = &*self;
        let painter = Painter { skin: scene.skin, lens: &lens, strips, extents, billboards };
        let paint = |(index, (upper, lower)): (usize, (&mut [_], &mut [_]))| {
            dispatch!(*level, simd => painter.band(simd, index * BAND, upper, lower));
        };
        let (pixels, _) = rgba.as_chunks_mut();
        let (upper, lower) = pixels.split_at_mut(pixels.len() / 2);
        let band = BAND * strips.len();
        // Both halves go outwards from the horizon.
        if self.parallel {
            upper.par_rchunks_mut(band).zip(lower.par_chunks_mut(band)).enumerate().for_each(paint);
        } else {
            upper.rchunks_mut(band).zip(lower.chunks_mut(band)).enumerate().for_each(paint);
        }
    }
}
