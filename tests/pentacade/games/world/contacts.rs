//! Stomps, hits, coins, falls and checkpoints, in the plugin.

use bevy::prelude::*;
use pentacade::games::world::{Breed, Enemy, Home, Item, Layout, Runner, STREET, Snapshot};

use super::{Stage, tuning};

/// Enemies stand still, and the runner keeps whatever speed it is given.
const STILL: &str = "enemies.walker_speed = 0\nenemies.spiked_speed = 0\nmax_fall_speed = 1200\n\
    run.friction = 300\nrun.air_control = 0.3";

impl Stage {
    /// Starts afresh with these enemies on the first roof, and the runner in the air. All are
    /// measured from a point of the roof that has no coins near it.
    fn throw(&mut self, feet: Vec2, velocity: Vec2, enemies: &[(Breed, f32)]) -> &mut Self {
        let spot = Vec2::new(64.0, Layout::generate(1, 0, &tuning("")).solids[0].area.max.y);
        self.rewrite(|state| {
            (state.runner, state.tally) = default();
            (state.runner.feet, state.runner.velocity) = (spot + feet, velocity);
            (state.vitals.lives, state.vitals.safe_ticks) = (3, 0);
            let enemies = enemies.iter().map(|&(breed, x)| {
                let at = spot + Vec2::new(x, Enemy::RADIUS);
                Enemy::new(breed, at, Rect::from_corners(at, at), 1.0)
            });
            state.enemies = (100..).map(|slot| Home { chunk: 0, slot }).zip(enemies).collect();
        })
    }

    /// Runs until something is stomped or hurts, or the runner lands.
    fn outcome(&mut self) -> (u32, u32) {
        let is_decided =
            |it: &Snapshot| it.tally.stomps > 0 || it.vitals.lives < 3 || it.runner.is_grounded;
        let end = (0..120).map(|_| self.ticks(1)).find(is_decided).unwrap();
        (end.tally.stomps, end.vitals.lives)
    }
}

#[test]
fn a_fall_onto_an_enemy_is_a_stomp_at_every_offset_and_speed() {
    let mut stage = Stage::new(STILL, "");
    for speed in [0.0, 200.0, 480.0, 800.0, 1200.0] {
        for height in [16.5, 21.0, 27.0, 33.0] {
            for x in [-14.2, -13.9, -13.0, -9.0, 0.0, 4.0, 11.0, 13.5, 13.9, 14.2_f32] {
                stage.throw(Vec2::new(x, height), Vec2::NEG_Y * speed, &[(Breed::Walker, 0.0)]);
                let touches = x.abs() < Enemy::RADIUS + Runner::SIZE.x / 2.0;
                assert_eq!(stage.outcome(), (touches.into(), 3), "{x}, {height} at {speed}");
                assert_eq!(stage.state().runner.velocity.y > 0.0, touches);
            }
        }
    }
}

#[test]
fn two_at_once_are_both_stomped_and_the_second_pays_double() {
    let mut stage = Stage::new(STILL, "");
    for speed in [0.0, 500.0, 1200.0] {
        stage.throw(
            Vec2::Y * 20.0,
            Vec2::NEG_Y * speed,
            &[(Breed::Walker, -9.0), (Breed::Walker, 9.0)],
        );
        assert_eq!(stage.outcome(), (2, 3));
        let end = stage.ticks(5);
        assert_eq!((end.tally.points, end.enemies.len(), end.vitals.lives), (300, 0, 3));
    }
}

#[test]
fn any_other_touch_costs_a_life_and_then_is_safe_for_a_while() {
    let mut stage = Stage::new(STILL, "");
    for (feet, velocity, breed) in [
        (Vec2::new(-16.0, 4.0), Vec2::X * 480.0, Breed::Walker),
        (Vec2::new(16.0, 1.0), Vec2::X * -200.0, Breed::Walker),
        (Vec2::new(-15.0, 9.0), Vec2::new(480.0, 100.0), Breed::Walker),
        (Vec2::Y * 30.0, Vec2::NEG_Y * 300.0, Breed::Spiked),
    ] {
        assert_eq!(stage.throw(feet, velocity, &[(breed, 0.0)]).outcome(), (0, 2), "from {feet}");
    }
    stage.rewrite(|state| {
        state.runner = Runner::standing(state.enemies[0].1.position - Vec2::Y * 8.0)
    });
    assert_eq!(stage.ticks(85).vitals.lives, 2);
    assert_eq!(stage.ticks(10).vitals.lives, 1);
}

#[test]
fn stomps_in_a_row_bounce_higher_until_it_lands() {
    let mut stage = Stage::new(STILL, "");
    let bounces = [0, 1, 2].map(|chain| {
        stage.throw(Vec2::Y * 17.0, Vec2::ZERO, &[(Breed::Walker, 0.0)]);
        stage.rewrite(|state| state.tally.chain = chain).outcome();
        let Snapshot { runner, tally, .. } = stage.state();
        (runner.velocity.y, tally.points)
    });
    assert_eq!(bounces, [(300.0, 100), (330.0, 200), (360.0, 400)]);
    assert_eq!(stage.ticks(60).tally.chain, 0);
}

#[test]
fn a_coin_counts_once_and_enough_of_them_give_a_star() {
    let mut stage = Stage::new("lives.coins_each = 2", "");
    let coins =
        Layout::generate(1, 0, &tuning("")).items.into_iter().filter_map(|item| match item {
            Item::Coin(at) => Some(at),
            _ => None,
        });
    for (count, coin) in (1..=2).zip(coins) {
        let end = stage.rewrite(|state| state.runner.feet.x = coin.x).ticks(20);
        assert_eq!((end.tally.coins, end.tally.points), (count, 10 * count));
        assert_eq!(end.vitals.lives, 2 + count);
    }
}

#[test]
fn a_fall_costs_a_life_and_returns_to_the_last_checkpoint() {
    let mut stage = Stage::new("", "");
    let flag = Vec2::new(64.0, Layout::generate(1, 2, &tuning("")).solids[0].area.max.y);
    stage.rewrite(|state| state.runner.feet = flag + Vec2::new(2048.0, 100.0)).ticks(5);
    for lives in [2, 1] {
        let end =
            stage.rewrite(|state| state.runner.feet = Vec2::new(-1500.0, STREET - 30.0)).ticks(60);
        assert_eq!((end.town.origin, end.runner.feet, end.vitals.lives), (2, flag, lives));
        assert_eq!(end.tally.points, 50);
    }
    stage.rewrite(|state| state.runner.feet.y = STREET - 30.0).ticks(2);
    assert!(stage.0.run().over);
}

#[test]
fn a_moving_enemy_is_judged_by_where_both_were() {
    let mut stage = Stage::new(STILL, "");
    // It catches up with rising feet, or comes down on the head.
    for (above_feet, speed, outcome) in [(-10.0, 500.0, (1, 3)), (34.0, -500.0, (0, 2))] {
        stage.throw(Vec2::Y * 50.0, Vec2::Y * 150.0, &[(Breed::Bouncer, 0.0)]).rewrite(|state| {
            let bouncer = &mut state.enemies[0].1;
            bouncer.position.y = state.runner.feet.y + above_feet;
            bouncer.velocity.y = speed;
        });
        assert_eq!(stage.outcome(), outcome);
    }
}
