//! Chunks are made as the player nears, and swept away behind.

use std::ops::RangeInclusive;

use bevy::{ecs::system::SystemParam, math::DVec2};
use serde::Serialize;

use super::{
    CHUNK_WIDTH, Enemy, Item, Layout, Runner, Terrain, Tuning, WorldGame, WorldSystems,
    contacts::{Flag, Treasure},
    memory::{Atlas, Ledger},
    town::{chunk_offset, doorstep},
};
use crate::shared::prelude::*;

/// A chunk is made when it is this near: two half screens.
const MAKE_WITHIN: f32 = 640.0;
/// And goes when it is this far, so that pacing to and fro does not make it again and again.
const KEEP_WITHIN: f32 = 896.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            wind_clock.in_set(WorldSystems::MoveTown),
            (rebase_origin, sweep_far_chunks, make_near_chunks)
                .chain()
                .in_set(WorldSystems::Stream),
        ),
    );
}

/// All of the town that is not an entity.
#[derive(Component, Clone, Default, Serialize)]
#[require(InRun)]
pub struct Town {
    pub seed: u64,
    /// The chunk that the player is in, from which the player and all poses are measured.
    pub origin: i32,
    /// Ticks, which the shuttles move by.
    pub clock: u32,
    pub atlas: Atlas,
    pub ledger: Ledger,
}

#[derive(Component, Deref)]
#[require(InRun)]
pub struct Chunk(pub Layout);

/// What goes when its chunk does.
#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub struct PartOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub struct Parts(Vec<Entity>);

/// An item's lasting name: its chunk, and its place among that chunk's items.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Home {
    pub chunk: i32,
    pub slot: u8,
}

/// The terrain of all the chunks there are.
#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    chunks: Query<'w, 's, &'static Chunk>,
}

impl Surroundings<'_, '_> {
    pub fn terrain_near(&self, feet: Vec2, town: &Town) -> Terrain {
        let chunks = self.chunks.iter().sort_by_key::<&Chunk, _>(|chunk| chunk.index);
        Terrain::near(feet, town.origin, town.clock, chunks.map(|chunk| &chunk.0))
    }
}

impl Town {
    /// Where a chunk's west end is, from the origin.
    pub fn offset(&self, chunk: i32) -> Vec2 {
        chunk_offset(chunk, self.origin)
    }

    /// A point that is measured from the origin, in pixels from the middle of town.
    pub fn absolute(&self, point: Vec2) -> DVec2 {
        point.as_dvec2() + DVec2::X * f64::from(self.origin) * f64::from(CHUNK_WIDTH)
    }

    /// The chunks that should exist round a player at `x`.
    pub fn chunks_near(&self, x: f32) -> RangeInclusive<i32> {
        self.chunks_within(x, MAKE_WITHIN)
    }

    fn chunks_within(&self, x: f32, distance: f32) -> RangeInclusive<i32> {
        let chunk_at = |x: f32| self.origin + (x / CHUNK_WIDTH).floor() as i32;
        chunk_at(x - distance)..=chunk_at(x + distance)
    }

    /// A chunk as it was first made, or else as `tuning` makes it.
    pub fn layout(&mut self, chunk: i32, tuning: &Tuning) -> Layout {
        self.atlas.note(chunk, tuning);
        Layout::generate(self.seed, chunk, self.atlas.tuning_of(chunk).unwrap_or(tuning))
    }

    /// The enemies of a chunk that are not defeated, at their posts.
    pub fn enemies_of(&self, layout: &Layout) -> impl Iterator<Item = (Home, Enemy)> {
        items_of(layout).filter_map(|(home, item)| match item {
            Item::Enemy(enemy) if !self.ledger.has(home) => Some((home, enemy)),
            _ => None,
        })
    }

    /// Spawns a chunk, with what is left in it and with these enemies.
    pub fn spawn_chunk(
        &self,
        commands: &mut Commands,
        layout: &Layout,
        enemies: impl Iterator<Item = (Home, Enemy)>,
    ) {
        let chunk = commands.spawn((Name::new("Chunk"), Chunk(layout.clone()))).id();
        let part = |home, at| (PartOf(chunk), home, Pose::at(self.offset(layout.index) + at));
        for (home, item) in items_of(layout) {
            match item {
                Item::Coin(at) | Item::Gem(at) if !self.ledger.has(home) => {
                    let is_gem = matches!(item, Item::Gem(_));
                    commands.spawn((part(home, at), Treasure { at, is_gem }));
                }
                Item::Checkpoint => {
                    commands.spawn((part(home, doorstep(self.seed, layout.index)), Flag));
                }
                _ => {}
            }
        }
        for (home, enemy) in enemies {
            commands.spawn((part(home, enemy.position), enemy));
        }
    }
}

fn items_of(layout: &Layout) -> impl Iterator<Item = (Home, Item)> {
    (0..).zip(&layout.items).map(|(slot, &item)| (Home { chunk: layout.index, slot }, item))
}

fn wind_clock(mut town: Single<&mut Town>) {
    town.clock = town.clock.wrapping_add(1);
}

fn rebase_origin(
    mut commands: Commands,
    mut town: Single<&mut Town>,
    mut runner: Single<&mut Runner>,
) {
    let chunks = (runner.feet.x / CHUNK_WIDTH).floor();
    if chunks != 0.0 {
        town.origin += chunks as i32;
        runner.feet.x -= chunks * CHUNK_WIDTH;
        commands.trigger(Rebase(Vec2::X * chunks * CHUNK_WIDTH));
    }
}

fn sweep_far_chunks(
    chunks: Query<(Entity, &Chunk)>,
    town: Single<&Town>,
    runner: Single<&Runner>,
    mut swept: ResMut<SweptList>,
) {
    let kept = town.chunks_within(runner.feet.x, KEEP_WITHIN);
    for (entity, _) in chunks.iter().filter(|(_, chunk)| !kept.contains(&chunk.index)) {
        swept.mark(entity);
    }
}

fn make_near_chunks(
    mut commands: Commands,
    chunks: Query<&Chunk>,
    mut town: Single<&mut Town>,
    runner: Single<&Runner>,
    tuning: Res<Tuned<WorldGame>>,
) {
    for index in town.chunks_near(runner.feet.x) {
        if chunks.iter().all(|chunk| chunk.index != index) {
            let layout = town.layout(index, tuning.course());
            town.spawn_chunk(&mut commands, &layout, town.enemies_of(&layout));
        }
    }
}
