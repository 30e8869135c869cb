//! A whole run's state, the phases that span several of its parts, and a tick as their list.

use std::ops::DerefMut;

use bevy_math::Vec2;
use serde::Serialize;

use super::{Arrivals, Bolt, Edit, Enemy, Event, Mood, Paths, Player, Setup, Stage};
use crate::{
    data::Intent,
    sim::raycaster::{Action, Level, Tuning, cell_at, level::overlaps},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct State {
    pub stage: Stage,
    pub level: Level,
    pub player: Player,
    /// In the order of their turns.
    pub enemies: Vec<Enemy>,
    /// In their [`order`](Bolt::order).
    pub bolts: Vec<Bolt>,
}

impl State {
    pub fn new(setup: &Setup, seed: u64, tuning: &Tuning) -> Self {
        let mut stage = Stage::first(setup, seed, tuning);
        let (mut level, mut player) = (Level::default(), Player::new(Default::default(), tuning));
        let enemies = stage.enter(&mut level, &mut player).enemies;
        Self { stage, level, player, enemies, bolts: Vec::new() }
    }

    /// Edits come before the tick's [`step`](Self::step).
    pub fn edit(&mut self, edit: &Edit) {
        let world = (&mut self.level, &mut self.player);
        let arrivals = edit.apply(&mut self.stage, world, self.enemies.len());
        self.admit(arrivals);
    }

    /// One tick. The game's systems call the same phases in the same order.
    pub fn step(
        &mut self,
        intent: Intent<Action>,
        (setup, paths): (&Setup, &mut Paths),
        tuning: &Tuning,
        mut report: impl FnMut(Event),
    ) {
        let Self { stage, level, player, enemies, bolts } = self;
        stage.keep_time(intent);
        player.pose.walk(intent, level, &tuning.player);
        player.use_door(intent, level, tuning).into_iter().for_each(&mut report);
        slide_doors(level, player, enemies.iter(), tuning);
        if stage.is_editing {
            return;
        }
        player.pick_up(level, tuning).into_iter().for_each(&mut report);
        paths.update(cell_at(player.pose.position), level.grid());
        let mut crowd: Vec<_> = enemies.iter_mut().collect();
        player.shoot(intent, &mut crowd, (level, paths), tuning, &mut report);
        move_enemies(&mut crowd, player, (level, paths), tuning, &mut report);
        bolts.iter_mut().filter_map(|bolt| bolt.fly(player, level, tuning)).for_each(&mut report);
        bolts.extend(
            enemies.iter_mut().filter_map(|it| it.think(player, level, tuning, &mut report)),
        );
        let arrivals =
            stage.leave((level, player), setup, tuning).inspect(|_| report(Event::Exited));
        self.admit(arrivals.unwrap_or_default());
    }

    /// Sweeps away whatever is gone, and lets the newcomers in.
    fn admit(&mut self, Arrivals { is_new_level, enemies }: Arrivals) {
        self.bolts.retain(|bolt| !is_new_level && !bolt.is_spent());
        self.enemies.retain(|enemy| !is_new_level && !enemy.is_gone(&self.level));
        self.enemies.extend(enemies);
        self.sort();
    }

    /// Puts enemies and bolts in the order that a snapshot has them in.
    pub fn sort(&mut self) {
        self.enemies.sort_by_key(Enemy::turn);
        self.bolts.sort_by_key(Bolt::order);
    }
}

/// Moves the doors, none of which closes on anyone.
pub fn slide_doors<'a>(
    level: &mut Level,
    player: &Player,
    enemies: impl Iterator<Item = &'a Enemy> + Clone,
    tuning: &Tuning,
) {
    level.doors.slide(&tuning.doors, |door| {
        overlaps(player.pose.position, tuning.player.radius, door)
            || enemies.clone().any(|enemy| overlaps(enemy.position, tuning.enemies.radius, door))
    });
}

/// Moves each enemy that is awake, in turn. They give way to each other and to the player.
pub fn move_enemies(
    enemies: &mut [impl DerefMut<Target = Enemy>],
    player: &Player,
    (level, paths): (&mut Level, &Paths),
    tuning: &Tuning,
    mut report: impl FnMut(Event),
) {
    let (target, radius) = (player.pose.position, tuning.enemies.radius);
    for index in 0..enemies.len() {
        let enemy = &*enemies[index];
        if matches!(enemy.mood, Mood::Asleep | Mood::Dead) {
            continue;
        }
        let give_way = |other: Vec2, room: f32| {
            let away = enemy.position - other;
            let is_near = away.length_squared() < room * room;
            if is_near { away.normalize_or_zero() * (room - away.length()) } else { Vec2::ZERO }
        };
        let crowding: Vec2 =
            enemies.iter().map(|other| give_way(other.position, 2.0 * radius)).sum();
        let motion = enemy.chase(target, (level, paths), tuning, &mut report)
            + (crowding / 4.0).clamp_length_max(radius / 8.0)
            + give_way(target, radius + tuning.player.radius);
        enemies[index].position = level.slide(enemy.position, radius, motion);
    }
}
