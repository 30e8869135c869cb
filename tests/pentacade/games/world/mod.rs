//! The world plugin.

mod contacts;
mod fairness;
mod play;
mod route;
mod running;
mod town;

use bevy::prelude::*;
use pentacade::{
    data::{Tuning as _, tuning::Kind},
    games::world::{Runner, Snapshot, Terrain, Tuning, WorldGame},
    shared::{prelude::*, run::Request, tick::fast_forward},
    sim::PlayRng,
};
use rand::RngExt;

use super::contract::contract;
use crate::{cabinet::Cabinet, program::Sandbox};

contract!(WorldGame);

/// The built-in tuning, with these lines of a tuning file over it.
fn tuning(lines: &str) -> Tuning {
    Tuning::parse("tuning.toml".as_ref(), lines).unwrap()
}

/// Any tuning that the loader accepts, with one value in five at an end of its range.
fn random_tuning(rng: &mut PlayRng) -> Tuning {
    loop {
        let lines = Tuning::fields().into_iter().map(|field| {
            let share = rng.random_range(-0.125..1.125_f64).clamp(0.0, 1.0);
            let value = field.range.start() * (1.0 - share) + field.range.end() * share;
            let value = if field.kind == Kind::Whole { value.round() } else { value };
            format!("{} = {value:.2}\n", field.key)
        });
        if let Ok(tuning) = Tuning::parse("tuning.toml".as_ref(), &lines.collect::<String>()) {
            return tuning;
        }
    }
}

#[track_caller]
fn assert_outside_solids(runner: &Runner, terrain: &Terrain) {
    let body = Runner::body(runner.feet);
    for (top, surface) in terrain.tops(runner.feet.x, Runner::SIZE.x / 2.0 - 0.1) {
        let is_inside = body.min.y < top - 0.3 && body.max.y > surface.solid.area.min.y + 0.1;
        assert!(!(is_inside && surface.solid.blocks()), "{runner:?} is in {:?}", surface.solid);
    }
}

/// A run under a script, whose state a test can read and rewrite.
struct Stage(Cabinet);

impl Stage {
    fn new(tuning: &str, script: &str) -> Self {
        Self::on_seed(1, tuning, script)
    }

    fn on_seed(seed: u64, tuning: &str, script: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("assets/world/tuning.toml", format!("# A test's.\n{tuning}"));
        let script = Some(sandbox.write("script.txt", script).path("script.txt"));
        let mut cabinet = Cabinet::in_sandbox(sandbox);
        let request = Request { seed: Some(seed), script, immediate: true, ..default() };
        cabinet.start("world", "explore", request);
        Self(cabinet)
    }

    fn state(&mut self) -> Snapshot {
        WorldGame::capture(self.0.world())
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut Snapshot)) -> &mut Self {
        let mut state = self.state();
        change(&mut state);
        let world = self.0.world();
        for entity in world.query_filtered::<Entity, With<InRun>>().iter(world).collect::<Vec<_>>()
        {
            world.try_despawn(entity).ok();
        }
        WorldGame::restore(world, state);
        self
    }

    fn ticks(&mut self, count: u32) -> Snapshot {
        let end = self.0.run().tick + count;
        fast_forward(self.0.world(), end);
        self.state()
    }
}
