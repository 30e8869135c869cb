//! Works out where on the screen each sprite stands, and which ones walls hide altogether.

use std::ops::Range;

use bevy_math::{IRect, Rect, Vec2};

use super::{
    LANES, Picture, Scene,
    columns::{Lens, Light, Strip},
    texture::{Mip, Texture},
};
use crate::sim::raycaster::{cell_at, centre_of};

/// Sprites nearer than this, in cells, are behind the eye.
const NEAR: f32 = 0.1;

/// A picture, one cell wide and one high, that always faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub position: Vec2,
    pub picture: Picture,
}

/// A sprite on the screen.
pub struct Billboard {
    pub depth: f32,
    /// The column of its left edge.
    pub left: f32,
    /// Texels a pixel.
    pub scale: Vec2,
    pub mip: Mip,
    pub light: Light,
    /// The strips, and the rows counted from the horizon, in which it may show.
    pub strips: Range<usize>,
    pub rows: Range<usize>,
}

/// Lists the visible sprites, farthest first. Props are only looked for in what the rays have `seen`.
pub fn project(scene: Scene, lens: &Lens, seen: Rect, strips: &[Strip], list: &mut Vec<Billboard>) {
    let area = IRect { min: cell_at(seen.min) - 1, max: cell_at(seen.max) + 2 };
    let props = scene.level.grid().props_in(area);
    let props = props.map(|(at, cell)| (centre_of(at), scene.skin.prop(cell)));
    let moving = scene.sprites.iter().map(|it| (it.position, scene.skin.sprite(it.picture)));
    list.clear();
    props.chain(moving).for_each(|(position, texture)| {
        list.extend(billboard(position, texture, lens, strips));
    });
    list.sort_by(|a, b| b.depth.total_cmp(&a.depth));
}

fn billboard(
    position: Vec2,
    texture: &Texture,
    lens: &Lens,
    strips: &[Strip],
) -> Option<Billboard> {
    let offset = position - lens.camera.position;
    let depth = offset.dot(lens.camera.forward);
    if depth < NEAR || offset.length() > lens.camera.range || texture.bounds.is_empty() {
        return None;
    }
    let side = lens.focal / depth;
    let left = lens.width as f32 / 2.0 + side * (offset.dot(lens.camera.forward.perp()) - 0.5);
    let mip = texture.mip(Vec2::splat(side.recip()));

    // A shrunken texel may reach a little beyond the original's bounds.
    let texel = mip.size.as_vec2().recip();
    let (min, max) = (texture.bounds.min - texel, texture.bounds.max + texel);
    let (min, max) = (min.max(Vec2::ZERO), max.min(Vec2::ONE));
    let strip_at = |across: f32| (left + side * across) / LANES as f32;
    let mut columns = strip_at(min.x) as usize..(strip_at(max.x).ceil() as usize).min(strips.len());
    let is_open = |&index: &usize| strips[index].depth.iter().any(|&wall| wall > depth);
    let first = columns.find(is_open)?;
    let last = columns.rfind(is_open).unwrap_or(first);

    let nearest = (min.y - 0.5).max(0.5 - max.y).max(0.0);
    let farthest = (0.5 - min.y).max(max.y - 0.5);
    Some(Billboard {
        depth,
        left,
        scale: mip.size.as_vec2() / side,
        mip,
        light: lens.light(depth, 1.0),
        strips: first..last + 1,
        rows: (side * nearest) as usize..(side * farthest + 0.5) as usize,
    })
}
