//! How far and how high the town may ask the runner to jump.

use crate::{
    games::world::{Tuning, runner::fall},
    sim::TICK_SECONDS,
};

/// A jump that rises less would not clear a crate or an enemy.
pub const LOWEST_JUMP: f32 = 20.0;
/// Every plank and every end of a roof has this much room to gather speed.
const RUN_UP: f32 = 24.0;

/// Found by flying a jump with the runner's own gravity, so it holds for any tuning.
pub struct Reach {
    /// The height after each tick of a held jump, until it is back down.
    jump: Vec<f32>,
    spring_height: f32,
    /// Pixels a tick, at take-off.
    stride: f32,
    share: f32,
}

impl Reach {
    pub fn new(tuning: &Tuning) -> Self {
        let speed = tuning.run.speed.min((2.0 * tuning.run.acceleration * RUN_UP).sqrt());
        Self {
            jump: flight(tuning.jump.speed, true, tuning).collect(),
            spring_height: flight(tuning.bounce.spring_speed, false, tuning).fold(0.0, f32::max),
            stride: speed * TICK_SECONDS,
            share: tuning.town.reach,
        }
    }

    pub fn jump_height(&self) -> f32 {
        self.jump.iter().copied().fold(0.0, f32::max)
    }

    /// The highest step.
    pub fn step(&self) -> f32 {
        self.jump_height() * self.share
    }

    /// The highest wall behind a spring.
    pub fn spring_step(&self) -> f32 {
        self.spring_height * self.share
    }

    /// The widest gap between two roofs that differ by `rise`, whichever way it is crossed.
    pub fn gap(&self, rise: f32) -> Option<f32> {
        let ticks = self.jump.iter().rposition(|&height| height >= rise.abs())?;
        (rise.abs() <= self.step()).then_some(ticks as f32 * self.stride * self.share)
    }
}

fn flight(mut speed: f32, is_held: bool, tuning: &Tuning) -> impl Iterator<Item = f32> {
    let mut height = 0.0;
    std::iter::from_fn(move || {
        speed = fall(speed, is_held, false, tuning);
        height += speed * TICK_SECONDS;
        (height >= 0.0).then_some(height)
    })
}
