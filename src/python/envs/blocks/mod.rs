//! `Blocks-v0`: one key a tick.

mod keys;
pub mod observation;

use fearless_simd::{Level, dispatch};
use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use self::{
    keys::{Key, intent},
    observation::{Waiting, observe, space, waiting},
};
use crate::{
    data::replay::Header,
    python::{
        env::{Env, Outcomes, Recording, Space},
        options::Options,
        pictures,
        rows::Views,
    },
    sim::blocks::{Edit, Game, Intent, Mode, Player, Rules, Setup, Tuning},
};

/// A reward of 1: a single line at the first level.
const POINTS: f32 = 100.0;

#[derive(Serialize, Deserialize)]
pub struct Blocks {
    mode: Mode,
    tuning: Tuning,
    setup: Setup,
}

#[derive(Clone, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Run {
    game: Game,
    /// Kept ready, since it seldom changes.
    waiting: Waiting,
}

impl Blocks {
    #[inline]
    fn rules(&self) -> Rules<'_> {
        Rules { mode: self.mode, tuning: &self.tuning }
    }
}

impl Env for Blocks {
    type State = Run;
    type States = Vec<Run>;
    type Action = Key;
    type Value = u8;

    const COUNTS: &[&str] = &["lines"];
    const BLOCK: usize = 1024;
    const STEP_SHOWS: bool = true;
    const LEAST_SHARE: usize = 1024;

    fn new(options: &mut Options) -> PyResult<Self> {
        let (mode, tuning) = (options.mode(&Mode::ALL, Mode::name)?, options.tuning()?);
        Ok(Self { mode, tuning, setup: Setup::default() })
    }

    fn space(&self) -> Space<u8> {
        space()
    }

    fn start(&self, seed: u64) -> Run {
        let game = Game::new(seed, self.mode, &self.tuning, &self.setup);
        Run { waiting: waiting(&game.player, self.rules()), game }
    }

    fn step(&self, runs: &mut Vec<Run>, keys: &[Key], outcomes: Outcomes<u8>) {
        keys::step(self.rules(), runs, keys, outcomes);
    }

    fn show(&self, runs: &Vec<Run>, first: usize, mut views: Views<u8>) {
        let rows = views.observations.as_chunks_mut().0.iter_mut().zip(&mut *views.counts[0]);
        for (Run { game, waiting }, (row, lines)) in runs[first..].iter().zip(rows) {
            dispatch!(Level::new(), simd => observe(simd, &game.player, waiting, row));
            *lines = game.player.tally.lines.into();
        }
    }

    fn render(&self, _: u64, run: &Run) -> RgbaImage {
        pictures::blocks(&run.game.player, self.rules())
    }

    fn replay(&self, seed: u64, keys: &[Key]) -> Recording {
        let (run, over) = self.play(seed, keys);
        recording(seed, &run.game.player, over, self.rules(), keys.iter().copied().map(intent))
    }
}

/// For the points since the score was `before`.
#[inline]
pub fn reward(player: &Player, before: u64) -> f32 {
    (player.tally.score - before) as i64 as f32 / POINTS
}

pub fn recording(
    seed: u64,
    last: &Player,
    over: bool,
    rules: Rules,
    intents: impl IntoIterator<Item = Intent>,
) -> Recording {
    let (game, mode, score) = ("blocks".into(), rules.mode.name().into(), last.tally.score as i64);
    let header = Header { game, mode, seed, over, score, ..Header::default() };
    Recording::new::<_, Edit>(header, Setup::default(), rules.tuning, intents)
}
