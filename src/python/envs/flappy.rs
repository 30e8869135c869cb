//! `Flappy-v0`: flap or not, each tick.

use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Intent, replay::Header},
    python::{
        actions::Choice,
        env::{Env, Outcome, Recording, Space},
        options::Options,
        pictures,
    },
    sim::flappy::{Action, Course, Mode, Setup, Solo, Tuning},
};

const FEATURES: usize = 6;
/// Half of the stage's height, in pixels.
const HALF_HEIGHT: f32 = 180.0;

#[derive(Serialize, Deserialize)]
pub struct Flappy {
    mode: Mode,
    tuning: Tuning,
    /// What each feature is multiplied by.
    scales: [f32; FEATURES],
}

impl Env for Flappy {
    type State = Solo;
    type Action = Choice<2>;
    type Value = f32;

    const COUNTS: &[&str] = &["score"];
    const LEAST_SHARE: usize = 4096;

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
        Ok(Self { mode, tuning, scales: units.map(f32::recip) })
    }

    fn space(&self) -> Space<f32> {
        Space::flat([-1.0, -1.0, -1.0, -1.0, 0.0, 0.0].map(|low| [low, 1.0]).into())
    }

    #[inline(always)]
    fn start(&self, seed: u64) -> Solo {
        Solo::new(self.mode, seed, &self.tuning)
    }

    #[inline(always)]
    fn step(&self, states: &mut [Solo], actions: &[Choice<2>]) -> impl Iterator<Item = Outcome> {
        Solo::step(states, actions.iter().map(|action| action.0 == 1), &self.tuning);
        states.iter().map(|solo| {
            let terminated = solo.flyer.crashed;
            Outcome { reward: f32::from(!terminated), terminated }
        })
    }

    #[inline(always)]
    fn observe(&self, Solo { leg, flyer, .. }: &Solo, observation: &mut [f32]) {
        let [_, next] = leg.segment();
        let features = [
            flyer.y,
            flyer.speed,
            leg.height() - flyer.y,
            next.y - flyer.y,
            (next.x - leg.distance()) as f32,
            leg.distance() as f32,
        ];
        let scaled = |index: usize| (features[index] * self.scales[index]).clamp(-1.0, 1.0);
        observation.copy_from_slice(&std::array::from_fn::<_, FEATURES, _>(scaled));
    }

    #[inline(always)]
    fn count(&self, solo: &Solo, counts: &mut [i64]) {
        counts[0] = solo.leg.score().into();
    }

    fn render(&self, seed: u64, solo: &Solo) -> RgbaImage {
        let mut course = Course::new(self.mode, seed, &self.tuning);
        course.move_to(solo.leg.distance(), &self.tuning);
        pictures::flappy(&course, solo.flyer, &self.tuning)
    }

    fn replay(&self, seed: u64, actions: &[Choice<2>]) -> Recording {
        let (solo, over) = self.play(seed, actions);
        let score = solo.leg.score().into();
        let (game, mode) = ("flappy".into(), name(self.mode).into());
        let header = Header { game, mode, seed, over, score, ..Header::default() };
        let intent =
            |action: &Choice<2>| Intent::default().with_pressed(Action::Flap, action.0 == 1);
        Recording::new::<_, ()>(header, Setup::default(), &self.tuning, actions.iter().map(intent))
    }
}

fn name(mode: Mode) -> &'static str {
    match mode {
        Mode::Line => "line",
        Mode::Pipes => "pipes",
    }
}
