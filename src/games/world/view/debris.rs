//! Rapier's plugin, which simulates the only dynamic bodies: the bits that a stomp scatters.
//!
//! Its world holds a copy of the town for them to land on. The rules never ask that world, whose
//! answers depend on its history; see [`Terrain`](crate::games::world::Terrain).

use std::f32::consts::PI;

use bevy_rapier2d::{
    prelude::{
        Collider, DebugRenderContext, DebugRenderMode, DefaultRapierContext, NoUserData,
        PhysicsSet, RapierConfiguration, RapierContextInitialization, RapierContextSimulation,
        RapierDebugRenderPlugin, RapierPhysicsPlugin, Restitution, RigidBody, Velocity,
    },
    rapier::dynamics::IntegrationParameters,
};
use rand::RngExt;

use super::{ViewSystems, sprite};
use crate::{
    games::world::{PLAYING, chunks::Town},
    shared::{camera::CameraSystems, prelude::*},
};

/// The size of a thing that rapier's tolerances are suited to, in pixels.
const LENGTH_UNIT: f32 = 40.0;
const GRAVITY: f32 = 900.0;

pub(super) fn plugin(app: &mut App) {
    let physics = RapierPhysicsPlugin::<NoUserData>::default()
        .with_custom_initialization(RapierContextInitialization::NoAutomaticRapierContext);
    let outlines = RapierDebugRenderPlugin { mode: DebugRenderMode::COLLIDER_SHAPES, ..default() };
    let steps = (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback);
    let time_passes = |time: Res<Time>| time.delta_secs() > 0.0;
    app.add_plugins((physics, outlines.disabled()))
        .configure_sets(PostUpdate, steps.after(CameraSystems).run_if(in_state(PLAYING)))
        .configure_sets(PostUpdate, PhysicsSet::StepSimulation.run_if(time_passes))
        .add_systems(
            Update,
            (
                spawn_context.in_set(ViewSystems::Dress),
                (fade_shards, show_colliders).in_set(ViewSystems::Animate),
            ),
        )
        .add_observer(scatter_shards)
        .add_observer(rebase_shards);
}

/// Trigger this to throw bits that tumble over the roofs.
#[derive(Event)]
pub struct Shatter {
    pub at: Vec2,
    pub ink: Ink,
}

#[derive(Component)]
struct Shard;

/// Each run has its own, so nothing outlasts a retry or the game.
fn spawn_context(mut commands: Commands, _new: Single<(), Added<Town>>) {
    let mut simulation = RapierContextSimulation::default();
    simulation.integration_parameters =
        IntegrationParameters { length_unit: LENGTH_UNIT, ..default() };
    let configuration = RapierConfiguration {
        gravity: Vec2::NEG_Y * GRAVITY,
        ..RapierConfiguration::new(LENGTH_UNIT)
    };
    commands.spawn((Name::new("Physics"), InRun, DefaultRapierContext, simulation, configuration));
}

fn scatter_shards(
    shatter: On<Shatter>,
    mut commands: Commands,
    settings: Res<Settings>,
    mut rng: ResMut<DecorRng>,
) {
    let count = if settings.reduced_motion { 2 } else { 6 };
    for shard in 0..count {
        let direction = Vec2::from_angle(PI * (shard as f32 + rng.random::<f32>()) / count as f32);
        commands.spawn((
            (InRun, Shard, Lifetime::seconds(rng.random_range(1.2..1.8))),
            (sprite("shard", None), Tint(shatter.ink)),
            Depth::Particles.at(shatter.at + Vec2::X * direction.x * 12.0),
            RigidBody::Dynamic,
            Collider::cuboid(2.0, 2.0),
            Restitution::coefficient(0.8),
            Velocity {
                linear: direction * rng.random_range(110.0..230.0),
                angular: rng.random_range(-15.0..15.0),
            },
        ));
    }
}

fn fade_shards(shards: Query<(&Lifetime, &mut Sprite), With<Shard>>) {
    for (lifetime, mut sprite) in shards {
        sprite.color.set_alpha((lifetime.share_left() * 4.0).min(1.0));
    }
}

/// They have no pose, since rapier moves them.
fn rebase_shards(rebase: On<Rebase>, shards: Query<&mut Transform, With<Shard>>) {
    for mut transform in shards {
        transform.translation -= rebase.0.extend(0.0);
    }
}

fn show_colliders(view: Res<DebugView>, mut outlines: ResMut<DebugRenderContext>) {
    outlines.enabled = view.0;
}
