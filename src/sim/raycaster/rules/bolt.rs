//! What sentries fire: slow enough to dodge.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Enemy, Event, Player};
use crate::sim::{
    TICK_SECONDS,
    raycaster::{Level, Ray, Tuning},
};

/// Cells after which a bolt that has met nothing fades.
const RANGE: f32 = 32.0;
const RADIUS: f32 = 0.08;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub position: Vec2,
    direction: Vec2,
    /// Cells that it can still fly.
    range: f32,
}

impl Bolt {
    pub(super) fn new(enemy: &Enemy, target: Vec2, tuning: &Tuning) -> Self {
        let direction = (target - enemy.position).normalize_or(Vec2::X);
        let position = enemy.position + direction * tuning.enemies.radius / 2.0;
        Self { position, direction, range: RANGE }
    }

    /// An order for bolts that does not depend on how they are stored.
    pub fn order(&self) -> [u32; 3] {
        [self.range, self.position.x, self.position.y].map(f32::to_bits)
    }

    /// Whether it has hit something or faded.
    pub fn is_spent(&self) -> bool {
        self.range <= 0.0
    }

    /// Flies for one tick. The whole stretch is tested, so no speed takes it through anything.
    pub fn fly(&mut self, player: &mut Player, level: &Level, tuning: &Tuning) -> Option<Event> {
        let ray = Ray { origin: self.position, direction: self.direction };
        let step = tuning.enemies.bolt_speed * TICK_SECONDS;
        let wall = level.cast(ray, step);
        let stretch = wall.map_or(step, |wall| wall.distance);
        let target = player.pose.position;
        let nearest = ray.at((target - ray.origin).dot(ray.direction).min(stretch).max(0.0));
        let event = if nearest.distance(target) < tuning.player.radius + RADIUS {
            Some(player.hurt(tuning.sentry.damage, target - ray.direction))
        } else {
            wall.map(|wall| Event::Missed(wall.point))
        };
        self.position = ray.at(stretch);
        self.range = if event.is_some() { 0.0 } else { self.range - step };
        event
    }
}
