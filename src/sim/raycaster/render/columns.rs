//! Casts a ray for each column, and notes all that drawing its wall will take.

use bevy_math::{Rect, UVec2, Vec2};

use super::{LANES, Scene};
use crate::sim::raycaster::{Camera, Hit, Ray, camera::offset_of};

/// The share of its light that each face loses at full shading, in the order of `Compass::ALL`.
const FACE_SHADE: [f32; 4] = [0.75, 0.0, 1.0, 0.25];

/// How the world maps to pixels.
pub struct Lens {
    pub camera: Camera,
    /// The pixels that one cell spans at a depth of one cell, across and down alike.
    pub focal: f32,
    pub width: u32,
    /// Whether fog or shading changes any colour.
    pub is_lit: bool,
    rays: u32,
    fog: f32,
    /// One over the depth at which the fog is thickest.
    fog_rate: f32,
}

/// A colour becomes `(colour * own + fog colour * fog) / 256`. Each weight is in both halves of its
/// `u32`, ready for 16-bit lanes.
#[derive(Clone, Copy)]
pub struct Light {
    pub own: u32,
    pub fog: u32,
}

impl Lens {
    pub fn new(Scene { pose, view, .. }: Scene, size: UVec2) -> Self {
        let camera = Camera::new(pose, view);
        // The arc of the view distance is least deep at the edges, and the fog should hide it there.
        let fog_depth = camera.limit(camera.ray(1.0)).max(view.distance / 2.0);
        Self {
            camera,
            focal: size.x as f32 / 2.0 / camera.spread,
            width: size.x,
            is_lit: view.fog > 0.0 || view.shading > 0.0,
            rays: if view.rays == 0 { size.x } else { view.rays.min(size.x) },
            fog: view.fog,
            fog_rate: fog_depth.recip(),
        }
    }

    /// With fewer rays than columns, neighbours share one.
    #[inline(always)]
    fn ray(&self, column: u32) -> Ray {
        let index = if self.rays == self.width { column } else { column * self.rays / self.width };
        self.camera.ray(offset_of(index, self.rays))
    }

    /// How far a ray is cast. Deeper than the focal length, a wall is less than a pixel tall.
    #[inline(always)]
    fn limit(&self, ray: Ray) -> f32 {
        self.camera.limit(ray).min(self.focal)
    }

    #[inline(always)]
    pub fn light(&self, depth: f32, brightness: f32) -> Light {
        let clear = (1.0 - depth * self.fog_rate).max(0.0);
        let fog = (256.0 * self.fog * (1.0 - clear * clear)) as i32;
        let own = ((256 - fog) as f32 * brightness) as i32;
        Light { own: own as u32 * 0x1_0001, fog: fog as u32 * 0x1_0001 }
    }
}

/// Neighbouring columns, a lane each.
#[derive(Clone, Default)]
#[repr(C, align(32))]
pub struct Strip {
    pub wall: Walls,
    pub direction: [[f32; LANES]; 2],
    /// Infinite where there is no wall.
    pub depth: [f32; LANES],
}

#[derive(Clone, Default)]
#[repr(C, align(32))]
pub struct Walls {
    /// The index in the atlas of the column's top texel, and the step from there to the next.
    pub top: [i32; LANES],
    pub stride: [i32; LANES],
    /// Texels from the top to the horizon, and texels a pixel.
    pub middle: [f32; LANES],
    pub scale: [f32; LANES],
    /// Pixels from the horizon to the wall's top, and to its foot.
    pub reach: [f32; LANES],
    /// The two weights of its [`Light`].
    pub own: [u32; LANES],
    pub fog: [u32; LANES],
}

/// The least and the greatest `reach` in a strip. They are kept apart from it, because they are
/// all that plain ground needs, and so stay in the nearest cache.
pub struct Extent {
    pub shortest: f32,
    pub tallest: f32,
}

impl Extent {
    #[inline(always)]
    pub fn of(strip: &Strip) -> Self {
        // Not negative, so their bits are in the same order, and integers compare faster.
        let bits = strip.wall.reach.map(f32::to_bits).into_iter();
        let (least, most) =
            bits.fold((u32::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
        Self { shortest: f32::from_bits(least), tallest: f32::from_bits(most) }
    }
}

/// Fills the strips, and returns a rectangle round all that the rays saw.
#[inline(always)]
pub fn cast(scene: Scene, lens: &Lens, strips: &mut Vec<Strip>) -> Rect {
    let cast = |ray| scene.level.cast(ray, lens.limit(ray));
    strips.resize((lens.width as usize).div_ceil(LANES), Strip::default());
    let mut seen = Rect { min: lens.camera.position, max: lens.camera.position };
    let mut next = cast(lens.ray(0));
    for (strip, first) in strips.iter_mut().zip((0..).step_by(LANES)) {
        let leftmost = std::mem::replace(&mut next, cast(lens.ray(first + LANES as u32)));
        // No cell fits between two rays that meet one surface, so those between meet it too.
        let surface = leftmost.map(|hit| hit.surface);
        let shared = surface.filter(|_| surface == next.map(|hit| hit.surface));

        for lane in 0..LANES {
            let ray = lens.ray(first + lane as u32);
            let hit = match shared {
                Some(surface) => Some(surface.meet(ray)),
                None if lane == 0 => leftmost,
                None => cast(ray),
            };
            (strip.direction[0][lane], strip.direction[1][lane]) = ray.direction.into();
            (strip.depth[lane], strip.wall.reach[lane]) = (f32::INFINITY, 0.0);
            match hit {
                Some(hit) => strip.raise_wall(lane, scene, lens, ray, hit),
                None => seen = seen.union_point(ray.at(lens.limit(ray))),
            }
            if let (Some(hit), true) = (hit, lane == 0 || shared.is_none() || lane == LANES - 1) {
                seen = seen.union_point(hit.point);
            }
        }
    }
    seen
}

impl Strip {
    #[inline(always)]
    fn raise_wall(&mut self, lane: usize, scene: Scene, lens: &Lens, ray: Ray, hit: Hit) {
        let depth = if hit.distance > 1e-6 { hit.distance } else { 1e-6 };
        // What one pixel spans of the wall: more along it, the more slanted the ray is.
        let tall = depth / lens.focal;
        let slant = if hit.surface.axis() == 0 { ray.direction.x } else { ray.direction.y };
        let footprint = Vec2::new(tall / slant.abs(), tall);
        let mip = scene.skin.surface(hit.surface, scene.view.textures_by_face).mip(footprint);
        let size = mip.size.as_ivec2();
        let column = ((hit.across * size.x as f32) as i32).min(size.x - 1).max(0);

        let wall = &mut self.wall;
        self.depth[lane] = depth;
        wall.top[lane] = mip.start as i32 + column;
        wall.stride[lane] = size.x;
        wall.middle[lane] = size.y as f32 * 0.5;
        wall.scale[lane] = size.y as f32 * tall;
        wall.reach[lane] = 0.5 / tall;
        if lens.is_lit {
            let brightness = 1.0 - scene.view.shading * FACE_SHADE[hit.surface.face as usize];
            Light { own: wall.own[lane], fog: wall.fog[lane] } = lens.light(depth, brightness);
        }
    }
}
