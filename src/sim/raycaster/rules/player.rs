//! The player: walking, opening doors, picking things up and shooting.

use std::ops::DerefMut;

use bevy_math::{IVec2, Vec2, ops};
use serde::{Deserialize, Serialize};

use super::{Enemy, Event, Paths};
use crate::{
    data::Intent,
    sim::{
        TICK_SECONDS,
        raycaster::{Action, Cell, Level, Pose, Tuning, cell_at, centre_of, tuning},
        ticks,
    },
};

/// The turn that [`Action::Look`] makes in one tick at its full value.
pub const LOOK_DEGREES: f32 = 90.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub pose: Pose,
    pub health: u32,
    pub keys: u32,
    pub score: u32,
    pub kills: u32,
    pub gems: u32,
    /// Ticks until the weapon can fire again.
    pub reload: u32,
}

impl Pose {
    /// Turns, then walks for one tick, sliding along walls.
    pub fn walk(&mut self, intent: Intent<Action>, level: &Level, tuning: &tuning::Player) {
        let turn = intent.axis(Action::Turn) * tuning.turn_speed * TICK_SECONDS;
        let heading = self.heading - turn - intent.axis(Action::Look) * LOOK_DEGREES;
        // The second remainder is for a tiny negative angle, which the first rounds up to 360.
        self.heading = heading.rem_euclid(360.0) % 360.0;
        let wish = Vec2::new(intent.axis(Action::Forward), intent.axis(Action::Strafe));
        let velocity = self.forward().rotate(wish.clamp_length_max(1.0)) * tuning.speed;
        self.position = level.slide(self.position, tuning.radius, velocity * TICK_SECONDS);
    }
}

impl Player {
    pub fn new(pose: Pose, tuning: &Tuning) -> Self {
        Self { pose, health: tuning.player.health, ..Self::default() }
    }

    /// Takes damage from something at `from`.
    pub fn hurt(&mut self, damage: u32, from: Vec2) -> Event {
        self.health = self.health.saturating_sub(damage);
        Event::Hurt(from)
    }

    pub fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// The shut door that the player faces and can reach.
    pub fn door_in_reach(&self, level: &Level, tuning: &Tuning) -> Option<(IVec2, Cell)> {
        let cells = self.pose.ray().cells(tuning.player.reach);
        let at = cells.into_iter().find(|&at| level.is_solid(at))?;
        Some((at, level.grid().get(at))).filter(|(_, cell)| cell.is_door())
    }

    /// Opens the door in reach if asked to, with a key if it is locked.
    pub fn use_door(
        &mut self,
        intent: Intent<Action>,
        level: &mut Level,
        tuning: &Tuning,
    ) -> Option<Event> {
        let (at, door) =
            intent.pressed(Action::Use).then(|| self.door_in_reach(level, tuning))??;
        if door == Cell::Door {
            return level.doors.open(at, &tuning.doors).then_some(Event::DoorOpened(centre_of(at)));
        }
        let Some(keys) = self.keys.checked_sub(1) else { return Some(Event::NeedsKey) };
        self.keys = keys;
        level.set(at, Cell::Door);
        level.doors.open(at, &tuning.doors);
        Some(Event::Unlocked)
    }

    /// Takes what lies in the player's cell. Health is left for later if none is missing.
    pub fn pick_up(&mut self, level: &mut Level, tuning: &Tuning) -> Option<Event> {
        let at = cell_at(self.pose.position);
        let cell = level.grid().get(at);
        match cell {
            Cell::Key => self.keys += 1,
            Cell::Health if (1..tuning.player.health).contains(&self.health) => {
                self.health = tuning.player.health.min(self.health + tuning.rewards.health);
            }
            Cell::Gem => {
                self.gems += 1;
                self.earn(tuning.rewards.gem);
            }
            _ => return None,
        }
        level.set(at, Cell::Floor);
        Some(Event::Took(cell))
    }

    /// Fires if asked to and ready. The shot arrives at once, and wakes whoever hears it.
    pub fn shoot(
        &mut self,
        intent: Intent<Action>,
        enemies: &mut [impl DerefMut<Target = Enemy>],
        (level, paths): (&Level, &Paths),
        tuning: &Tuning,
        mut report: impl FnMut(Event),
    ) {
        self.reload = self.reload.saturating_sub(1);
        if self.reload > 0 || !(intent.held(Action::Fire) || intent.pressed(Action::Fire)) {
            return;
        }
        self.reload = ticks(tuning.weapon.interval);
        report(Event::Fired);

        let ray = self.pose.ray();
        let slack = ops::tan(tuning.weapon.spread.to_radians());
        let ahead = |enemy: &Enemy| (enemy.position - ray.origin).dot(ray.direction);
        let is_hit = |enemy: &Enemy| {
            let aside = (enemy.position - ray.origin).perp_dot(ray.direction).abs();
            // Its middle may be round a corner while its edge is in the line of fire.
            let is_exposed = |point| level.is_in_sight(ray.origin, point);
            (0.0..=tuning.weapon.range).contains(&ahead(enemy))
                && aside <= tuning.enemies.radius + slack * ahead(enemy)
                && (is_exposed(enemy.position)
                    || aside <= tuning.enemies.radius && is_exposed(ray.at(ahead(enemy))))
        };
        let targets = enemies.iter_mut().filter(|enemy| is_hit(enemy));
        match targets.min_by(|a, b| ahead(a).total_cmp(&ahead(b))) {
            Some(enemy) => report(enemy.take_hit(self, tuning)),
            None => {
                let wall = level.cast(ray, tuning.weapon.range);
                wall.into_iter().for_each(|wall| report(Event::Missed(wall.point)));
            }
        }
        for enemy in enemies {
            if paths
                .steps_from(cell_at(enemy.position))
                .is_some_and(|it| it <= tuning.enemies.hearing)
            {
                enemy.wake().into_iter().for_each(&mut report);
            }
        }
    }
}
