//! Many flights of one that nobody watches, for agents.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{Flyer, Leg, Mode, Point, Tuning, course::FIRST_POINT};
use crate::sim::{Places, PlayRng};

/// It goes as the [`Flight`](super::Flight) of its seed does, but makes each point only when it is
/// needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solo {
    pub leg: Leg,
    pub flyer: Flyer,
    rng: PlayRng,
}

impl Solo {
    /// A flight at its start, to be [`seeded`](Self::seeded).
    pub fn new(mode: Mode, tuning: &Tuning) -> Self {
        let (leg, rng) = (Leg::at(FIRST_POINT, mode, tuning), PlayRng::seed_from_u64(0));
        let mut solo = Self { leg, flyer: Flyer::default(), rng };
        solo.pass_points(tuning);
        solo
    }

    /// Every course starts level, so flights at their start differ in nothing else.
    #[inline(always)]
    pub fn seeded(&self, seed: u64) -> Self {
        Self { rng: PlayRng::seed_from_u64(seed), ..*self }
    }

    #[inline]
    fn pass_points(&mut self, tuning: &Tuning) {
        let Self { leg, rng, .. } = self;
        leg.move_to(leg.distance, |leg, end| leg.point_after(end, rng, tuning));
    }
}

type Column<T> = [T; Flock::CAPACITY];

/// Solos of one mode and tuning, with a column for each of their numbers. A loop that takes a row,
/// calls the plain rules and puts it back is one that the compiler turns into vector code.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Solo>", into = "Vec<Solo>")]
pub struct Flock {
    mode: Mode,
    level_until: f64,
    /// One for each flight. The rest of each column is unused.
    rngs: Vec<PlayRng>,
    point_x: [Column<f64>; 2],
    point_y: [Column<f32>; 2],
    distance: Column<f64>,
    height: Column<f32>,
    pipes_passed: Column<u32>,
    y: Column<f32>,
    speed: Column<f32>,
    crashed: Column<bool>,
}

impl Flock {
    pub const CAPACITY: usize = 256;

    /// One tick of each flight. `flaps` says whether the flight at an index does.
    #[inline(always)]
    pub fn step(&mut self, flaps: impl Fn(usize) -> bool, tuning: &Tuning) {
        let count = self.count();
        for index in 0..count {
            self.distance[index] = self.leg(index).next_distance(tuning);
        }
        for first in (0..count).step_by(Places::SPAN) {
            let ends = self.point_x[1][first..count].iter().zip(&self.distance[first..count]);
            for index in Places::of(first, ends.map(|(end, distance)| end <= distance)) {
                let mut solo = self.solo(index);
                solo.pass_points(tuning);
                self.set(index, solo);
            }
        }
        // A loop for each mode, since one with a branch in it would stay scalar.
        match self.mode {
            Mode::Line => self.fly(Mode::Line, flaps, tuning),
            Mode::Pipes => self.fly(Mode::Pipes, flaps, tuning),
        }
    }

    #[inline(always)]
    fn fly(&mut self, mode: Mode, flaps: impl Fn(usize) -> bool, tuning: &Tuning) {
        for index in 0..self.count() {
            let (mut leg, mut flyer) = (Leg { mode, ..self.leg(index) }, self.flyer(index));
            leg.find_height(tuning);
            flyer.fly(flaps(index), tuning);
            flyer.collide(&leg, tuning);
            self.height[index] = leg.height;
            self.set_flyer(index, flyer);
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.rngs.len().min(Self::CAPACITY)
    }

    #[inline(always)]
    pub fn leg(&self, index: usize) -> Leg {
        let point = |end: usize| Point { x: self.point_x[end][index], y: self.point_y[end][index] };
        Leg {
            mode: self.mode,
            segment: [point(0), point(1)],
            distance: self.distance[index],
            height: self.height[index],
            level_until: self.level_until,
            pipes_passed: self.pipes_passed[index],
        }
    }

    /// Its flaps are not counted.
    #[inline(always)]
    pub fn flyer(&self, index: usize) -> Flyer {
        let (y, speed, crashed) = (self.y[index], self.speed[index], self.crashed[index]);
        Flyer { y, speed, crashed, ..Flyer::default() }
    }

    #[inline]
    pub fn solo(&self, index: usize) -> Solo {
        Solo { leg: self.leg(index), flyer: self.flyer(index), rng: self.rngs[index].clone() }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, Solo { leg, flyer, rng }: Solo) {
        (self.mode, self.level_until, self.rngs[index]) = (leg.mode, leg.level_until, rng);
        for (end, point) in leg.segment.into_iter().enumerate() {
            (self.point_x[end][index], self.point_y[end][index]) = (point.x, point.y);
        }
        (self.distance[index], self.height[index]) = (leg.distance, leg.height);
        self.pipes_passed[index] = leg.pipes_passed;
        self.set_flyer(index, flyer);
    }

    #[inline(always)]
    fn set_flyer(&mut self, index: usize, Flyer { y, speed, crashed, .. }: Flyer) {
        (self.y[index], self.speed[index], self.crashed[index]) = (y, speed, crashed);
    }
}

/// Takes as many as fit.
impl FromIterator<Solo> for Flock {
    fn from_iter<I: IntoIterator<Item = Solo>>(solos: I) -> Self {
        let mut flock = Self {
            mode: Mode::Line,
            level_until: 0.0,
            rngs: Vec::new(),
            point_x: [[0.0; _]; 2],
            point_y: [[0.0; _]; 2],
            distance: [0.0; _],
            height: [0.0; _],
            pipes_passed: [0; _],
            y: [0.0; _],
            speed: [0.0; _],
            crashed: [false; _],
        };
        for (index, solo) in (0..Self::CAPACITY).zip(solos) {
            flock.rngs.push(solo.rng.clone());
            flock.set(index, solo);
        }
        flock
    }
}

impl From<Vec<Solo>> for Flock {
    fn from(solos: Vec<Solo>) -> Self {
        solos.into_iter().collect()
    }
}

impl From<Flock> for Vec<Solo> {
    fn from(flock: Flock) -> Self {
        (0..flock.count()).map(|index| flock.solo(index)).collect()
    }
}
