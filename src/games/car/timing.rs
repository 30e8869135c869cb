//! Laps, crashes and places, and putting a wreck back on the road.

use serde::Serialize;

use super::{
    Car, CarState,
    racer::{Beams, Body, Course, Odometer, Player},
};
use crate::{
    shared::prelude::*,
    sim::{
        self,
        car::{Event, Tuning},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Moment>().add_systems(
        Tick,
        (count_laps, clear_wrecks, end_run)
            .chain()
            .in_set(TickSystems::Resolve)
            .run_if(in_state(CarState::Driving)),
    );
}

/// Times are in ticks.
#[derive(Component, Clone, Copy, Default, Serialize)]
pub struct Timesheet {
    /// Since setting off, until the finish.
    pub ticks: u32,
    pub best_lap: Option<u32>,
    pub crashes: u32,
    pub finished: bool,
    /// How long the car has been a wreck.
    wrecked: u32,
}

/// What has just happened to a car, for sound and effects.
#[derive(Message, Clone, Copy)]
pub struct Moment {
    pub car: Entity,
    pub kind: MomentKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MomentKind {
    /// At this point of the track.
    Crashed(Vec2),
    PutBack,
    Lapped {
        ticks: u32,
    },
}

impl Timesheet {
    /// Counts a tick of a wreck, if the car is one.
    pub fn wait(&mut self, crash: Option<Vec2>, tuning: &Tuning) -> Option<MomentKind> {
        let point = crash.filter(|_| !self.finished)?;
        self.wrecked += 1;
        if self.wrecked == 1 {
            self.crashes += 1;
            return Some(MomentKind::Crashed(point));
        }
        (self.wrecked > sim::ticks(tuning.crash.reset_seconds)).then(|| {
            self.wrecked = 0;
            MomentKind::PutBack
        })
    }
}

type Standing<'a> = (&'a Timesheet, &'a Odometer);

/// From 1. Those who have finished go by their time, and the rest by how far they have come.
pub fn place<'a>(own: Standing, field: impl Iterator<Item = Standing<'a>>) -> usize {
    let merit = |(sheet, odometer): Standing| match sheet.finished {
        true => (true, -f64::from(sheet.ticks)),
        false => (false, odometer.progress()),
    };
    1 + field.filter(|&other| merit(other) > merit(own)).count()
}

pub fn ordinal(place: usize) -> String {
    let last = if place / 10 == 1 { 0 } else { place % 10 };
    format!("{place}{}", ["th", "st", "nd", "rd"].get(last).unwrap_or(&"th"))
}

fn count_laps(
    cars: Query<(Entity, &Body, &Course, &mut Odometer, &mut Timesheet)>,
    setup: Res<Setup<Car>>,
    tuning: Res<Tuned<Car>>,
    mut moments: MessageWriter<Moment>,
) {
    for (car, body, course, mut odometer, mut sheet) in cars {
        if sheet.finished {
            continue;
        }
        sheet.ticks += 1;
        if let Some(ticks) = odometer.advance(body.pose.position, &course.track) {
            sheet.best_lap = Some(sheet.best_lap.map_or(ticks, |best| best.min(ticks)));
            moments.write(Moment { car, kind: MomentKind::Lapped { ticks } });
        }
        sheet.finished = course.has_finished(&odometer, setup.laps_to_finish(&tuning));
    }
}

/// A time trial starts its lap again, and a race goes on from where the crash was.
fn clear_wrecks(
    cars: Query<(Entity, &Course, &mut Body, &mut Odometer, &mut Beams, &mut Timesheet)>,
    setup: Res<Setup<Car>>,
    tuning: Res<Tuned<Car>>,
    mut moments: MessageWriter<Moment>,
) {
    for (car, course, mut body, mut odometer, mut beams, mut sheet) in cars {
        let Some(kind) = sheet.wait(body.crash, &tuning) else { continue };
        if kind == MomentKind::PutBack {
            let fresh = match setup.event {
                Event::Race => course.rescued(sim::car::Car { body: body.0, odometer: odometer.0 }),
                _ => course.restarted(odometer.0),
            };
            (body.0, odometer.0) = (fresh.body, fresh.odometer);
            beams.0 = course.beams_at(body.pose);
        }
        moments.write(Moment { car, kind });
    }
}

fn end_run(sheet: Single<&Timesheet, With<Player>>, setup: Res<Setup<Car>>, mut run: ResMut<Run>) {
    run.over |= sheet.finished || setup.ends_at_crash && sheet.crashes > 0;
}
