//! Selection and mutation, and the trial that picks a champion.

use bevy_math::ops;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Entry, field::Field};
use crate::sim::{
    PlayRng, TICK_SECONDS,
    car::{Course, Network, TrainingTuning},
};

/// The ticks between looks at whether a generation is over.
const ROUND: u32 = 60;
/// How many of a generation's best go to the trial: one vector of beams.
const CHALLENGERS: usize = 8;

/// The network that has done best in a trial of several laps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Champion {
    pub network: Network,
    pub fitness: f32,
    /// Its mean lap, if it finished the trial.
    pub lap_seconds: Option<f32>,
}

/// How a generation did. Fitness is that of [`Entry::fitness`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub best: f32,
    pub mean: f32,
    /// The networks that drove a clean lap before the generation ended.
    pub finishers: u32,
    /// The ticks of all its cars together.
    pub steps: u64,
}

/// Training, which can be advanced by any number of ticks at a time with the same result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evolution {
    rng: PlayRng,
    field: Field,
    /// Into this generation.
    ticks: u32,
    champion: Option<Champion>,
    /// The generations that are over.
    pub generations: u32,
}

impl Evolution {
    /// Starts from nothing, or from an `ancestor` that suits the courses' beams.
    pub fn new(
        courses: &[Course],
        tuning: &TrainingTuning,
        seed: u64,
        ancestor: Option<&Network>,
    ) -> Self {
        let mut rng = PlayRng::seed_from_u64(seed);
        let beams = courses[0].sensors.count();
        let networks = match ancestor {
            Some(ancestor) => breed(vec![ancestor.clone()], tuning, &mut rng),
            None => (0..tuning.population).map(|_| Network::random(beams, &mut rng)).collect(),
        };
        let champion = ancestor.map(|it| hold_trial(vec![it.clone()], courses, tuning));
        Self { rng, field: Field::new(networks, courses, 1), ticks: 0, champion, generations: 0 }
    }

    /// Drives on for up to `ticks` ticks. If that ends the generation, it starts the next.
    pub fn advance(
        &mut self,
        courses: &[Course],
        tuning: &TrainingTuning,
        ticks: u32,
    ) -> Option<Report> {
        self.drive(courses, tuning, ticks).then(|| self.conclude(courses, tuning))
    }

    /// Drives on for up to `ticks` ticks, and says whether the generation is ready to conclude.
    pub fn drive(&mut self, courses: &[Course], tuning: &TrainingTuning, ticks: u32) -> bool {
        let end = self.ticks.saturating_add(ticks);
        while self.ticks < end {
            let ticks = (ROUND - self.ticks % ROUND).min(end - self.ticks);
            self.field.run(courses, tuning, ticks);
            self.ticks += ticks;
            if self.ticks.is_multiple_of(ROUND) && self.is_decided(courses, tuning) {
                return true;
            }
        }
        false
    }

    /// Ends the generation as it stands, and starts the next.
    pub fn conclude(&mut self, courses: &[Course], tuning: &TrainingTuning) -> Report {
        let standings = self.field.standings(courses);
        let report = Report {
            best: standings[0].fitness,
            mean: standings.iter().map(|it| it.fitness).sum::<f32>() / standings.len() as f32,
            finishers: standings.iter().filter(|it| it.ticks.is_some()).count() as u32,
            steps: self.field.entries().map(|entry| u64::from(entry.ticks)).sum(),
        };
        let fittest =
            |count| standings.iter().take(count).map(|it| self.field.networks[it.network].clone());
        let challenger = hold_trial(fittest(CHALLENGERS).collect(), courses, tuning);
        if self.champion.as_ref().is_none_or(|champion| challenger.fitness > champion.fitness) {
            self.champion = Some(challenger);
        }
        // The champion is always a parent, lest all the rest be quick for one lap and no more.
        let champion = self.champion.iter().map(|champion| champion.network.clone());
        let parents = champion.chain(fittest(tuning.parents as usize - 1)).collect();
        self.field = Field::new(breed(parents, tuning, &mut self.rng), courses, 1);
        (self.ticks, self.generations) = (0, self.generations.saturating_add(1));
        report
    }

    /// Whether its networks have an input for each of the course's beams.
    pub fn suits(&self, course: &Course) -> bool {
        self.field.networks[0].suits(course.sensors.count())
    }

    /// Makes the champion earn its fitness again, after the track or the car has changed.
    pub fn retry_champion(&mut self, courses: &[Course], tuning: &TrainingTuning) {
        self.champion =
            self.champion.take().map(|it| hold_trial(vec![it.network], courses, tuning));
    }

    /// None until the first generation is over.
    pub fn champion(&self) -> Option<&Champion> {
        self.champion.as_ref()
    }

    /// This generation's cars, always in the same order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.field.entries()
    }

    pub fn network(&self, entry: &Entry) -> &Network {
        &self.field.networks[entry.network]
    }

    /// Once enough have finished, no car that is still out could become a parent.
    fn is_decided(&self, courses: &[Course], tuning: &TrainingTuning) -> bool {
        let finishers =
            self.field.standings(courses).iter().filter(|it| it.ticks.is_some()).count();
        let flat_out = courses.iter().map(Course::flat_out_seconds).fold(0.0, f32::max);
        let is_late = self.ticks as f32 * TICK_SECONDS > tuning.patience * flat_out;
        finishers >= tuning.parents as usize || is_late || self.field.is_done()
    }
}

/// A population of the parents and their children. The earlier a parent, the more it has.
fn breed(mut parents: Vec<Network>, tuning: &TrainingTuning, rng: &mut PlayRng) -> Vec<Network> {
    parents.truncate(tuning.population as usize / 2);
    let child = |_| {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..parents.len() as u32));
        // Sizes are spread evenly over their logarithm: some children polish, and some explore.
        let spread = ops::powf(tuning.most_mutation / tuning.least_mutation, rng.random());
        parents[a.min(b) as usize].mutated(tuning.least_mutation * spread, rng)
    };
    let children: Vec<Network> = (parents.len()..tuning.population as usize).map(child).collect();
    parents.extend(children);
    parents
}

/// The best of some networks over `trial_laps` laps of each course.
fn hold_trial(networks: Vec<Network>, courses: &[Course], tuning: &TrainingTuning) -> Champion {
    let mut field = Field::new(networks, courses, tuning.trial_laps);
    field.run(courses, tuning, u32::MAX);
    let best = field.standings(courses)[0];
    let laps = |course: &Course| if course.track.is_loop() { tuning.trial_laps } else { 1 };
    let laps: u32 = courses.iter().map(laps).sum();
    Champion {
        network: field.networks.swap_remove(best.network),
        fitness: best.fitness,
        lap_seconds: best.ticks.map(|ticks| ticks as f32 * TICK_SECONDS / laps as f32),
    }
}
