//! Enemies: they sleep until they notice the player, then chase, take aim and attack.

use bevy_math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Bolt, Event, Paths, Player};
use crate::sim::{
    TICK_SECONDS,
    raycaster::{
        Cell, Grid, Level, Tuning, cell_at, centre_of,
        render::{Picture, Sprite},
        tuning::Foe,
    },
    ticks,
};

/// The most enemies alive at once.
pub const ENEMY_LIMIT: usize = 512;
/// Ticks that each picture of a walk is shown for.
const STRIDE_TICKS: u32 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// The cell that it came from, which also settles who moves first.
    pub home: IVec2,
    /// [`Cell::Crawler`] or [`Cell::Sentry`].
    pub kind: Cell,
    pub position: Vec2,
    pub mood: Mood,
    hits: u32,
}

/// The numbers are ticks still to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    Asleep,
    Chasing,
    Aiming(u32),
    Resting(u32),
    Flinching(u32),
    Dead,
}

impl Enemy {
    /// The enemy that a cell stands for, if any.
    pub(super) fn from_cell((home, kind): (IVec2, Cell)) -> Option<Self> {
        let enemy = Self { home, kind, position: centre_of(home), mood: Mood::Asleep, hits: 0 };
        kind.is_enemy().then_some(enemy)
    }

    /// The enemies of a grid, up to the limit.
    pub fn all_in(grid: &Grid) -> impl Iterator<Item = Self> {
        grid.find(Cell::is_enemy).filter_map(Self::from_cell).take(ENEMY_LIMIT)
    }

    /// How it looks so many ticks into the stage.
    pub fn sprite(&self, ticks: u32) -> Sprite {
        let [standing, stepping, attacking, hurt] = match self.kind {
            Cell::Sentry => {
                [Picture::Sentry, Picture::SentryStep, Picture::SentryAttack, Picture::SentryHurt]
            }
            _ => [
                Picture::Crawler,
                Picture::CrawlerStep,
                Picture::CrawlerAttack,
                Picture::CrawlerHurt,
            ],
        };
        let picture = match self.mood {
            Mood::Chasing if ticks / STRIDE_TICKS % 2 == 1 => stepping,
            Mood::Aiming(_) => attacking,
            Mood::Flinching(_) | Mood::Dead => hurt,
            _ => standing,
        };
        Sprite { position: self.position, picture }
    }

    /// Enemies act in this order, whatever order they are stored in.
    pub fn turn(&self) -> (i32, i32) {
        (self.home.y, self.home.x)
    }

    /// Whether it was killed, erased from the map or walled in.
    pub fn is_gone(&self, level: &Level) -> bool {
        let grid = level.grid();
        self.mood == Mood::Dead
            || grid.get(self.home) != self.kind
            || grid.get(cell_at(self.position)).is_wall()
    }

    fn foe<'a>(&self, tuning: &'a Tuning) -> &'a Foe {
        if self.kind == Cell::Sentry { &tuning.sentry } else { &tuning.crawler }
    }

    pub(super) fn wake(&mut self) -> Option<Event> {
        (self.mood == Mood::Asleep).then(|| {
            self.mood = Mood::Chasing;
            Event::Alerted(self.position)
        })
    }

    pub(super) fn take_hit(&mut self, player: &mut Player, tuning: &Tuning) -> Event {
        self.hits += 1;
        if self.hits < self.foe(tuning).health {
            // One that is about to attack is not put off, or holding the trigger would be safe.
            if !matches!(self.mood, Mood::Aiming(_)) {
                self.mood = Mood::Flinching(ticks(tuning.enemies.flinch_time));
            }
            return Event::Wounded(self.position);
        }
        self.mood = Mood::Dead;
        player.kills += 1;
        player.earn(self.foe(tuning).score);
        Event::Killed(self.position)
    }

    /// Moves on from one mood to the next, and attacks when its aim is done.
    pub fn think(
        &mut self,
        player: &mut Player,
        level: &Level,
        tuning: &Tuning,
        mut report: impl FnMut(Event),
    ) -> Option<Bolt> {
        let (foe, from, target) = (self.foe(tuning), self.position, player.pose.position);
        let sees_within = |range| from.distance(target) <= range && level.is_in_sight(from, target);
        self.mood = match self.mood {
            Mood::Asleep if sees_within(tuning.enemies.sight) => {
                self.wake().into_iter().for_each(report);
                return None;
            }
            Mood::Chasing if sees_within(foe.range) => Mood::Aiming(ticks(foe.aim_time)),
            Mood::Aiming(0) => {
                self.mood = Mood::Resting(ticks(foe.rest_time));
                report(Event::Attacked(from));
                if self.kind == Cell::Sentry {
                    return Some(Bolt::new(self, target, tuning));
                } else if sees_within(foe.range + tuning.player.radius) {
                    report(player.hurt(foe.damage, from));
                }
                return None;
            }
            Mood::Resting(0) | Mood::Flinching(0) => Mood::Chasing,
            Mood::Aiming(left) => Mood::Aiming(left - 1),
            Mood::Resting(left) => Mood::Resting(left - 1),
            Mood::Flinching(left) => Mood::Flinching(left - 1),
            mood => mood,
        };
        None
    }

    /// The step that it wants to take towards the player. It opens a door that is in its way.
    pub(super) fn chase(
        &self,
        target: Vec2,
        (level, paths): (&mut Level, &Paths),
        tuning: &Tuning,
        mut report: impl FnMut(Event),
    ) -> Vec2 {
        if self.mood != Mood::Chasing {
            return Vec2::ZERO;
        }
        // Its flanks need a clear line too, or it would walk into a gap that it does not fit.
        let flank = (target - self.position).normalize_or_zero().perp() * tuning.enemies.radius;
        let is_clear = |side: Vec2| level.is_in_sight(self.position + 0.9 * side, target);
        let goal = match paths.next_from(cell_at(self.position)) {
            Some(next) if level.is_solid(next) => {
                if level.doors.open(next, &tuning.doors) {
                    report(Event::DoorOpened(centre_of(next)));
                }
                centre_of(next)
            }
            Some(next) if !(is_clear(flank) && is_clear(-flank)) => centre_of(next),
            _ if paths.steps_from(cell_at(self.position)).is_some() => target,
            _ => self.position,
        };
        (goal - self.position).clamp_length_max(self.foe(tuning).speed * TICK_SECONDS)
    }
}
