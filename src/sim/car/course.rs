//! A track with a car fitted to it, and the tick that the game, the trainer and agents share.

use std::sync::Arc;

use bevy_math::Vec2;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::{Action, Body, Chassis, Intent, Odometer, Pose, Sensors, Track, Tuning, collision};

/// All of one car's state. Its beams follow from its pose.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Car {
    pub body: Body,
    pub odometer: Odometer,
}

/// Everything that a tick reads and does not change.
#[derive(Clone)]
pub struct Course {
    pub track: Arc<Track>,
    pub chassis: Chassis,
    pub sensors: Sensors,
    shortest_beam: f32,
}

impl Course {
    pub fn new(track: Arc<Track>, tuning: &Tuning) -> Self {
        Self {
            chassis: Chassis::new(&tuning.car, &track),
            sensors: Sensors::new(&tuning.beams),
            shortest_beam: tuning.crash.shortest_beam,
            track,
        }
    }

    pub fn car_at_start(&self) -> Car {
        self.restarted(Odometer::default())
    }

    /// A crashed car, standing in mid-road near where it crashed, or else at the start.
    pub fn rescued(&self, Car { body, odometer }: Car) -> Car {
        let reach = self.chassis.size / 2.0;
        let fits = |pose: &Pose| collision::wall_under(self.track.walls(), *pose, reach).is_none();
        match self.track.way_back_on(body.pose.position, odometer.share()).filter(fits) {
            Some(pose) => Car { body: Body::parked(pose), odometer },
            None => self.restarted(odometer),
        }
    }

    /// A car back at the start, with the laps that it has done.
    pub fn restarted(&self, odometer: Odometer) -> Car {
        Car { body: Body::parked(self.track.start()), odometer: odometer.restarted(&self.track) }
    }

    /// The beams of one car, from left to right.
    pub fn beams_at(&self, pose: Pose) -> Vec<f32> {
        self.sensors.cast_one(self.track.walls(), pose)
    }

    /// Advances each car by one tick, and fills `beams` with what each then sees.
    ///
    /// Cars do not meet, so a batch may be split in any way. Nothing is allocated.
    pub fn step(&self, cars: &mut [Car], intents: &[Intent], beams: &mut [f32]) {
        let (batch, count) = (Sensors::BATCH, self.sensors.count());
        let batches = cars.chunks_mut(batch).zip(intents.chunks(batch));
        for ((cars, intents), beams) in batches.zip(beams.chunks_mut(batch * count)) {
            dispatch!(Level::new(), _ => self.step_batch(cars, intents, beams));
        }
    }

    /// Phase by phase, so that the processor can work on several cars at once.
    #[inline(always)]
    fn step_batch(&self, cars: &mut [Car], intents: &[Intent], beams: &mut [f32]) {
        let mut poses = [Pose::default(); Sensors::BATCH];
        for (Car { body, .. }, intent) in cars.iter_mut().zip(intents) {
            body.turn_wheel(intent.axis(Action::Steer), &self.chassis);
            body.work_pedals(intent.axis(Action::Throttle), &self.chassis);
        }
        for (Car { body, .. }, pose) in cars.iter_mut().zip(&mut poses) {
            body.travel(&self.chassis, &self.track);
            *pose = body.pose;
        }
        self.sensors.cast(self.track.walls(), &poses[..cars.len()], beams);
        let beams = beams.chunks_exact(self.sensors.count());
        for (Car { body, odometer }, beams) in cars.iter_mut().zip(beams) {
            self.crash_if_too_close(body, beams);
            odometer.advance(body.pose.position, &self.track);
        }
    }

    /// Applies the tuning's `crash.shortest_beam`.
    #[inline]
    pub fn crash_if_too_close(&self, body: &mut Body, beams: &[f32]) {
        let limit = self.shortest_beam.min(self.sensors.range());
        if limit > 0.0 && body.crash.is_none() {
            let tip = |(direction, length): (Vec2, &f32)| body.pose.position + direction * *length;
            let mut beams = self.sensors.directions(body.pose).zip(beams);
            body.crash = beams.find(|(_, length)| **length < limit).map(tip);
        }
    }

    /// About the least that a lap can take, from a standing start.
    pub fn flat_out_seconds(&self) -> f32 {
        let Chassis { top_speed, acceleration, .. } = self.chassis;
        self.track.length() / top_speed + top_speed / acceleration / 2.0
    }

    /// Whether the car has driven `laps` laps of a loop, or reached the finish of an open course.
    #[inline]
    pub fn has_finished(&self, odometer: &Odometer, laps: u32) -> bool {
        odometer.laps >= if self.track.is_loop() { laps } else { 1 }
    }
}
