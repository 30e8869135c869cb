//! The pictures of a chunk's solids, and the colliders that debris lands on.

use bevy::sprite::Anchor;
use bevy_rapier2d::prelude::RigidBody;
use rand::{RngExt, SeedableRng};

use super::{ViewSystems, sprite};
use crate::{
    games::world::{
        District, Layout, Solid, SolidKind, WorldSystems,
        chunks::{Chunk, PartOf, Town},
        moment::{Happening, Moment},
        town::BAY,
    },
    shared::prelude::*,
    sim::PlayRng,
};

/// A district's walls are this many facades side by side, which buildings are cut from.
const FACADES: u32 = 3;
const FACADE_WIDTH: f32 = 320.0;
const CORNER_WIDTH: f32 = 6.0;
const PROP_FRAME: Vec2 = Vec2::new(32.0, 56.0);
const PROPS: usize = 5;
const SHUTTLE_FRAME: Vec2 = Vec2::new(48.0, 16.0);
const SPRING_FRAME: Vec2 = Vec2::new(18.0, 18.0);
/// From rest to full stretch.
const SPRING_FRAMES: usize = 6;
const SPRING_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, place_shuttles.in_set(WorldSystems::Place)).add_systems(
        Update,
        (
            dress_chunks.in_set(ViewSystems::Dress),
            release_springs.in_set(ViewSystems::React),
            animate_springs.in_set(ViewSystems::Animate),
        ),
    );
}

#[derive(Component)]
struct Shuttle {
    solid: Solid,
    chunk: i32,
}

/// From 1 when it has just thrown the player, down to 0.
#[derive(Component)]
struct Recoil(f32);

fn dress_chunks(
    mut commands: Commands,
    chunks: Query<(Entity, &Chunk), Added<Chunk>>,
    town: Single<&Town>,
) {
    for (chunk, Chunk(layout)) in chunks {
        // Not the decoration's own stream: a street should look the same when it is seen again.
        let mut rng = PlayRng::seed_from_u64(town.seed.wrapping_add_signed(layout.index.into()));
        for &solid in &layout.solids {
            let place = town.offset(layout.index) + solid.area.center() + solid.sway(town.clock);
            let depth = if solid.kind == SolidKind::Building { 0.0 } else { 2.0 };
            let mut entity = commands.spawn((
                PartOf(chunk),
                Pose::at(place),
                Transform::from_translation(place.extend(Depth::Ground.z() + depth)),
                Visibility::default(),
                solid.collider(),
            ));
            dress_solid(&mut entity, solid, layout, &mut rng);
        }
    }
}

fn dress_solid(entity: &mut EntityCommands, solid: Solid, layout: &Layout, rng: &mut PlayRng) {
    let (district, size) = (layout.district, solid.area.size());
    let from_top = (Anchor::TOP_CENTER, Transform::from_xyz(0.0, size.y / 2.0, 0.0));
    match solid.kind {
        SolidKind::Building => dress_building(entity, size, district, rng),
        SolidKind::Slope { rises } => {
            // The picture falls away from its top left corner, so any part from there is a slope.
            let slope = sprite(&district.art("slope"), Some(Rect::from_corners(Vec2::ZERO, size)));
            entity.insert(Sprite { flip_x: rises > 0.0, ..slope });
        }
        SolidKind::Crate | SolidKind::Sign => {
            let name = if solid.kind == SolidKind::Crate { "crates" } else { "signs" };
            entity.insert(sprite(name, frame(size, district as usize)));
        }
        SolidKind::Plank => {
            let name = if size.x < SHUTTLE_FRAME.x { "rung" } else { "plank" };
            entity.with_child((sprite(name, None), from_top));
        }
        SolidKind::Shuttle { .. } => {
            let jets = Flipbook { size: SHUTTLE_FRAME, first: 0, count: 3, per_second: 14.0 };
            entity
                .insert((Shuttle { solid, chunk: layout.index }, RigidBody::KinematicPositionBased))
                .with_child((sprite("shuttle", None), jets, from_top));
        }
        SolidKind::Spring => {
            entity.insert((sprite("spring", None), Anchor::BOTTOM_CENTER, Recoil(0.0)));
        }
    }
}

fn dress_building(entity: &mut EntityCommands, size: Vec2, district: District, rng: &mut PlayRng) {
    let cut = size.with_x(size.x.min(FACADE_WIDTH));
    let bay = rng.random_range(0..=((FACADE_WIDTH - cut.x) / BAY) as u32);
    let corner = Vec2::X * (rng.random_range(0..FACADES) as f32 * FACADE_WIDTH + bay as f32 * BAY);
    let walls = sprite(&district.art("walls"), Some(Rect::from_corners(corner, corner + cut)));
    entity.insert(Sprite { custom_size: Some(size), ..walls });

    for (index, side) in [-1.0, 1.0].into_iter().enumerate() {
        let edge = sprite("corners", frame(size.with_x(CORNER_WIDTH), index));
        entity.with_child((
            edge,
            Transform::from_xyz(side * (size.x - CORNER_WIDTH) / 2.0, 0.0, 1.0),
        ));
        let prop = sprite(&district.art("props"), frame(PROP_FRAME, rng.random_range(0..PROPS)));
        let x = side * (size.x / 2.0 - rng.random_range(16.0..36.0_f32).round());
        let behind = Transform::from_xyz(x, size.y / 2.0, Depth::Behind.z() - Depth::Ground.z());
        if rng.random_bool(0.7) {
            entity.with_child((prop, Anchor::BOTTOM_CENTER, behind));
        }
    }
}

fn place_shuttles(shuttles: Query<(&Shuttle, &mut Pose)>, town: Single<&Town>) {
    for (Shuttle { solid, chunk }, mut pose) in shuttles {
        pose.position = town.offset(*chunk) + solid.area.center() + solid.sway(town.clock);
    }
}

fn release_springs(
    mut moments: MessageReader<Moment>,
    mut springs: Query<(&Pose, &mut Recoil)>,
    origin: Res<Origin>,
) {
    for moment in moments.read().filter(|moment| moment.what == Happening::Sprang) {
        for (pose, mut recoil) in &mut springs {
            if pose.position.distance(moment.seen_from(&origin)) < SPRING_FRAME.x {
                recoil.0 = 1.0;
            }
        }
    }
}

fn animate_springs(springs: Query<(&mut Recoil, &mut Sprite)>, time: Res<Time>) {
    for (mut recoil, mut sprite) in springs {
        sprite.rect = frame(SPRING_FRAME, (recoil.0 * (SPRING_FRAMES - 1) as f32).ceil() as usize);
        recoil.0 = (recoil.0 - time.delta_secs() / SPRING_SECONDS).max(0.0);
    }
}
