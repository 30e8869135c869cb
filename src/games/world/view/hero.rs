//! The cat in the green hood: which frame it shows, and the dust at its heels.

use bevy::sprite::Anchor;
use bevy_rapier2d::prelude::{Collider, RigidBody};

use super::{ViewSystems, sprite};
use crate::{
    games::world::{
        Action, Runner, SolidKind, WorldGame,
        chunks::{Surroundings, Town},
        player::Vitals,
    },
    shared::{prelude::*, widgets::shown_if},
};

const FRAME: Vec2 = Vec2::new(36.0, 32.0);
/// Pixels of running from one frame to the next.
const PIXELS_A_FRAME: f32 = 9.0;
const RUN_FRAMES: usize = 8;
/// Pixels a second below which it looks still, or at the top of a jump.
const SLOW: Vec2 = Vec2::new(8.0, 90.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            dress_hero.in_set(ViewSystems::Dress),
            (animate_hero, blink_while_safe, settle_on_slopes).in_set(ViewSystems::Animate),
        ),
    );
}

/// The player's sprite. It is a child, so that squashing it leaves the collider alone.
#[derive(Component, Default)]
#[require(Squash)]
pub struct Hero {
    /// Frames of running, so that its legs keep pace with the roof.
    stride: f32,
    /// Seconds for which it still reels from a hit.
    pub reeling: f32,
}

/// Where each animation starts in the picture.
#[derive(Clone, Copy)]
enum Stance {
    Idle = 0,
    Run = 4,
    Rise = 12,
    Float,
    Drop,
    Skid,
    Reel,
}

/// The hero as it tumbles off the screen.
pub fn reeling() -> Sprite {
    sprite("hero", frame(FRAME, Stance::Reel as usize))
}

fn dress_hero(mut commands: Commands, player: Single<(Entity, &Pose), Added<Runner>>) {
    let (entity, pose) = *player;
    let half = Runner::SIZE / 2.0;
    // The picture's last row is the outline under the feet.
    let anchor = Anchor(Vec2::Y * (1.0 / FRAME.y - 0.5));
    commands.entity(entity).insert((
        Transform::from_translation(pose.position.extend(Depth::Actors.z() + 2.0)),
        Visibility::default(),
        RigidBody::KinematicPositionBased,
        children![
            (Hero::default(), sprite("hero", frame(FRAME, 0)), anchor),
            (Collider::cuboid(half.x, half.y), Transform::from_xyz(0.0, half.y, 0.0)),
        ],
    ));
}

fn animate_hero(
    mut commands: Commands,
    hero: Single<(&mut Hero, &mut Sprite)>,
    runner: Single<&Runner>,
    input: Res<Input<WorldGame>>,
    run: Res<Run>,
    time: Res<Time>,
) {
    let (mut hero, mut sprite) = hero.into_inner();
    let (velocity, heading) = (runner.velocity, input.axis(Action::Run));
    let seconds = if run.is_live() { time.delta_secs() } else { 0.0 };
    let stride = hero.stride + velocity.x.abs() * seconds / PIXELS_A_FRAME;
    let takes_step = (stride / 4.0) as u32 != (hero.stride / 4.0) as u32;
    hero.stride = stride % RUN_FRAMES as f32;
    hero.reeling -= seconds;

    let (stance, step) = match runner.is_grounded {
        _ if hero.reeling > 0.0 => (Stance::Reel, 0),
        false if velocity.y > SLOW.y => (Stance::Rise, 0),
        false if velocity.y < -SLOW.y => (Stance::Drop, 0),
        false => (Stance::Float, 0),
        true if velocity.x.abs() < SLOW.x => {
            (Stance::Idle, (time.elapsed_secs_wrapped() * 5.0) as usize % 4)
        }
        true if velocity.x * heading < 0.0 => (Stance::Skid, 0),
        true => (Stance::Run, hero.stride as usize),
    };
    sprite.rect = frame(FRAME, stance as usize + step);
    if heading != 0.0 {
        sprite.flip_x = heading < 0.0;
    }

    let kicks_dust = match stance {
        Stance::Run => takes_step,
        Stance::Skid => seconds > 0.0,
        _ => false,
    };
    if kicks_dust {
        let drift = Drift { velocity: Vec2::Y * 22.0, gravity: 30.0 };
        let dust = Burst::new(runner.feet + Vec2::Y, Ink::Mist, 1);
        commands.trigger(Burst { drift, speed: 16.0, seconds: 0.35, ..dust });
    }
}

fn blink_while_safe(
    mut hero: Single<&mut Visibility, With<Hero>>,
    vitals: Single<&Vitals>,
    run: Res<Run>,
) {
    let is_shown = if run.is_live() { vitals.safe_ticks % 8 < 5 } else { vitals.lives > 0 };
    hero.set_if_neq(shown_if(is_shown));
}

/// A rectangle stands on a slope by one corner, which would leave the feet in the air.
fn settle_on_slopes(
    mut hero: Single<&mut Transform, With<Hero>>,
    runner: Single<&Runner>,
    town: Single<&Town>,
    surroundings: Surroundings,
) {
    let terrain = surroundings.terrain_near(runner.feet, &town);
    let tops = terrain.tops(runner.feet.x, 0.0);
    let slopes = tops.filter(|(_, it)| matches!(it.solid.kind, SolidKind::Slope { .. }));
    let mut drops = slopes.map(|(top, _)| top - runner.feet.y);
    let drop = drops.find(|drop| runner.is_grounded && drop.abs() < Runner::SIZE.x / 2.0);
    hero.translation.y = drop.unwrap_or(0.0);
}
