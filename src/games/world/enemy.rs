//! Walkers, bouncers, fliers and the spiked ones. Each keeps to a beat in its own chunk.

use std::f32::consts::TAU;

use bevy_rapier2d::parry::shape::Ball;
use serde::Serialize;

use super::{
    Layout, Terrain, Tuning, WorldGame, WorldSystems,
    chunks::{Chunk, Home, PartOf, Town},
    terrain::SKIN,
};
use crate::{shared::prelude::*, sim::geometry::reflect};

/// Enough for a corner.
const MOST_BOUNCES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (move_enemies.in_set(WorldSystems::MoveActors), place_enemies.in_set(WorldSystems::Place)),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Breed {
    Walker,
    Bouncer,
    Flier,
    /// A walker that cannot be stomped.
    Spiked,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Enemy {
    pub breed: Breed,
    /// Of its middle.
    pub position: Vec2,
    /// In the last tick.
    pub moved: Vec2,
    /// A bouncer's.
    pub velocity: Vec2,
    /// Its middle stays between the two sides. A flier fills all of it.
    beat: Rect,
    /// Times its breed's speed, and negative towards the west.
    pace: f32,
    /// How far a flier is round its figure of eight, from 0 to 1.
    phase: f32,
}

impl Enemy {
    pub const RADIUS: f32 = 8.0;

    pub fn new(breed: Breed, position: Vec2, beat: Rect, pace: f32) -> Self {
        Self { breed, position, moved: Vec2::ZERO, velocity: Vec2::ZERO, beat, pace, phase: 0.0 }
    }

    pub(super) fn with_phase(mut self, phase: f32) -> Self {
        if self.breed == Breed::Flier {
            self.fly(phase);
        }
        self
    }

    /// One tick in its chunk.
    pub fn advance(&mut self, layout: &Layout, tuning: &Tuning) {
        let (before, enemies) = (self.position, &tuning.enemies);
        let terrain = || Terrain::near(before, layout.index, 0, [layout]);
        match self.breed {
            Breed::Walker => self.walk(enemies.walker_speed, &terrain()),
            Breed::Spiked => self.walk(enemies.spiked_speed, &terrain()),
            Breed::Bouncer => self.bounce(&terrain(), tuning),
            Breed::Flier => self.fly(self.pace * TICK_SECONDS / enemies.flier_seconds),
        }
        self.moved = self.position - before;
    }

    /// The normal of the end of its beat, if it has reached one.
    fn end_of_beat(&mut self) -> Option<Vec2> {
        let x = self.position.x;
        self.position.x = x.clamp(self.beat.min.x, self.beat.max.x);
        (x != self.position.x).then(|| Vec2::X * (self.position.x - x).signum())
    }

    fn walk(&mut self, speed: f32, terrain: &Terrain) {
        self.position.x += speed * self.pace * TICK_SECONDS;
        if let Some(normal) = self.end_of_beat() {
            self.pace = self.pace.copysign(normal.x);
        }
        let tops = terrain.tops(self.position.x, 1.0).filter(|(_, it)| it.solid.blocks());
        let ground = tops.map(|(top, _)| top).filter(|&top| top < self.position.y).reduce(f32::max);
        self.position.y = ground.map_or(self.position.y, |ground| ground + Self::RADIUS);
    }

    fn bounce(&mut self, terrain: &Terrain, tuning: &Tuning) {
        let enemies = &tuning.enemies;
        self.velocity.y -= enemies.bouncer_gravity * TICK_SECONDS;
        let mut seconds = TICK_SECONDS;
        for _ in 0..MOST_BOUNCES {
            let motion = self.velocity * seconds;
            let Some(hit) = terrain.cast(&Ball::new(Self::RADIUS), self.position, motion) else {
                self.position += motion;
                break;
            };
            self.position += motion * hit.share + hit.normal * SKIN;
            self.velocity = reflect(self.velocity, hit.normal);
            seconds *= 1.0 - hit.share;
            self.face_forward();
            // A level roof renews the hop, which slopes would otherwise turn into a roll.
            if hit.normal.y > 0.99 {
                self.velocity = Vec2::new(enemies.bouncer_speed * self.pace, enemies.bouncer_hop);
            }
        }
        if let Some(normal) = self.end_of_beat() {
            self.velocity = reflect(self.velocity, normal);
            self.face_forward();
        }
    }

    fn face_forward(&mut self) {
        if self.velocity.x.abs() > 1.0 {
            self.pace = self.pace.copysign(self.velocity.x);
        }
    }

    fn fly(&mut self, turns: f32) {
        self.phase = (self.phase + turns).rem_euclid(1.0);
        let swing = Vec2::new(ops::sin(TAU * self.phase), ops::sin(2.0 * TAU * self.phase));
        self.position = self.beat.center() + self.beat.half_size() * swing;
    }
}

fn move_enemies(
    enemies: Query<(&mut Enemy, &PartOf)>,
    chunks: Query<&Chunk>,
    tuning: Res<Tuned<WorldGame>>,
) {
    for (mut enemy, part_of) in enemies {
        if let Ok(chunk) = chunks.get(part_of.0) {
            enemy.advance(chunk, &tuning);
        }
    }
}

fn place_enemies(enemies: Query<(&Enemy, &Home, &mut Pose)>, town: Single<&Town>) {
    for (enemy, home, mut pose) in enemies {
        pose.position = town.offset(home.chunk) + enemy.position;
    }
}
