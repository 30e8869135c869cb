//! Training in the window: the trainer's own evolution, a few of its ticks to each of ours.

use std::{collections::VecDeque, slice, time::Duration};

use bevy::{
    platform::time::Instant,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use serde::Serialize;

use super::{
    Car, CarState,
    racer::{Beams, Body, Course, Odometer, Player},
};
use crate::{
    shared::prelude::*,
    sim::car::{
        self as sim, Driver, Edit, Pace, Tuning,
        training::{Champion, Entry, Evolution, Report, Status},
    },
};

/// How many generations the plot remembers.
pub const HISTORY: usize = 128;
pub const FLAT_OUT: u32 = u32::MAX;
/// The steps a tick that any machine manages, until this one has been timed.
const FIRST_STEPS: u32 = 1024;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effort>().add_message::<NewGeneration>().add_systems(
        Tick,
        (
            set_pace.in_set(TickSystems::Edit),
            (refit_swarm, evolve, look_ahead).chain().in_set(TickSystems::Move),
            mirror_leader.in_set(TickSystems::Resolve),
        )
            .run_if(in_state(CarState::Training)),
    );
}

#[derive(Component, Clone, Serialize)]
#[require(InRun, Preview)]
pub struct Swarm {
    pub evolution: Evolution,
    pub history: VecDeque<Report>,
    pub pace: Pace,
    /// The generations of the driver that it started from.
    inherited: u32,
}

/// The start of the next generation, worked out on another thread while this one is being watched.
///
/// It is what this thread would reach too, but only by holding the champion's trial in one tick.
#[derive(Component, Default)]
struct Preview(Option<Task<(Evolution, Option<Report>)>>);

/// The steps that the swarm has taken since they were last looked at, and how long they took.
#[derive(Resource, Default)]
pub struct Effort {
    pub ticks: u32,
    pub steps: u64,
    pub time: Duration,
}

#[derive(Message)]
pub struct NewGeneration;

impl Swarm {
    pub fn new(
        course: &sim::Course,
        tuning: &Tuning,
        seed: u64,
        ancestor: Option<&Driver>,
    ) -> Self {
        let network = ancestor.map(|driver| &driver.network);
        Self {
            evolution: Evolution::new(slice::from_ref(course), &tuning.training, seed, network),
            history: VecDeque::new(),
            pace: Pace { speed: tuning.training.speed, steps: FIRST_STEPS },
            inherited: ancestor.map_or(0, |driver| driver.generations),
        }
    }

    pub fn generations(&self) -> u32 {
        self.inherited.saturating_add(self.evolution.generations)
    }

    pub fn champion(&self) -> Option<&Champion> {
        self.evolution.champion()
    }

    pub fn driving(&self) -> impl Iterator<Item = &Entry> {
        self.evolution.entries().filter(|entry| entry.status == Status::Driving)
    }

    /// The farthest of those that are still out, if any are.
    pub fn leader(&self) -> Option<&Entry> {
        self.driving()
            .max_by(|a, b| a.car.odometer.progress().total_cmp(&b.car.odometer.progress()))
    }
}

fn set_pace(mut swarm: Single<&mut Swarm>, edits: Res<Edits<Car>>) {
    for edit in edits.current() {
        if let Edit::Pace(pace) = *edit {
            swarm.pace = pace;
        }
    }
}

fn refit_swarm(
    swarm: Single<(&mut Swarm, &mut Preview)>,
    course: Single<&Course, (With<Player>, Changed<Course>)>,
    tuning: Res<Tuned<Car>>,
    run: Res<Run>,
) {
    let (mut swarm, mut preview) = swarm.into_inner();
    preview.0 = None;
    if swarm.evolution.suits(&course) {
        swarm.evolution.retry_champion(slice::from_ref(&course), &tuning.training);
    } else {
        *swarm = Swarm { pace: swarm.pace, ..Swarm::new(&course, &tuning, run.seed, None) };
    }
}

fn evolve(
    swarm: Single<(&mut Swarm, &mut Preview)>,
    course: Single<&Course, With<Player>>,
    tuning: Res<Tuned<Car>>,
    mut effort: ResMut<Effort>,
    mut generations: MessageWriter<NewGeneration>,
) {
    let (mut swarm, mut preview) = swarm.into_inner();
    let (courses, training) = (slice::from_ref(&course.0), &tuning.training);
    let (began, Pace { speed, steps }) = (Instant::now(), swarm.pace);
    // A lone car costs as much as a whole vector of them.
    let cars = swarm.driving().count().max(8) as u32;
    let ticks = speed.min(steps.min(Pace::MOST_STEPS) / cars).max(1);
    if !swarm.evolution.drive(courses, training, ticks) {
        effort.ticks += 1;
        effort.steps += u64::from(ticks * cars);
        effort.time += began.elapsed();
        return;
    }
    let report = match preview.0.take().as_mut().and_then(check_ready) {
        Some((next, Some(report))) => {
            swarm.evolution = next;
            report
        }
        _ => swarm.evolution.conclude(courses, training),
    };
    if swarm.history.len() == HISTORY {
        swarm.history.pop_front();
    }
    swarm.history.push_back(report);
    generations.write(NewGeneration);
}

fn look_ahead(
    swarm: Single<(&Swarm, &mut Preview)>,
    course: Single<Ref<Course>, With<Player>>,
    (tuning, run): (Res<Tuned<Car>>, Res<Run>),
) {
    let (swarm, mut preview) = swarm.into_inner();
    // Flat out, or in a run of so many ticks, no core is idle and no frame is waited for.
    let is_watched = swarm.pace.speed != FLAT_OUT && run.tick_limit.is_none();
    if preview.0.is_some() || !is_watched || course.is_changed() {
        return;
    }
    let (mut evolution, courses) = (swarm.evolution.clone(), [course.0.clone()]);
    let training = tuning.training.clone();
    preview.0 = Some(AsyncComputeTaskPool::get().spawn(async move {
        let report = evolution.advance(&courses, &training, u32::MAX);
        (evolution, report)
    }));
}

fn mirror_leader(
    swarm: Single<&Swarm>,
    player: Single<(&Course, &mut Body, &mut Odometer, &mut Beams), With<Player>>,
) {
    let (course, mut body, mut odometer, mut beams) = player.into_inner();
    if let Some(leader) = swarm.leader() {
        (body.0, odometer.0) = (leader.car.body, leader.car.odometer);
        beams.0 = course.beams_at(body.pose);
    }
}
