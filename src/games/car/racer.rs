//! A car's parts, and the phases that move it: the same ones, in the same order, as in training.

use serde::Serialize;

use super::{CarState, timing::Timesheet};
use crate::{
    shared::prelude::*,
    sim::car::{self as sim, Action},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (turn_wheels, work_pedals).chain().in_set(TickSystems::Move).after(DriverSystems),
            (travel, cast_beams).chain().in_set(TickSystems::Collide),
        )
            .run_if(in_state(CarState::Driving)),
    );
}

/// These settle each car's [`Pedals`] for the tick.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DriverSystems;

#[derive(Bundle, Clone, Serialize)]
pub struct Racer {
    pub seat: Seat,
    pub body: Body,
    pub odometer: Odometer,
    pub beams: Beams,
    pub timesheet: Timesheet,
    /// It follows from the track and the tuning.
    #[serde(skip)]
    pub course: Course,
}

pub type RacerParts = (
    &'static Seat,
    &'static Body,
    &'static Odometer,
    &'static Beams,
    &'static Timesheet,
    &'static Course,
);

impl Racer {
    pub fn new(seat: sim::Seat, course: sim::Course) -> Self {
        let sim::Car { body, odometer } = course.car_at_start();
        Self {
            seat: Seat(seat),
            body: Body(body),
            odometer: Odometer(odometer),
            beams: Beams(course.beams_at(body.pose)),
            timesheet: Timesheet::default(),
            course: Course(course),
        }
    }

    pub fn of(parts: (&Seat, &Body, &Odometer, &Beams, &Timesheet, &Course)) -> Self {
        let (&seat, &body, &odometer, beams, &timesheet, course) = parts;
        Self { seat, body, odometer, beams: beams.clone(), timesheet, course: course.clone() }
    }
}

#[derive(Component, Clone, Copy, Serialize)]
pub struct Seat(pub sim::Seat);

#[derive(Component)]
pub struct Player;

#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize)]
#[require(InRun, Pose, Pedals)]
pub struct Body(pub sim::Body);

#[derive(Component, Clone, Copy, Deref, DerefMut, Serialize)]
pub struct Odometer(pub sim::Odometer);

/// Lengths in the track's pixels, from left to right.
#[derive(Component, Clone, Deref, DerefMut, Serialize)]
pub struct Beams(pub Vec<f32>);

#[derive(Component, Clone, Deref)]
pub struct Course(pub sim::Course);

/// What the car's driver asks of this tick.
#[derive(Component, Default, Deref)]
pub struct Pedals(pub sim::Intent);

fn turn_wheels(cars: Query<(&mut Body, &Pedals, &Course)>) {
    for (mut body, pedals, course) in cars {
        body.turn_wheel(pedals.axis(Action::Steer), &course.chassis);
    }
}

fn work_pedals(cars: Query<(&mut Body, &Pedals, &Course)>) {
    for (mut body, pedals, course) in cars {
        body.work_pedals(pedals.axis(Action::Throttle), &course.chassis);
    }
}

fn travel(cars: Query<(&mut Body, &Course)>) {
    for (mut body, course) in cars {
        body.travel(&course.chassis, &course.track);
    }
}

fn cast_beams(cars: Query<(&mut Body, &mut Beams, &Course)>) {
    for (mut body, mut beams, course) in cars {
        course.sensors.cast(course.track.walls(), &[body.pose], &mut beams);
        course.crash_if_too_close(&mut body, &beams);
    }
}
