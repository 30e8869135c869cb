//! `Flappy-v0`: flap or not, each tick.

use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Intent, replay::Header},
    python::{
        actions::Choice,
        env::{Env, Outcomes, Recording, Space, States},
        options::Options,
        pictures,
        rows::Views,
    },
    sim::flappy::{Action, Course, Flock, Mode, Setup, Solo, Tuning},
};

const FEATURES: usize = 6;
/// Half of the stage's height, in pixels.
const HALF_HEIGHT: f32 = 180.0;

#[derive(Serialize, Deserialize)]
pub struct Flappy {
    tuning: Tuning,
    start: Solo,
    /// What each feature is multiplied by.
    scales: [f32; FEATURES],
}

impl Env for Flappy {
    type State = Solo;
    type States = Flock;
    type Action = Choice<2>;
    type Value = f32;

    const COUNTS: &[&str] = &["score"];
    const BLOCK: usize = Flock::CAPACITY;
    const LEAST_SHARE: usize = 8192;

    fn new(options: &mut Options) -> PyResult<Self> {
        let mode = options.mode(&[Mode::Line, Mode::Pipes], name)?;
        let tuning: Tuning = options.tuning()?;
        let spacing = if mode == Mode::Line { tuning.line.spacing } else { tuning.pipes.spacing };
        let units = [
            HALF_HEIGHT,
            tuning.max_fall_speed.max(tuning.flap_speed),
            tuning.corridor(mode),
            HALF_HEIGHT,
            spacing,
            tuning.pace.distance,
        ];
        Ok(Self { start: Solo::new(mode, &tuning), tuning, scales: units.map(f32::recip) })
    }

    fn space(&self) -> Space<f32> {
        Space::flat([-1.0, -1.0, -1.0, -1.0, 0.0, 0.0].map(|low| [low, 1.0]).into())
    }

    #[inline(always)]
    fn start(&self, seed: u64) -> Solo {
        self.start.seeded(seed)
    }

    #[inline(always)]
    fn step(&self, flock: &mut Flock, actions: &[Choice<2>], outcomes: Outcomes<f32>) {
        let actions = &actions[..flock.count()];
        flock.step(|index| actions[index].0 == 1, &self.tuning);
        let outcomes = outcomes.rewards.iter_mut().zip(outcomes.terminated);
        for (index, (reward, terminated)) in (0..flock.count()).zip(outcomes) {
            let crashed = flock.flyer(index).crashed;
            (*reward, *terminated) = (if crashed { 0.0 } else { 1.0 }, crashed);
        }
    }

    #[inline(always)]
    fn show(&self, flock: &Flock, first: usize, mut views: Views<f32>) {
        let scales = self.scales;
        for (index, row) in
            (first..flock.count()).zip(views.observations.as_chunks_mut::<FEATURES>().0)
        {
            let (leg, flyer) = (flock.leg(index), flock.flyer(index));
            let [_, next] = leg.segment();
            let features = [
                flyer.y,
                flyer.speed,
                leg.height() - flyer.y,
                next.y - flyer.y,
                (next.x - leg.distance()) as f32,
                leg.distance() as f32,
            ];
            for feature in 0..FEATURES {
                row[feature] = (features[feature] * scales[feature]).clamp(-1.0, 1.0);
            }
        }
        for (index, count) in (first..flock.count()).zip(&mut *views.counts[0]) {
            *count = flock.leg(index).score().into();
        }
    }

    fn render(&self, seed: u64, solo: &Solo) -> RgbaImage {
        let mut course = Course::new(solo.leg.mode(), seed, &self.tuning);
        course.move_to(solo.leg.distance(), &self.tuning);
        pictures::flappy(&course, solo.flyer, &self.tuning)
    }

    fn replay(&self, seed: u64, actions: &[Choice<2>]) -> Recording {
        let (solo, over) = self.play(seed, actions);
        let score = solo.leg.score().into();
        let (game, mode) = ("flappy".into(), name(solo.leg.mode()).into());
        let header = Header { game, mode, seed, over, score, ..Header::default() };
        let intent =
            |action: &Choice<2>| Intent::default().with_pressed(Action::Flap, action.0 == 1);
        Recording::new::<_, ()>(header, Setup::default(), &self.tuning, actions.iter().map(intent))
    }
}

impl States<Solo> for Flock {
    fn copy_of(&self, index: usize) -> Solo {
        self.solo(index)
    }

    #[inline(always)]
    fn set(&mut self, index: usize, solo: Solo) {
        self.set(index, solo);
    }
}

fn name(mode: Mode) -> &'static str {
    match mode {
        Mode::Line => "line",
        Mode::Pipes => "pipes",
    }
}
