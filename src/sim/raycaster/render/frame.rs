//! A picture in memory, for those who have no buffer of their own to draw into.

use bevy_math::UVec2;
use image::RgbaImage;

use super::{Renderer, Scene};

/// Bytes in a cache line. A store that straddles two costs double.
const ALIGNMENT: usize = 64;

#[derive(Clone)]
pub struct Frame {
    size: UVec2,
    bytes: Vec<u8>,
    /// Where the pixels start among the bytes.
    start: usize,
}

impl Frame {
    pub fn new(size: UVec2) -> Self {
        let bytes = vec![0; 4 * Renderer::padded(size).element_product() as usize + ALIGNMENT];
        Self { size, start: bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT, bytes }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, scene: Scene) {
        let end = self.bytes.len() - ALIGNMENT + self.start;
        renderer.draw(scene, self.size, &mut self.bytes[self.start..end]);
    }

    /// The RGBA pixels of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        let (pixels, _) = self.bytes[self.start..].as_chunks();
        let rows = pixels.chunks(Renderer::padded(self.size).x.max(1) as usize);
        rows.take(self.size.y as usize).map(|row| &row[..self.size.x as usize])
    }

    pub fn to_image(&self) -> RgbaImage {
        let bytes = self.rows().collect::<Vec<_>>().concat().into_flattened();
        RgbaImage::from_raw(self.size.x, self.size.y, bytes).unwrap_or_default()
    }
}
