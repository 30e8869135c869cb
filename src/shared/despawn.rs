//! Swept-list despawning: systems only mark entities, and one sweep ends the tick.

use bevy::{ecs::entity::EntityIndexSet, prelude::*};

use super::{
    camera::CameraTarget,
    pose::Pose,
    tick::{Tick, TickSystems},
};
use crate::sim;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SweptList>()
        .add_systems(Tick, (mark_expired, mark_strays, sweep).chain().in_set(TickSystems::Sweep));
}

/// The entities that go at the end of this tick.
#[derive(Resource, Default)]
pub struct SweptList(EntityIndexSet);

impl SweptList {
    /// True only the first time, so that a coin that is touched twice pays once.
    pub fn mark(&mut self, entity: Entity) -> bool {
        self.0.insert(entity)
    }

    /// Whether it has been marked in this tick.
    pub fn contains(&self, entity: Entity) -> bool {
        self.0.contains(&entity)
    }
}

/// Marks the entity when its time is up.
#[derive(Component, Clone, Copy)]
pub struct Lifetime {
    left: u32,
    total: u32,
}

impl Lifetime {
    /// Of play, rounded to whole ticks.
    pub fn seconds(seconds: f32) -> Self {
        let total = sim::ticks(seconds).max(1);
        Self { left: total, total }
    }

    /// From 1 at birth down to 0.
    pub fn share_left(self) -> f32 {
        self.left as f32 / self.total as f32
    }
}

/// Marks the entity once it is farther than this from the player, along either axis.
#[derive(Component, Clone, Copy)]
pub struct StayNear(pub Vec2);

fn mark_expired(mortals: Query<(Entity, &mut Lifetime)>, mut swept: ResMut<SweptList>) {
    for (entity, mut lifetime) in mortals {
        lifetime.left = lifetime.left.saturating_sub(1);
        if lifetime.left == 0 {
            swept.mark(entity);
        }
    }
}

fn mark_strays(
    player: Single<&Pose, With<CameraTarget>>,
    strays: Query<(Entity, &Pose, &StayNear)>,
    mut swept: ResMut<SweptList>,
) {
    for (entity, pose, range) in strays {
        if (pose.position - player.position).abs().cmpgt(range.0).any() {
            swept.mark(entity);
        }
    }
}

fn sweep(mut commands: Commands, mut swept: ResMut<SweptList>) {
    for entity in swept.0.drain(..) {
        // It may have gone already, with its parent.
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_despawn();
        }
    }
}
