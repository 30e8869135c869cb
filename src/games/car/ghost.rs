//! The best lap so far, driven again beside the player in a time trial.

use std::slice;

use super::{
    Car, CarState, PLAYING,
    circuit::Circuit,
    drivers::sets_off,
    racer::{Body, Course, Odometer, Player},
    timing::{MomentKind, Timesheet},
    view::{Lens, Livery},
};
use crate::{
    shared::{game::ReplayOf, prelude::*, widgets::shown_if},
    sim::{
        TICKS_PER_SECOND,
        car::{self as sim, Event, Seat},
    },
};

/// A car that is left standing does not fill the memory.
const LONGEST_LAP: usize = 30 * 60 * TICKS_PER_SECOND as usize;

pub(super) fn plugin(app: &mut App) {
    let is_time_trial = |setup: Res<Setup<Car>>| setup.event == Event::TimeTrial;
    app.init_resource::<BestLap>()
        .add_systems(OnExit(PLAYING), |mut best: ResMut<BestLap>| *best = default())
        .add_systems(
            Tick,
            (recall_best_lap, spawn_ghost, drive_ghost.run_if(in_state(CarState::Driving)))
                .chain()
                .in_set(TickSystems::Decorate)
                .run_if(in_state(PLAYING).and_then(is_time_trial)),
        );
}

/// A pose for each tick. It outlasts a retry.
#[derive(Resource, Default)]
pub struct BestLap {
    /// The hash of the track that it was driven on.
    track: u64,
    poses: Vec<sim::Pose>,
}

impl BestLap {
    pub fn ticks(&self) -> Option<u32> {
        (!self.poses.is_empty()).then_some(self.poses.len() as u32)
    }
}

#[derive(Component, Default)]
#[require(InRun, Pose)]
struct Ghost(LapRecorder);

#[derive(Default)]
struct LapRecorder {
    lap: Vec<sim::Pose>,
    laps_done: u32,
}

impl LapRecorder {
    /// Notes a tick. If that completes the quickest lap, it becomes the `best`.
    fn note(&mut self, car: sim::Car, best: &mut Vec<sim::Pose>) {
        if self.lap.len() < LONGEST_LAP {
            self.lap.push(car.body.pose);
        }
        let is_lap = car.odometer.laps > std::mem::replace(&mut self.laps_done, car.odometer.laps);
        let is_whole = self.lap.len() > 1 && self.lap.len() < LONGEST_LAP;
        if is_lap && is_whole && (best.is_empty() || self.lap.len() < best.len()) {
            best.clone_from(&self.lap);
        }
        // After a jump in time, what there is of this lap does not start at the line.
        if self.lap.len() != car.odometer.lap_ticks as usize {
            self.lap.clear();
        }
    }
}

fn recall_best_lap(
    circuit: Single<&Circuit, Changed<Circuit>>,
    rivals: Res<Rivals<Car>>,
    run: Res<Run>,
    mut best: ResMut<BestLap>,
) {
    if best.track != circuit.hash() || run.pilot == Pilot::Replay {
        let is_here = |replay: &&ReplayOf<Car>| replay.setup.track.hash() == circuit.hash();
        let replay = rivals.best.as_deref().filter(is_here).filter(|_| run.pilot == Pilot::Player);
        *best =
            BestLap { track: circuit.hash(), poses: replay.map(best_lap_of).unwrap_or_default() };
    }
}

/// Only runs with neither edits nor tweaks are kept as the best, so its intents are all it takes.
fn best_lap_of(replay: &ReplayOf<Car>) -> Vec<sim::Pose> {
    let course = replay.setup.course(Seat::Player, &replay.setup.track, &replay.tuning);
    let (mut car, mut sheet) = (course.car_at_start(), Timesheet::default());
    let (mut recorder, mut best) = (LapRecorder::default(), Vec::new());
    let mut beams = course.beams_at(car.body.pose);
    let mut intents = (0..replay.header.ticks).map(|tick| replay.inputs.intents.get(tick));
    if !replay.header.immediate {
        intents.find(|&intent| sets_off(intent));
    }
    for intent in intents {
        course.step(slice::from_mut(&mut car), &[intent], &mut beams);
        if sheet.wait(car.body.crash, &replay.tuning) == Some(MomentKind::PutBack) {
            car = course.restarted(car.odometer);
        }
        recorder.note(car, &mut best);
    }
    best
}

fn spawn_ghost(mut commands: Commands, player: Single<(&Course, &Odometer), Added<Player>>) {
    let (course, odometer) = *player;
    let recorder = LapRecorder { laps_done: odometer.laps, ..default() };
    commands.spawn((Ghost(recorder), Livery::Ghost, course.clone(), Visibility::Hidden));
}

fn drive_ghost(
    ghost: Single<(&mut Ghost, &mut Pose, &mut Visibility)>,
    player: Single<(&Body, &Odometer), (With<Player>, Changed<Odometer>)>,
    lens: Res<Lens>,
    mut best: ResMut<BestLap>,
) {
    let ((mut ghost, mut pose, mut visibility), (body, odometer)) = (ghost.into_inner(), *player);
    ghost.0.note(sim::Car { body: body.0, odometer: odometer.0 }, &mut best.poses);
    let now = best.poses.get((odometer.lap_ticks as usize).saturating_sub(1));
    visibility.set_if_neq(shown_if(now.is_some()));
    if let Some(&now) = now {
        lens.carry(&mut pose, now);
    }
}
