//! What coins, enemies and checkpoints look like.

use bevy::sprite::Anchor;
use bevy_rapier2d::prelude::{Collider, RigidBody, Sensor};

use super::{ViewSystems, sprite};
use crate::{
    games::world::{
        Breed, Enemy,
        chunks::Home,
        contacts::{Flag, Treasure},
        player::Vitals,
    },
    shared::prelude::*,
};

pub const COIN_FRAME: Vec2 = Vec2::splat(14.0);
const COIN_FRAMES: usize = 8;
/// The picture has these for each breed in turn, and then one of each, flattened.
const ENEMY_FRAMES: usize = 4;
const ENEMY_FRAME: Vec2 = Vec2::new(32.0, 28.0);
const BREEDS: usize = 4;
const FLAG_FRAME: Vec2 = Vec2::new(40.0, 44.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (dress_treasure, dress_enemies, dress_flags).in_set(ViewSystems::Dress),
            (spin_treasure, animate_enemies, hoist_flags).in_set(ViewSystems::Animate),
        ),
    );
}

/// An enemy's sprite. It is a child, so that squashing it leaves the collider alone.
#[derive(Component)]
#[require(Squash)]
struct Hide {
    was_falling: bool,
}

/// A stomped enemy.
pub fn flattened(breed: Breed) -> Sprite {
    sprite("enemies", frame(ENEMY_FRAME, BREEDS * ENEMY_FRAMES + breed as usize))
}

fn dress_treasure(mut commands: Commands, treasure: Query<(Entity, &Treasure), Added<Treasure>>) {
    for (entity, treasure) in treasure {
        let sprite = sprite(if treasure.is_gem { "gem" } else { "coin" }, None);
        let depth = Transform::from_xyz(0.0, 0.0, Depth::Actors.z() - 2.0);
        commands.entity(entity).insert((sprite, depth, Collider::ball(Treasure::RADIUS), Sensor));
    }
}

fn dress_enemies(mut commands: Commands, enemies: Query<(Entity, &Enemy, &Pose), Added<Enemy>>) {
    for (entity, enemy, pose) in enemies {
        let first = enemy.breed as usize * ENEMY_FRAMES;
        let steps = Flipbook { size: ENEMY_FRAME, first, count: ENEMY_FRAMES, per_second: 9.0 };
        commands.entity(entity).insert((
            Depth::Actors.at(pose.position),
            Visibility::default(),
            RigidBody::KinematicPositionBased,
            Collider::ball(Enemy::RADIUS),
            children![(Hide { was_falling: true }, sprite("enemies", None), steps)],
        ));
    }
}

fn dress_flags(mut commands: Commands, flags: Query<Entity, Added<Flag>>) {
    for entity in flags {
        let depth = Transform::from_xyz(0.0, 0.0, Depth::Behind.z() + 2.0);
        commands.entity(entity).insert((sprite("flag", None), Anchor::BOTTOM_CENTER, depth));
    }
}

/// Each a little after its neighbour, so that a ripple runs along a row.
fn spin_treasure(treasure: Query<(&Home, &mut Sprite), With<Treasure>>, time: Res<Time>) {
    let turns = (time.elapsed_secs_wrapped() * 11.0) as usize;
    for (home, mut sprite) in treasure {
        sprite.rect = frame(COIN_FRAME, (turns + usize::from(!home.slot)) % COIN_FRAMES);
    }
}

fn animate_enemies(
    hides: Query<(&ChildOf, &mut Hide, &mut Sprite, &mut Squash)>,
    enemies: Query<&Enemy>,
) {
    for (child_of, mut hide, mut sprite, mut squash) in hides {
        let Ok(enemy) = enemies.get(child_of.parent()) else { continue };
        sprite.flip_x = enemy.moved.x < 0.0;
        let is_falling = enemy.velocity.y <= 0.0;
        if std::mem::replace(&mut hide.was_falling, is_falling) && !is_falling {
            squash.0 = 0.45;
        }
    }
}

/// Only the checkpoint that counts flies its flag.
fn hoist_flags(
    flags: Query<(&Home, &mut Sprite), With<Flag>>,
    vitals: Single<&Vitals>,
    time: Res<Time>,
) {
    let waving = 1 + (time.elapsed_secs_wrapped() * 9.0) as usize % 4;
    for (home, mut sprite) in flags {
        sprite.rect = frame(FLAG_FRAME, if home.chunk == vitals.checkpoint { waving } else { 0 });
    }
}
