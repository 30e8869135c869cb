//! How the character runs and jumps.

use bevy::{math::bounding::Aabb2d, prelude::*};
use bevy_rapier2d::parry::shape::Cuboid;
use serde::Serialize;

use super::{
    SolidKind, Terrain, Tuning,
    terrain::{SKIN, Surface},
    town::SLOPE,
};
use crate::{
    data::Intent,
    sim::{TICK_SECONDS, ticks},
};

/// The shape that meets walls floats this far above the feet, so no seam can catch it.
const HOVER: f32 = 0.25;
/// Feet that are this little below a surface still count as on it.
const TOLERANCE: f32 = 0.5;
/// From the middle of the feet to the last point that finds a footing.
const FOOTING: f32 = Runner::SIZE.x / 2.0 + 2.0 * SKIN;
/// A move that gets this share of its way was not stopped.
const UNHINDERED: f32 = 0.9;

crate::actions! {
    pub enum Action {
        axes { Run = "run" ("left", "right") }
        buttons { Jump = "jump" }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Runner {
    /// Measured from the chunk that it is in.
    pub feet: Vec2,
    pub velocity: Vec2,
    pub is_grounded: bool,
    /// Whether letting go of the button cuts this flight short.
    is_jumping: bool,
    /// Pixels a tick, kept from the ferry that it left.
    drift: f32,
    /// Ticks for which it can still jump.
    grace: u32,
    /// Ticks for which it still wants to.
    buffer: u32,
}

/// What one tick of running came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footwork {
    pub jumped: bool,
    pub sprang: bool,
    pub hit_head: bool,
    /// The speed at which it landed.
    pub landed: Option<f32>,
}

/// An upward speed after one more tick in the air.
pub fn fall(speed: f32, is_held: bool, is_cut_short: bool, tuning: &Tuning) -> f32 {
    let factor = match speed {
        _ if is_held && speed.abs() < tuning.jump.apex_speed => tuning.jump.apex_gravity,
        ..=0.0 => tuning.jump.fall_gravity,
        _ if is_cut_short => tuning.jump.release_gravity,
        _ => 1.0,
    };
    (speed - tuning.gravity * factor * TICK_SECONDS).max(-tuning.max_fall_speed)
}

impl Runner {
    pub const SIZE: Vec2 = Vec2::new(12.0, 20.0);
    const SHAPE: Cuboid =
        Cuboid { half_extents: Vec2::new(Self::SIZE.x / 2.0, (Self::SIZE.y - HOVER) / 2.0) };

    pub fn standing(feet: Vec2) -> Self {
        Self { feet, is_grounded: true, ..default() }
    }

    /// The rectangle of a runner whose feet are here.
    pub fn body(feet: Vec2) -> Aabb2d {
        Aabb2d::new(feet + Vec2::Y * Self::SIZE.y / 2.0, Self::SIZE / 2.0)
    }

    /// One tick. The terrain's shuttles have moved already.
    pub fn advance(
        &mut self,
        intent: Intent<Action>,
        terrain: &Terrain,
        tuning: &Tuning,
    ) -> Footwork {
        let mut footwork = Footwork::default();
        let carried = self.ride(terrain);
        self.steer(intent.axis(Action::Run), tuning);
        footwork.jumped = self.jump(intent.pressed(Action::Jump), tuning);
        if !self.is_grounded {
            let is_held = intent.held(Action::Jump);
            self.velocity.y = fall(self.velocity.y, is_held, self.is_jumping && !is_held, tuning);
        }

        let motion = self.velocity * TICK_SECONDS + carried;
        let step = motion.x.abs() * SLOPE + TOLERANCE;
        // One axis at a time: a cast that grazes a long wall can miss it.
        self.step_up(motion.x, step + tuning.jump.nudge, terrain);
        if self.slide(Vec2::X * motion.x, terrain) {
            (self.velocity.x, self.drift) = (0.0, 0.0);
        }
        let height_before = self.feet.y;
        self.dodge_corner(motion.y, tuning.jump.nudge, terrain);
        footwork.hit_head = self.slide(Vec2::Y * motion.y, terrain) && self.velocity.y > 0.0;
        if footwork.hit_head {
            self.velocity.y = 0.0;
        }
        footwork.landed = self.find_footing(height_before, step, terrain);

        let is_spring = |it: &Surface| it.solid.kind == SolidKind::Spring;
        footwork.sprang = self.is_grounded && self.underfoot(terrain).any(is_spring);
        if footwork.sprang {
            self.launch(tuning.bounce.spring_speed);
        }
        footwork
    }

    /// Sends it upwards, whatever the button does.
    pub fn launch(&mut self, speed: f32) {
        self.velocity.y = speed;
        (self.is_grounded, self.is_jumping, self.grace) = (false, false, 0);
    }

    /// Moves as far as the solids allow. True if one stopped it.
    pub fn slide(&mut self, motion: Vec2, terrain: &Terrain) -> bool {
        if motion == Vec2::ZERO {
            return false;
        }
        let moved = terrain.slide(&Self::SHAPE, self.centre(), motion);
        self.feet += moved;
        moved.dot(motion) < motion.length_squared() * UNHINDERED
    }

    fn centre(&self) -> Vec2 {
        self.feet + Vec2::Y * (Self::SIZE.y + HOVER) / 2.0
    }

    fn underfoot<'a>(&self, terrain: &'a Terrain) -> impl Iterator<Item = &'a Surface> {
        let is_level = |&(top, _): &(f32, _)| (top - self.feet.y).abs() <= TOLERANCE;
        terrain.tops(self.feet.x, FOOTING).filter(is_level).map(|(_, surface)| surface)
    }

    /// How far a shuttle carries it in this tick. A jump keeps the shuttle's pace.
    fn ride(&mut self, terrain: &Terrain) -> Vec2 {
        if !self.is_grounded {
            return Vec2::X * self.drift;
        }
        let stood_on = |surface: &&Surface| {
            let top = surface.solid.shifted(-surface.moved).top_near(self.feet.x, FOOTING);
            top.is_some_and(|top| (top - self.feet.y).abs() <= SKIN)
        };
        // With a foot on firm ground, it stays there.
        let carried = terrain.surfaces().filter(stood_on).map(|surface| surface.moved);
        let carried = carried.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        self.drift = carried.x;
        carried
    }

    fn steer(&mut self, axis: f32, tuning: &Tuning) {
        let (speed, wanted) = (self.velocity.x, axis * tuning.run.speed);
        let is_braking = speed * (wanted - speed) < 0.0;
        let force = if is_braking { tuning.run.friction } else { tuning.run.acceleration };
        let grip = if self.is_grounded { 1.0 } else { tuning.run.air_control };
        let most = force * grip * TICK_SECONDS;
        self.velocity.x = wanted.clamp(speed - most, speed + most);
    }

    /// Jumps if a recent press meets recent ground.
    fn jump(&mut self, is_pressed: bool, tuning: &Tuning) -> bool {
        let count_down = |left: u32, is_renewed, seconds| match is_renewed {
            true => ticks(seconds) + 1,
            false => left.saturating_sub(1),
        };
        self.grace = count_down(self.grace, self.is_grounded, tuning.jump.grace_seconds);
        self.buffer = count_down(self.buffer, is_pressed, tuning.jump.buffer_seconds);
        let jumps = self.grace > 0 && self.buffer > 0;
        if jumps {
            self.launch(tuning.jump.speed);
            (self.is_jumping, self.buffer) = (true, 0);
        }
        jumps
    }

    /// Rises onto a slope, or onto a ledge that it would just miss.
    fn step_up(&mut self, ahead: f32, most: f32, terrain: &Terrain) {
        let tops = terrain.tops(self.feet.x + ahead, FOOTING).filter(|(_, it)| it.solid.blocks());
        let steps = tops.map(|(top, _)| top - self.feet.y).filter(|&step| step <= most);
        if ahead != 0.0 {
            self.slide(Vec2::Y * steps.fold(0.0, f32::max), terrain);
        }
    }

    /// Moves aside, rather than hit its head on the very corner of something.
    fn dodge_corner(&mut self, rise: f32, most: f32, terrain: &Terrain) {
        let is_clear = |aside: &Vec2| {
            terrain.cast(&Self::SHAPE, self.centre() + *aside, Vec2::Y * rise).is_none()
        };
        if rise <= 0.0 || is_clear(&Vec2::ZERO) {
            return;
        }
        let either_way = |pixels| [Vec2::X, Vec2::NEG_X].map(|way| way * pixels as f32);
        if let Some(aside) = (1..=most as u32).flat_map(either_way).find(is_clear) {
            self.slide(aside + aside.normalize() * 2.0 * SKIN, terrain);
        }
    }

    /// Stands on the highest surface that the feet came down through, or that is a step below.
    fn find_footing(&mut self, height_before: f32, step: f32, terrain: &Terrain) -> Option<f32> {
        let lowest = self.feet.y - if self.is_grounded { step } else { 0.0 };
        let ground = terrain
            .tops(self.feet.x, FOOTING)
            .filter(|&(top, it)| top >= lowest && top - it.moved.y <= height_before + TOLERANCE)
            .map(|(top, _)| top)
            .reduce(f32::max);
        let was_grounded = std::mem::replace(&mut self.is_grounded, ground.is_some());
        self.feet.y = ground?;
        let speed = -std::mem::take(&mut self.velocity.y);
        self.is_jumping = false;
        (!was_grounded).then_some(speed)
    }
}
