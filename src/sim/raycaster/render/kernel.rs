//! The vector code that writes the pixels. It is compiled once for each instruction set.

use fearless_simd::{f32x8, i32x8, prelude::*, u8x32, u16x16, u32x8, u64x4};

use super::{
    LANES, Skin,
    columns::{Extent, Lens, Light, Strip},
    sprites::Billboard,
};

/// The bytes of one strip's pixels in one row.
type Pixels = [u8; 4 * LANES];
/// Pixels for above the horizon, and for below it.
type Pair<S> = [u32x8<S>; 2];

const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 255]);
/// The parts of a cell in which positions on the ground are counted.
const GROUND_BITS: u32 = 16;

pub struct Painter<'a> {
    pub skin: &'a Skin,
    pub lens: &'a Lens,
    pub strips: &'a [Strip],
    pub extents: &'a [Extent],
    pub billboards: &'a [Billboard],
}

impl Painter<'_> {
    /// Paints a band of rows on either side of the horizon, which starts `first` rows from it.
    #[inline(always)]
    pub fn band<S: Simd>(&self, simd: S, first: usize, upper: &mut [Pixels], lower: &mut [Pixels]) {
        if self.lens.is_lit {
            self.rows::<S, true>(simd, first, upper, lower);
        } else {
            self.rows::<S, false>(simd, first, upper, lower);
        }
    }

    #[inline(always)]
    fn rows<S: Simd, const LIT: bool>(
        &self,
        simd: S,
        first: usize,
        upper: &mut [Pixels],
        lower: &mut [Pixels],
    ) {
        let width = self.strips.len();
        let end = first + lower.len() / width;
        for row in first..end {
            let upper = &mut upper[(end - 1 - row) * width..][..width];
            let lower = &mut lower[(row - first) * width..][..width];
            self.walls_and_ground::<S, LIT>(simd, row as f32 + 0.5, upper, lower);
        }
        for sprite in self.billboards {
            for row in sprite.rows.start.max(first)..sprite.rows.end.min(end) {
                let upper = &mut upper[(end - 1 - row) * width..][..width];
                let lower = &mut lower[(row - first) * width..][..width];
                self.sprite::<S, LIT>(simd, sprite, row as f32 + 0.5, upper, lower);
            }
        }
    }

    /// Paints the two rows that are `height` pixels from the horizon.
    #[inline(always)]
    fn walls_and_ground<S: Simd, const LIT: bool>(
        &self,
        simd: S,
        height: f32,
        upper: &mut [Pixels],
        lower: &mut [Pixels],
    ) {
        let sampler = Sampler::<S, LIT>::new(simd, self.skin);
        // All the ground in a row is at one depth.
        let depth = 0.5 * self.lens.focal / height;
        let ground = self.skin.ground.mip((depth / height).max(depth / self.lens.focal));
        let ground_light = sampler.splat(self.lens.light(depth, 1.0));
        let is_plain = ground.size.element_product() == 1;
        let plain =
            sampler.lit(sampler.fetch(i32x8::splat(simd, ground.start as i32)), ground_light);
        let unit = (1 << GROUND_BITS) as f32;
        let eye = (self.lens.camera.position.fract_gl() * unit).to_array();
        let size = ground.size.as_ivec2().to_array();

        let strips = self.strips.iter().zip(self.extents);
        for ((strip, extent), (upper, lower)) in strips.zip(upper.iter_mut().zip(lower)) {
            let pair = if height <= extent.shortest {
                let (texels, light) = wall_at(simd, strip, height);
                sampler.lit(sampler.fetch(texels), light)
            } else if is_plain && height > extent.tallest {
                plain
            } else {
                let x = ground_at(simd, eye[0], &strip.direction[0], depth * unit, size[0]);
                let y = ground_at(simd, eye[1], &strip.direction[1], depth * unit, size[1]);
                let (mut texels, mut light) = (y * size[0] + x + ground.start as i32, ground_light);
                if height <= extent.tallest {
                    let is_wall = f32x8::load_array_ref(simd, &strip.wall.reach).simd_ge(height);
                    let (wall, [own, fog]) = wall_at(simd, strip, height);
                    texels = is_wall.select(wall, texels);
                    light = [is_wall.select(own, light[0]), is_wall.select(fog, light[1])];
                }
                sampler.lit(sampler.fetch(texels), light)
            };
            *upper = pair[0].to_bytes().to_array();
            *lower = pair[1].to_bytes().to_array();
        }
    }

    #[inline(always)]
    fn sprite<S: Simd, const LIT: bool>(
        &self,
        simd: S,
        sprite: &Billboard,
        height: f32,
        upper: &mut [Pixels],
        lower: &mut [Pixels],
    ) {
        let sampler = Sampler::<S, LIT>::new(simd, self.skin);
        let (light, size) = (sampler.splat(sprite.light), sprite.mip.size.as_ivec2());
        let row = ((size.y as f32 * 0.5 - height * sprite.scale.y) as i32).max(0);
        let row_start = sprite.mip.start as i32 + row * size.x;
        let centres = f32x8::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
        let mut columns = centres + (sprite.strips.start * LANES) as f32;

        let span = || sprite.strips.clone();
        let rows = upper[span()].iter_mut().zip(&mut lower[span()]);
        for (strip, (upper, lower)) in self.strips[span()].iter().zip(rows) {
            let across = (columns - sprite.left) * sprite.scale.x;
            columns += LANES as f32;
            let in_front = f32x8::load_array_ref(simd, &strip.depth).simd_gt(sprite.depth);
            let shows = in_front & across.simd_ge(0.0) & across.simd_lt(size.x as f32);
            let column = shows.select(across.to_int::<i32x8<S>>(), i32x8::splat(simd, 0));
            let texels = sampler.fetch(column + row_start);
            let colours = sampler.lit(texels, light);
            for (half, pixels) in [(0, upper), (1, lower)] {
                let behind = u32x8::from_bytes(u8x32::load_array_ref(simd, pixels));
                let covers = shows & (texels[half] & ALPHA).simd_eq(ALPHA);
                *pixels = covers.select(colours[half], behind).to_bytes().to_array();
            }
        }
    }
}

/// The texels of a strip's walls at `height` pixels from the horizon, and their light.
#[inline(always)]
fn wall_at<S: Simd>(simd: S, strip: &Strip, height: f32) -> (i32x8<S>, [u32x8<S>; 2]) {
    let wall = &strip.wall;
    let above = f32x8::load_array_ref(simd, &wall.scale) * height;
    let row: i32x8<S> = (f32x8::load_array_ref(simd, &wall.middle) - above).to_int();
    let texels =
        row * i32x8::load_array_ref(simd, &wall.stride) + i32x8::load_array_ref(simd, &wall.top);
    (texels, [u32x8::load_array_ref(simd, &wall.own), u32x8::load_array_ref(simd, &wall.fog)])
}

/// Which of a cell's `texels` the rays reach along one axis. Lengths are in parts of a cell.
#[inline(always)]
fn ground_at<S: Simd>(simd: S, eye: f32, way: &[f32; LANES], depth: f32, texels: i32) -> i32x8<S> {
    let position: i32x8<S> = (f32x8::load_array_ref(simd, way) * depth + eye).to_int();
    ((position & ((1 << GROUND_BITS) - 1)) * texels) >> GROUND_BITS
}

/// Reads texels and lights them.
struct Sampler<'a, S: Simd, const LIT: bool> {
    simd: S,
    atlas: &'a [u64],
    /// The fog colour's even and odd bytes.
    fog: [u16x16<S>; 2],
}

impl<'a, S: Simd, const LIT: bool> Sampler<'a, S, LIT> {
    #[inline(always)]
    fn new(simd: S, skin: &'a Skin) -> Self {
        let [r, g, b] = skin.fog;
        let fog = split(u32x8::splat(simd, u32::from_ne_bytes([r, g, b, 255])));
        Self { simd, atlas: &skin.atlas.0, fog }
    }

    #[inline(always)]
    fn splat(&self, light: Light) -> [u32x8<S>; 2] {
        [u32x8::splat(self.simd, light.own), u32x8::splat(self.simd, light.fog)]
    }

    /// Eight plain loads, which is no slower than a gather instruction and needs no `unsafe`.
    #[inline(always)]
    fn fetch(&self, texels: i32x8<S>) -> Pair<S> {
        let [a, b, c, d, e, f, g, h] = texels.to_array();
        let pair = |index: i32| self.atlas[index as u32 as usize];
        let left = u64x4::load_array(self.simd, [pair(a), pair(b), pair(c), pair(d)]);
        let right = u64x4::load_array(self.simd, [pair(e), pair(f), pair(g), pair(h)]);
        let (upper, lower) = left.bitcast::<u32x8<S>>().deinterleave(right.bitcast::<u32x8<S>>());
        [upper, lower]
    }

    #[inline(always)]
    fn lit(&self, pair: Pair<S>, [own, fog]: [u32x8<S>; 2]) -> Pair<S> {
        if !LIT {
            return pair;
        }
        let (own, fog): (u16x16<S>, u16x16<S>) = (own.bitcast(), fog.bitcast());
        let haze = [self.fog[0] * fog, self.fog[1] * fog];
        [mix(pair[0], own, haze), mix(pair[1], own, haze)]
    }
}

/// The even and the odd bytes, each widened to 16 bits.
#[inline(always)]
fn split<S: Simd>(pixels: u32x8<S>) -> [u16x16<S>; 2] {
    let words: u16x16<S> = pixels.bitcast();
    [words & 0xff, words >> 8]
}

#[inline(always)]
fn mix<S: Simd>(pixels: u32x8<S>, own: u16x16<S>, haze: [u16x16<S>; 2]) -> u32x8<S> {
    let [even, odd] = split(pixels);
    let mixed = (even * own + haze[0]) >> 8 | (odd * own + haze[1]) & 0xff00;
    mixed.bitcast::<u32x8<S>>() | ALPHA
}
