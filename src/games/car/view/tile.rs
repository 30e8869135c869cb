//! Paints a square of the ground from the track's walls: grass, asphalt, kerbs and the line.

use std::sync::Arc;

use image::{Pixel, Rgba, RgbaImage};

use super::Lens;
use crate::{
    shared::prelude::*,
    sim::car::{
        Track,
        track::{Walls, pixel_at},
    },
};

/// A tile's side, in stage pixels.
pub const TILE: i32 = 64;
/// How far the verge reaches either way from the road's edge.
const VERGE: i32 = 8;
/// A tile with the margin that its verges depend on.
const SPAN: i32 = TILE + 2 * (VERGE + 1);
/// A road that is drawn narrower than this gets a finer verge.
const FULL_VERGE_WIDTH: f32 = 52.0;
/// The side of a square of the chequered line.
const CHEQUER: i32 = 4;

pub struct Art {
    pub grass: RgbaImage,
    pub asphalt: RgbaImage,
    /// Across: from inside the road to inside the wall. Down: along the road.
    pub verge: RgbaImage,
    /// The two colours of the line.
    pub chequers: [Rgba<u8>; 2],
}

/// It owns all that it paints from, so that it can work on any thread.
pub struct Painter {
    pub art: Art,
    pub lens: Lens,
    pub surface: Surface,
}

pub enum Surface {
    Road(Arc<Track>),
    /// Every free region, while there is no start to find the road from.
    Free(Walls),
}

#[derive(Clone, Copy)]
struct Spot {
    is_road: bool,
    /// To the road's edge, in stage pixels.
    distance: f32,
    /// How far along the road that point of the edge is, in stage pixels.
    along: f32,
}

impl Painter {
    /// `corner` is the tile's top left, in stage pixels with y down.
    pub fn paint(&self, corner: IVec2) -> RgbaImage {
        let spots = self.survey(corner - VERGE - 1);
        let width = self.track().map_or(0.0, |track| track.road_width() * self.lens.zoom);
        let fineness = (FULL_VERGE_WIDTH / width).clamp(1.0, 4.0);
        RgbaImage::from_fn(TILE as u32, TILE as u32, |x, y| {
            let offset = UVec2::new(x, y).as_ivec2();
            let (pixel, inner) = (corner + offset, offset + VERGE + 1);
            let Spot { is_road, distance, along } = spots[(inner.y * SPAN + inner.x) as usize];
            let mut colour = match is_road {
                true => self.chequer(pixel).unwrap_or_else(|| tiled(&self.art.asphalt, pixel)),
                false => tiled(&self.art.grass, pixel),
            };
            let depth = (distance * fineness + 0.3) as i32;
            if depth < VERGE {
                let across = if is_road { VERGE - 1 - depth } else { VERGE + depth };
                colour.blend(&tiled(
                    &self.art.verge,
                    IVec2::new(across, (along * fineness.sqrt()) as i32),
                ));
            }
            colour
        })
    }

    pub fn is_road(&self, pixel: IVec2) -> bool {
        let point = self.point(pixel);
        if self.lens.zoom < 0.7 {
            // By the room round it, or thin walls would fall between the samples.
            return f32::from(self.walls().clearance(pixel_at(point))) > 0.5 / self.lens.zoom;
        }
        // Blending the four nearest pixels smooths their steps.
        let (first, share) = (pixel_at(point - 0.5), (point - 0.5).fract_gl());
        let free = |x, y| f32::from(!self.walls().contains(first + IVec2::new(x, y)));
        let [upper, lower] = [0, 1].map(|y| free(0, y).lerp(free(1, y), share.x));
        point.min_element() > 0.0 && upper.lerp(lower, share.y) > 0.5
    }

    /// Finds the road's edge, and spreads the distance from it in two sweeps: a chamfer transform.
    fn survey(&self, corner: IVec2) -> Vec<Spot> {
        let pixel = |index: i32| corner + IVec2::new(index % SPAN, index / SPAN);
        let far =
            |index| Spot { is_road: self.is_road(pixel(index)), distance: SPAN as f32, along: 0.0 };
        let mut spots: Vec<Spot> = (0..SPAN * SPAN).map(far).collect();
        if spots.iter().all(|spot| spot.is_road == spots[0].is_road) {
            return spots;
        }
        let inner = (1..SPAN - 1).flat_map(|y| y * SPAN + 1..(y + 1) * SPAN - 1);
        for (index, step) in
            inner.clone().flat_map(|it| [1, -1, SPAN, -SPAN].map(|step| (it, step)))
        {
            let (here, there) = (index as usize, (index + step) as usize);
            if spots[here].is_road && !spots[there].is_road {
                let along = self.along(pixel(index)).unwrap_or_default();
                spots[here] = Spot { is_road: true, distance: 0.0, along };
                spots[there] = Spot { is_road: false, distance: 0.0, along };
            }
        }
        let sweeps =
            inner.clone().map(|index| (index, -1)).chain(inner.rev().map(|index| (index, 1)));
        for (index, sign) in sweeps {
            for (step, length) in [(1, 1.0), (SPAN, 1.0), (SPAN - 1, 1.4), (SPAN + 1, 1.4)] {
                let (from, spot) =
                    (spots[(index + sign * step) as usize], &mut spots[index as usize]);
                if from.distance + length < spot.distance {
                    (spot.distance, spot.along) = (from.distance + length, from.along);
                }
            }
        }
        spots
    }

    fn chequer(&self, pixel: IVec2) -> Option<Rgba<u8>> {
        let to_go = self.track()?.length() * self.lens.zoom - self.along(pixel)?;
        let square = pixel.div_euclid(IVec2::splat(CHEQUER)).element_sum() & 1;
        (to_go > 0.0 && to_go < 2.0 * CHEQUER as f32).then(|| self.art.chequers[square as usize])
    }

    fn along(&self, pixel: IVec2) -> Option<f32> {
        let track = self.track()?;
        // A smoothed edge takes in the corners of some pixels of the wall.
        let near = [[0.0, 0.0], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]].map(Vec2::from);
        let share = near.iter().find_map(|offset| track.progress_at(self.point(pixel) + offset))?;
        Some(share * (track.length() * self.lens.zoom))
    }

    fn track(&self) -> Option<&Track> {
        match &self.surface {
            Surface::Road(track) => Some(track),
            Surface::Free(_) => None,
        }
    }

    fn walls(&self) -> &Walls {
        match &self.surface {
            Surface::Road(track) => track.walls(),
            Surface::Free(walls) => walls,
        }
    }

    /// The point of the track at the middle of a stage pixel.
    fn point(&self, pixel: IVec2) -> Vec2 {
        (pixel.as_vec2() + 0.5) / self.lens.zoom
    }
}

fn tiled(picture: &RgbaImage, pixel: IVec2) -> Rgba<u8> {
    let place = pixel.rem_euclid(UVec2::from(picture.dimensions()).as_ivec2()).as_uvec2();
    picture[place.into()]
}
