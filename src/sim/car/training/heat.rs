//! A few networks, each driving its own car on one course, as one batch.

use serde::{Deserialize, Serialize};

use crate::sim::{
    self,
    car::{Body, Car, Course, Intent, Network, Sensors, TrainingTuning},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Driving,
    Crashed,
    /// It stood, circled, crawled or went the wrong way.
    Stalled,
    Finished,
}

/// One network's attempt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Which network, of those given to the heat.
    pub network: usize,
    pub car: Car,
    pub status: Status,
    /// How long it drove.
    pub ticks: u32,
    /// Its progress when its pace was last judged.
    checkpoint: f64,
}

impl Entry {
    /// Below 1, the share of the distance that it covered. A finisher gets 1, and on top of that
    /// its pace: 1 for top speed along the shortest way.
    pub fn fitness(&self, course: &Course, laps: u32) -> f32 {
        let laps = if course.track.is_loop() { laps as f32 } else { 1.0 };
        match self.status {
            Status::Finished => {
                let seconds = self.ticks as f32 * sim::TICK_SECONDS;
                1.0 + laps * course.track.length() / (course.chassis.top_speed * seconds)
            }
            _ => (self.car.odometer.progress() as f32 / laps).min(1.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Heat {
    /// Which course, of those that the heat is run with.
    pub course: usize,
    pub laps: u32,
    pub entries: Vec<Entry>,
}

impl Heat {
    /// Takes at most [`Sensors::BATCH`] networks.
    pub fn new(
        courses: &[Course],
        course: usize,
        networks: impl Iterator<Item = usize>,
        laps: u32,
    ) -> Self {
        let car = courses[course].car_at_start();
        let checkpoint = car.odometer.progress();
        let entry = |network| Entry { network, car, status: Status::Driving, ticks: 0, checkpoint };
        Self { course, laps, entries: networks.map(entry).collect() }
    }

    /// Drives on for `ticks` ticks, or until no car is left.
    pub fn run(
        &mut self,
        course: &Course,
        networks: &[Network],
        tuning: &TrainingTuning,
        ticks: u32,
    ) {
        let mut driving: Vec<&mut Entry> =
            self.entries.iter_mut().filter(|it| it.status == Status::Driving).collect();
        let mut cars: Vec<Car> = driving.iter().map(|entry| entry.car).collect();
        let poses: Vec<_> = cars.iter().map(|car| car.body.pose).collect();
        let count = course.sensors.count();
        let mut beams = vec![0.0; cars.len() * count];
        course.sensors.cast(course.track.walls(), &poses, &mut beams);

        let referee = Referee::new(course, tuning, self.laps);
        let mut intents = [Intent::default(); Sensors::BATCH];
        for _ in 0..ticks {
            if cars.is_empty() {
                break;
            }
            for (index, beams) in beams.chunks(count).enumerate() {
                let network = &networks[driving[index].network];
                intents[index] = network.drive(beams, cars[index].body.speed, &course.chassis);
            }
            course.step(&mut cars, &intents, &mut beams);
            for index in (0..cars.len()).rev() {
                referee.judge(driving[index], &cars[index]);
                if driving[index].status != Status::Driving {
                    driving.remove(index).car = cars.remove(index);
                    beams.drain(index * count..(index + 1) * count);
                }
            }
        }
        driving.into_iter().zip(cars).for_each(|(entry, car)| entry.car = car);
    }
}

/// Ends attempts. Each ends in time, since a car either keeps a pace along the road or stalls.
struct Referee<'a> {
    course: &'a Course,
    laps: u32,
    stall_ticks: u32,
    /// The laps that a car has to gain in that time.
    least_gain: f64,
}

impl<'a> Referee<'a> {
    fn new(course: &'a Course, tuning: &TrainingTuning, laps: u32) -> Self {
        // From a standing start, the mean speed that half throttle gives has to be enough.
        let getaway = course.chassis.acceleration * tuning.stall_seconds / 4.0;
        let pixels =
            getaway.min(tuning.stall_pace * course.chassis.top_speed) * tuning.stall_seconds;
        let least_gain = f64::from(pixels / course.track.length());
        Self { course, laps, stall_ticks: sim::ticks(tuning.stall_seconds), least_gain }
    }

    #[inline]
    fn judge(&self, entry: &mut Entry, car: &Car) {
        entry.ticks += 1;
        if car.body.crash.is_some() {
            entry.status = Status::Crashed;
        } else if self.course.has_finished(&car.odometer, self.laps) {
            entry.status = Status::Finished;
        } else if entry.ticks.is_multiple_of(self.stall_ticks) {
            let before = std::mem::replace(&mut entry.checkpoint, car.odometer.progress());
            if entry.checkpoint - before < self.least_gain {
                entry.status = Status::Stalled;
            }
        }
    }
}

/// Each tick of a network's quickest lap in a trial, or of its attempt at the first.
pub fn record_lap(course: &Course, network: &Network, tuning: &TrainingTuning) -> Vec<Body> {
    let mut heat = Heat::new(std::slice::from_ref(course), 0, 0..1, tuning.trial_laps);
    let mut laps = vec![vec![heat.entries[0].car.body]];
    while heat.entries[0].status == Status::Driving {
        heat.run(course, std::slice::from_ref(network), tuning, 1);
        let (Car { body, odometer }, lap) = (heat.entries[0].car, laps.len() - 1);
        laps[lap].push(body);
        if odometer.laps as usize > lap {
            laps.push(vec![body]);
        }
    }
    let unfinished = laps.pop();
    laps.into_iter().min_by_key(Vec::len).or(unfinished).unwrap_or_default()
}
