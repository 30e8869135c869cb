//! The kinematic bicycle model: steering and pedals in, motion along a circle out.

use bevy_math::{Vec2, ops};
use serde::{Deserialize, Serialize};

use super::{CarTuning, Pose, Track, collision};
use crate::sim::TICK_SECONDS;

/// However tight the start, the car is this many pixels long.
const LEAST_LENGTH: f32 = 1.0;
/// The car shrinks until one this many times its size would fit at the start.
const START_MARGIN: f32 = 1.1;

/// The car's tuning on one track: in pixels, radians and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chassis {
    /// Length and width.
    pub size: Vec2,
    pub top_speed: f32,
    pub steering_limit: f32,
    pub acceleration: f32,
    reverse_speed: f32,
    braking: f32,
    coasting: f32,
    steering_rate: f32,
    centring_rate: f32,
    wheelbase: f32,
}

impl Chassis {
    pub fn new(tuning: &CarTuning, track: &Track) -> Self {
        let shape = Vec2::new(1.0, tuning.width);
        let is_tight = |length: f32| {
            let reach = shape * length * START_MARGIN / 2.0;
            collision::wall_under(track.walls(), track.start(), reach).is_some()
        };
        let mut length = track.layout().car_length.unwrap_or(tuning.length * track.road_width());
        while length > LEAST_LENGTH && is_tight(length) {
            length *= 0.95;
        }
        let length = length.max(LEAST_LENGTH);
        Self {
            size: shape * length,
            top_speed: tuning.top_speed * length,
            steering_limit: tuning.steering_limit.to_radians(),
            reverse_speed: tuning.reverse_speed * length,
            acceleration: tuning.acceleration * length,
            braking: tuning.braking * length,
            coasting: tuning.coasting * length,
            steering_rate: tuning.steering_rate.to_radians(),
            centring_rate: tuning.centring_rate.to_radians(),
            wheelbase: tuning.wheelbase * length,
        }
    }
}

/// A car's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Of the car's centre.
    pub pose: Pose,
    /// Pixels a second, negative in reverse.
    pub speed: f32,
    /// Pixels a second, each second.
    pub acceleration: f32,
    /// Radians to the right.
    pub steering: f32,
    /// The point of the wall that the car has hit. It moves no more.
    pub crash: Option<Vec2>,
}

impl Body {
    pub fn parked(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// Turns the wheel towards `steer`, a share of its limit from -1 to 1.
    #[inline]
    pub fn turn_wheel(&mut self, steer: f32, chassis: &Chassis) {
        let gap = steer * chassis.steering_limit - self.steering;
        let centring = gap * self.steering < 0.0;
        let rate = if centring { chassis.centring_rate } else { chassis.steering_rate };
        self.steering += gap.min(rate * TICK_SECONDS).max(-rate * TICK_SECONDS);
    }

    /// A throttle against the motion brakes, and reverses only once the car has stopped.
    #[inline]
    pub fn work_pedals(&mut self, throttle: f32, chassis: &Chassis) {
        let slowed =
            |rate: f32| (self.speed.abs() - rate * TICK_SECONDS).max(0.0).copysign(self.speed);
        let speed = if throttle == 0.0 {
            slowed(chassis.coasting)
        } else if throttle * self.speed < 0.0 {
            slowed(chassis.braking * throttle.abs())
        } else {
            self.speed + throttle * chassis.acceleration * TICK_SECONDS
        };
        let speed = speed.min(chassis.top_speed).max(-chassis.reverse_speed);
        self.acceleration = (speed - self.speed) * (1.0 / TICK_SECONDS);
        self.speed = speed;
    }

    /// Moves on by one tick, or as far as the first wall.
    #[inline(always)]
    pub fn travel(&mut self, chassis: &Chassis, track: &Track) {
        if self.crash.is_none() {
            let distance = self.speed * TICK_SECONDS;
            // The turning radius is wheelbase / sin(steering).
            let turn = distance * ops::sin(self.steering) / chassis.wheelbase;
            let reach = chassis.size / 2.0;
            self.crash = collision::sweep(track.walls(), &mut self.pose, reach, distance, turn);
        }
        if self.crash.is_some() {
            (self.speed, self.acceleration) = (0.0, 0.0);
        }
    }
}
