//! `Car-v0`: throttle and steering, from beams and speed.

mod fleet;

use std::{path::PathBuf, sync::Arc};

use image::RgbaImage;
use pyo3::{exceptions::PyValueError, prelude::*};
use serde::{Deserialize, Serialize};

use self::fleet::{Drive, Fleet, Pack};
use crate::{
    data::{Assets, Fault, replay::Header},
    python::{
        actions::Stick,
        env::{Env, Outcomes, Recording, Space},
        options::{Options, exception},
        pictures,
        rows::Views,
    },
    sim::car::{
        self as sim, Action, Course, Edit, Intent, Setup, Start, Track, Tuning,
        drawing::{Layout, Source},
        track::TrackError,
    },
};

/// The random tracks that there are by default. Each takes some megabytes.
const RANDOM_TRACKS: u64 = 16;
const TRACK_LIMIT: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Pickled", from = "Pickled")]
pub struct Car {
    tuning: Tuning,
    /// An episode's seed picks one.
    venues: Vec<Venue>,
}

#[derive(Clone)]
struct Venue {
    /// As a replay needs it.
    setup: Setup,
    course: Course,
    start: Drive,
}

#[derive(FromPyObject)]
enum Tracks {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

impl Env for Car {
    type State = Drive;
    type States = Fleet;
    type Action = Stick;
    type Value = f32;

    const COUNTS: &[&str] = &["laps", "crashes"];
    const BLOCK: usize = 128;
    const LEAST_SHARE: usize = 256;

    fn new(options: &mut Options) -> PyResult<Self> {
        let names = match options.get("track", "a name, a path or a list of them")? {
            None => vec![Source::NAMES[0].into()],
            Some(Tracks::One(name)) => vec![name],
            Some(Tracks::Several(names)) => names,
        };
        let given_seeds = options.get::<Bound<PyAny>>("track_seeds", "")?;
        let seeds = match &given_seeds {
            None => (0..RANDOM_TRACKS).collect(),
            Some(seeds) => read_seeds(seeds).map_err(|_| {
                PyValueError::new_err(format!("`track_seeds` must be a list of seeds, not {seeds}"))
            })?,
        };
        let start = options.get::<Vec<f32>>("start", "(x, y, degrees)")?;
        let start = start.map(|start| Start::try_from(&start[..])).transpose();
        let (start, tuning) = (start.map_err(PyValueError::new_err)?, options.tuning()?);

        let mut sources = Vec::new();
        for name in names {
            match Source::new(&name, 0).map_err(PyValueError::new_err)? {
                Source::Random { .. } => {
                    sources.extend(seeds.iter().map(|&seed| Source::Random { seed }));
                }
                source => sources.push(source),
            }
        }
        if !(1..=TRACK_LIMIT).contains(&sources.len()) {
            return Err(PyValueError::new_err(format!("give from 1 to {TRACK_LIMIT} tracks")));
        }
        if given_seeds.is_some() && !sources.iter().any(|it| matches!(it, Source::Random { .. })) {
            return Err(PyValueError::new_err("`track_seeds` needs `track=\"random\"`"));
        }
        let setups = sources.iter().map(|source| load(source, start, &tuning).map_err(exception));
        Ok(Pickled(setups.collect::<PyResult<_>>()?, tuning).into())
    }

    fn space(&self) -> Space<f32> {
        let beams = self.tuning.beams.angles.iter().map(|_| [0.0, 1.0]);
        Space::flat(beams.chain([[-1.0, 1.0]]).collect())
    }

    fn start(&self, seed: u64) -> Drive {
        self.venues[(seed % self.venues.len() as u64) as usize].start.clone()
    }

    #[inline(always)]
    fn step(&self, fleet: &mut Fleet, sticks: &[Stick], mut outcomes: Outcomes<f32>) {
        let (mut intents, mut before) = ([Intent::default(); Self::BLOCK], [0.0; Self::BLOCK]);
        let packs = fleet.packs.iter_mut().zip(&self.venues).filter(|it| !it.0.cars.is_empty());
        for (Pack { episodes, cars, beams }, venue) in packs {
            for (place, (&episode, car)) in episodes.iter().zip(&*cars).enumerate() {
                (intents[place], before[place]) =
                    (intent(sticks[episode]), car.odometer.progress());
            }
            let course = &venue.course;
            course.step(cars, &intents, beams);

            let widths_a_lap = f64::from(course.track.length() / course.track.road_width());
            for ((&episode, car), before) in episodes.iter().zip(&*cars).zip(&before) {
                let reward = (car.odometer.progress() - before) * widths_a_lap;
                outcomes.set(episode, reward as f32, has_ended(course, car));
            }
        }
    }

    #[inline(always)]
    fn show(&self, fleet: &Fleet, first: usize, mut views: Views<f32>) {
        let rows = views.observations.chunks_exact_mut(self.tuning.beams.angles.len() + 1);
        for (index, row) in rows.enumerate() {
            let (venue, car, lengths) = fleet.get(first + index);
            let Course { sensors, chassis, .. } = &self.venues[venue].course;
            let (beams, speed) = row.split_at_mut(lengths.len());
            for (value, length) in beams.iter_mut().zip(lengths) {
                *value = (length / sensors.range()).clamp(0.0, 1.0);
            }
            speed[0] = (car.body.speed / chassis.top_speed).clamp(-1.0, 1.0);
            views.counts[0][index] = car.odometer.laps.into();
            views.counts[1][index] = car.body.crash.is_some().into();
        }
    }

    fn render(&self, _: u64, drive: &Drive) -> RgbaImage {
        pictures::car(&self.venues[drive.venue].course, &drive.car.body, &drive.beams)
    }

    fn replay(&self, seed: u64, sticks: &[Stick]) -> Recording {
        let (drive, over) = self.play(seed, sticks);
        let (setup, score) =
            (self.venues[drive.venue].setup.clone(), drive.car.odometer.laps.into());
        let (game, mode) = ("car".into(), setup.event.mode().into());
        let header = Header { game, mode, seed, over, score, ..Header::default() };
        Recording::new::<_, Edit>(header, setup, &self.tuning, sticks.iter().copied().map(intent))
    }
}

fn load(source: &Source, start: Option<Start>, tuning: &Tuning) -> Result<Setup, Fault> {
    let assets = &Assets::BUILT_IN;
    let layout = source.layout(assets)?;
    let fault = |error| match error {
        TrackError::NoStart => source.fault(assets, "has no start; give `start=(x, y, degrees)`"),
        error => source.fault(assets, error),
    };
    let track = Track::new(Layout { start: start.or(layout.start), ..layout }).map_err(fault)?;
    Setup::solo(source.name(), source.fit_car(assets, Arc::new(track), tuning)?.track)
}

/// Stops just past the limit, however long a range it is given.
fn read_seeds(seeds: &Bound<PyAny>) -> PyResult<Vec<u64>> {
    seeds.try_iter()?.take(TRACK_LIMIT + 1).map(|seed| seed?.extract()).collect()
}

#[inline]
fn intent(Stick([throttle, steer]): Stick) -> Intent {
    Intent::default().with_axis(Action::Throttle, throttle).with_axis(Action::Steer, steer)
}

/// The laps of a loop go on.
#[inline]
fn has_ended(course: &Course, car: &sim::Car) -> bool {
    car.body.crash.is_some() || course.has_finished(&car.odometer, u32::MAX)
}

/// A pickle carries its tracks, so it needs none of their files.
#[derive(Serialize, Deserialize)]
struct Pickled(Vec<Setup>, Tuning);

impl From<Car> for Pickled {
    fn from(Car { tuning, venues }: Car) -> Self {
        Self(venues.into_iter().map(|venue| venue.setup).collect(), tuning)
    }
}

impl From<Pickled> for Car {
    fn from(Pickled(setups, tuning): Pickled) -> Self {
        let venue = |(venue, setup): (usize, Setup)| {
            let course = Course::new(setup.track.clone(), &tuning);
            let car = course.car_at_start();
            let start = Drive { venue, car, beams: course.beams_at(car.body.pose) };
            Venue { setup, course, start }
        };
        Self { venues: setups.into_iter().enumerate().map(venue).collect(), tuning }
    }
}
