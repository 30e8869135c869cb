//! What the player touches: coins, enemies and checkpoints.

use bevy::math::bounding::{Aabb2d, BoundingCircle, BoundingVolume, IntersectsVolume};
use bevy_rapier2d::{
    parry::{
        query::{ShapeCastOptions, cast_shapes},
        shape::{Ball, Cuboid},
    },
    rapier::math::Pose as Isometry,
};

use super::{
    Action, Breed, Enemy, Runner, WorldGame, WorldSystems,
    chunks::{Home, Surroundings, Town},
    moment::{Happening, Moment},
    player::{Stride, Tally, Vitals},
    town::doorstep,
};
use crate::{
    shared::prelude::*,
    sim::{
        geometry::{Side, side_of_contact},
        ticks,
    },
};

/// A checkpoint is reached from this far to either side, at any height above it.
const FLAG_REACH: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (collect_treasure, meet_enemies, reach_checkpoints).chain().in_set(WorldSystems::Touch),
    );
}

/// A coin, or a gem that is worth several.
#[derive(Component)]
pub struct Treasure {
    /// In its chunk.
    pub at: Vec2,
    pub is_gem: bool,
}

impl Treasure {
    /// A little more than is drawn, so that a near miss is a catch.
    pub const RADIUS: f32 = 8.0;
}

/// A checkpoint.
#[derive(Component)]
pub struct Flag;

/// Whether a rectangle meets a circle anywhere along its motion, however fast.
fn touches(body: Aabb2d, motion: Vec2, circle: BoundingCircle) -> bool {
    let arrived = body.translated_by(motion);
    let passes_through = || {
        let (from, shape) = (
            Isometry::from_translation(body.center() - circle.center),
            Cuboid::new(body.half_size()),
        );
        let (ball, options) =
            (Ball::new(circle.radius()), ShapeCastOptions::with_max_time_of_impact(1.0));
        cast_shapes(&from, motion, &shape, &Isometry::IDENTITY, Vec2::ZERO, &ball, options)
            .is_ok_and(|hit| hit.is_some())
    };
    body.merge(&arrived).intersects(&circle.aabb_2d())
        && (arrived.intersects(&circle) || passes_through())
}

fn collect_treasure(
    treasure: Query<(Entity, &Treasure, &Home)>,
    player: Single<(&Runner, &Stride, &mut Tally, &mut Vitals)>,
    mut town: Single<&mut Town>,
    tuning: Res<Tuned<WorldGame>>,
    mut swept: ResMut<SweptList>,
    mut moments: MessageWriter<Moment>,
) {
    let (runner, before, mut tally, mut vitals) = player.into_inner();
    let (body, motion) = (Runner::body(before.feet), runner.feet - before.feet);
    for (entity, &Treasure { at, is_gem }, &home) in treasure {
        let at = town.offset(home.chunk) + at;
        if !touches(body, motion, BoundingCircle::new(at, Treasure::RADIUS)) || !swept.mark(entity)
        {
            continue;
        }
        town.ledger.enter(home);
        let coins = if is_gem { tuning.points.gem } else { 1 };
        let earned = (tally.coins % tuning.lives.coins_each + coins) / tuning.lives.coins_each;
        tally.coins += coins;
        tally.add_points(coins * tuning.points.coin);
        moments.write(Happening::Collected { coins, is_gem }.at(town.absolute(at)));
        if earned > 0 && vitals.lives < tuning.lives.most {
            vitals.lives = (vitals.lives + earned).min(tuning.lives.most);
            moments.write(Happening::WonLife.at(town.absolute(at)));
        }
    }
}

/// Every contact is judged by where both were before the tick, so two at once are both right.
fn meet_enemies(
    enemies: Query<(Entity, &Enemy, &Home)>,
    player: Single<(&mut Runner, &Stride, &mut Tally, &mut Vitals)>,
    mut town: Single<&mut Town>,
    surroundings: Surroundings,
    input: Res<Input<WorldGame>>,
    tuning: Res<Tuned<WorldGame>>,
    mut swept: ResMut<SweptList>,
    mut moments: MessageWriter<Moment>,
) {
    let (mut runner, before, mut tally, mut vitals) = player.into_inner();
    let (body, motion) = (Runner::body(before.feet), runner.feet - before.feet);
    let mut hit_from = None;
    for (entity, enemy, &home) in enemies.iter().sort::<&Home>() {
        let at = town.offset(home.chunk) + enemy.position;
        let (was_at, closing) = (at - enemy.moved, motion - enemy.moved);
        if !touches(body, closing, BoundingCircle::new(was_at, Enemy::RADIUS)) {
            continue;
        }
        // A circle's top reaches down to its widest point, so only its lower half has sides.
        let lower_half =
            Aabb2d { min: was_at - Enemy::RADIUS, max: was_at + Vec2::X * Enemy::RADIUS };
        let lands_on_it = side_of_contact(body, lower_half) == Side::Top
            && closing.y < 0.0
            && !before.is_grounded;
        if !lands_on_it || enemy.breed == Breed::Spiked {
            hit_from = Some(was_at);
            continue;
        }

        swept.mark(entity);
        town.ledger.enter(home);
        let (bounce, chain) = (&tuning.bounce, tally.chain.min(tuning.bounce.chain_limit));
        let boost = if input.held(Action::Jump) { bounce.held_speed } else { 0.0 };
        // Back up to its crown, or the bounce would start inside its neighbour.
        let sunk = (at.y + Enemy::RADIUS - runner.feet.y).max(0.0);
        let terrain = surroundings.terrain_near(runner.feet, &town);
        runner.slide(Vec2::Y * sunk, &terrain);
        runner.launch(bounce.stomp_speed + boost + bounce.chain_speed * chain as f32);

        let points = tuning.points.stomp << chain;
        tally.add_points(points);
        (tally.stomps, tally.chain) = (tally.stomps + 1, tally.chain + 1);
        tally.best_chain = tally.best_chain.max(tally.chain);
        moments
            .write(Happening::Stomped { breed: enemy.breed, chain, points }.at(town.absolute(at)));
    }

    if let Some(enemy) = hit_from.filter(|_| vitals.safe_ticks == 0) {
        vitals.lives = vitals.lives.saturating_sub(1);
        vitals.safe_ticks = ticks(tuning.lives.safe_seconds);
        tally.chain = 0;
        runner.launch(tuning.lives.knockback);
        runner.velocity.x = tuning.lives.knockback.copysign(before.feet.x - enemy.x);
        moments.write(Happening::Hurt.at(town.absolute(runner.feet)));
    }
}

fn reach_checkpoints(
    flags: Query<&Home, With<Flag>>,
    player: Single<(&Runner, &mut Tally, &mut Vitals)>,
    mut town: Single<&mut Town>,
    tuning: Res<Tuned<WorldGame>>,
    mut moments: MessageWriter<Moment>,
) {
    let (runner, mut tally, mut vitals) = player.into_inner();
    for &home in flags {
        let at = town.offset(home.chunk) + doorstep(town.seed, home.chunk);
        let is_passing = (runner.feet.x - at.x).abs() < FLAG_REACH && runner.feet.y >= at.y;
        if is_passing && vitals.checkpoint != home.chunk {
            vitals.checkpoint = home.chunk;
            if town.ledger.enter(home) {
                tally.add_points(tuning.points.checkpoint);
            }
            moments.write(Happening::ReachedCheckpoint.at(town.absolute(at)));
        }
    }
}
