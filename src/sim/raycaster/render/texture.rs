//! Textures as the renderer wants them: folded, shrunk in advance, and all in one array.

use std::iter::successors;

use bevy_math::{Rect, UVec2, Vec2};
use image::{
    Rgba, RgbaImage,
    imageops::{self, FilterType},
};

/// Larger pictures are shrunk to this: about the height of a wall that fills a 4K screen.
const SIDE_LIMIT: u32 = 2048;

/// The texels of every texture. Each is a pair of RGBA pixels: for above the horizon, and for below it.
#[derive(Clone, Default)]
pub struct Atlas(pub Vec<u64>);

/// One size of a texture, row by row in the atlas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mip {
    pub start: u32,
    /// Before folding.
    pub size: UVec2,
}

/// A wall's or a sprite's picture. Its width and height are halved independently, so a wall seen
/// at a slant neither shimmers nor blurs.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    size: Vec2,
    /// How often each side can be halved.
    halvings: UVec2,
    mips: Vec<Mip>,
    /// The part that is not transparent, as shares of its size.
    pub bounds: Rect,
}

/// The ceiling and the floor, paired texel for texel.
#[derive(Clone, Debug, Default)]
pub struct Ground(Vec<Mip>);

/// How often to halve a side, where a pixel spans so many texels, to make that 2/3 to 4/3.
#[inline(always)]
fn halvings_for(texels: f32) -> u32 {
    ((texels * 1.5).min(1e6) as i32 | 1).cast_unsigned().ilog2()
}

impl Texture {
    /// The size to use where one pixel spans `footprint` of the whole picture.
    #[inline(always)]
    pub fn mip(&self, footprint: Vec2) -> Mip {
        let across = halvings_for(footprint.x * self.size.x).min(self.halvings.x);
        let down = halvings_for(footprint.y * self.size.y).min(self.halvings.y);
        self.mips[(down * (self.halvings.x + 1) + across) as usize]
    }
}

impl Ground {
    /// The size to use where one pixel spans `footprint` cells.
    #[inline(always)]
    pub fn mip(&self, footprint: f32) -> Mip {
        let halvings = halvings_for(footprint * self.0[0].size.max_element() as f32);
        self.0[(halvings as usize).min(self.0.len() - 1)]
    }
}

impl Atlas {
    pub fn add_wall(&mut self, picture: &RgbaImage) -> Texture {
        self.add_sprite(&opaque(picture))
    }

    /// Each texel ends up either opaque or wholly transparent.
    pub fn add_sprite(&mut self, picture: &RgbaImage) -> Texture {
        let picture = within_limit(premultiplied(picture));
        let size = size_of(&picture);
        let mut bounds = Rect::EMPTY;
        for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
            let corner = UVec2::new(x, y).as_vec2();
            bounds = bounds.union(Rect { min: corner, max: corner + 1.0 });
        }
        let mips = halves(picture, UVec2::new(1, 2))
            .flat_map(|picture| halves(picture, UVec2::new(2, 1)))
            .map(|picture| {
                // The upper half, and the middle row for a pixel that lies on the horizon.
                let rows = picture.height() / 2 + 1;
                self.add(
                    size_of(&picture),
                    picture.rows().zip(picture.rows().rev()).take(rows as usize),
                )
            })
            .collect();
        let bounds = Rect { min: bounds.min / size.as_vec2(), max: bounds.max / size.as_vec2() };
        Texture { size: size.as_vec2(), halvings: size.map(u32::ilog2), mips, bounds }
    }

    pub fn add_ground(&mut self, ceiling: &RgbaImage, floor: &RgbaImage) -> Ground {
        let pictures = [ceiling, floor].map(|picture| within_limit(opaque(picture)));
        // They need one size: a multiple of both, or so large that uneven texels do not show.
        let common = |a: u32, b: u32| {
            let mut multiples = (1..).map(|times| times * a.max(b));
            multiples.find(|side| side % a.min(b) == 0 || *side >= 512).unwrap_or(a)
        };
        let [a, b] = pictures.each_ref().map(size_of);
        let (width, height) = (common(a.x, b.x), common(a.y, b.y));
        let [ceiling, floor] = pictures.map(|picture| {
            halves(imageops::resize(&picture, width, height, FilterType::Nearest), UVec2::splat(2))
        });
        let add = |(ceiling, floor): (RgbaImage, RgbaImage)| {
            self.add(size_of(&floor), ceiling.rows().zip(floor.rows()))
        };
        Ground(ceiling.zip(floor).map(add).collect())
    }

    fn add<'a, Row>(&mut self, size: UVec2, rows: impl Iterator<Item = (Row, Row)>) -> Mip
    where
        Row: Iterator<Item = &'a Rgba<u8>>,
    {
        let start = self.0.len() as u32;
        for (upper, lower) in rows {
            let pairs = upper.zip(lower).map(|(upper, lower)| [cut_out(upper), cut_out(lower)]);
            self.0.extend(pairs.map(bytemuck::cast::<_, u64>));
        }
        Mip { start, size }
    }
}

fn size_of(picture: &RgbaImage) -> UVec2 {
    picture.dimensions().into()
}

/// The picture, and then ever smaller ones, each the last divided by `divisor` and averaged.
fn halves(picture: RgbaImage, divisor: UVec2) -> impl Iterator<Item = RgbaImage> {
    successors(Some(picture), move |picture| {
        let size = (size_of(picture) / divisor).max(UVec2::ONE);
        (size != size_of(picture)).then(|| imageops::thumbnail(picture, size.x, size.y))
    })
}

fn within_limit(picture: RgbaImage) -> RgbaImage {
    let size = size_of(&picture).min(UVec2::splat(SIDE_LIMIT));
    if size == size_of(&picture) { picture } else { imageops::thumbnail(&picture, size.x, size.y) }
}

fn recoloured(picture: &RgbaImage, change: impl Fn([u8; 4]) -> [u8; 4]) -> RgbaImage {
    let mut picture = picture.clone();
    picture.pixels_mut().for_each(|pixel| pixel.0 = change(pixel.0));
    picture
}

fn opaque(picture: &RgbaImage) -> RgbaImage {
    recoloured(picture, |[r, g, b, _]| [r, g, b, 255])
}

/// In this form, transparent texels do not darken an average.
fn premultiplied(picture: &RgbaImage) -> RgbaImage {
    recoloured(picture, |[r, g, b, alpha]| {
        [r, g, b, 255].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8)
    })
}

/// A premultiplied texel as either its full colour or nothing.
fn cut_out(texel: &Rgba<u8>) -> [u8; 4] {
    match u32::from(texel[3]) {
        255 => texel.0,
        ..128 => [0; 4],
        alpha => texel.0.map(|channel| (u32::from(channel) * 255 / alpha).min(255) as u8),
    }
}
