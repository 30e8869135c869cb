//! Sprites that flip through frames, and that squash and stretch.

use bevy::prelude::*;

use crate::shared::assets::frame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (flip_frames, relax_squash).before(TransformSystems::Propagate));
}

/// Cycles a sprite or a UI picture through `count` of its frames, from the `first`.
#[derive(Component, Clone, Copy)]
pub struct Flipbook {
    pub size: Vec2,
    pub first: usize,
    pub count: usize,
    pub per_second: f32,
}

/// Set it above 0 to flatten a sprite or below to stretch it, and it springs back.
#[derive(Component, Default)]
pub struct Squash(pub f32);

fn flip_frames(books: Query<(&Flipbook, AnyOf<(&mut Sprite, &mut ImageNode)>)>, time: Res<Time>) {
    for (book, (sprite, image)) in books {
        let turns = (time.elapsed_secs_wrapped() * book.per_second) as usize;
        let rect = frame(book.size, book.first + turns % book.count.max(1));
        if let Some(sprite) = sprite {
            sprite.map_unchanged(|sprite| &mut sprite.rect).set_if_neq(rect);
        }
        if let Some(image) = image {
            image.map_unchanged(|image| &mut image.rect).set_if_neq(rect);
        }
    }
}

fn relax_squash(squashed: Query<(&mut Squash, &mut Transform)>, time: Res<Time>) {
    for (mut squash, mut transform) in squashed {
        // The area stays the same.
        let width = ops::exp(squash.0);
        transform.scale = Vec3::new(width, 1.0 / width, 1.0);
        squash.0.smooth_nudge(&0.0, 12.0, time.delta_secs());
    }
}
