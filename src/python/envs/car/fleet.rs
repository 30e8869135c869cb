//! The cars of a block, kept together by track so that their beams share vectors.

use serde::{Deserialize, Serialize};

use crate::{python::env::States, sim::car::Car};

/// One episode.
#[derive(Clone)]
pub struct Drive {
    pub venue: usize,
    pub car: Car,
    pub beams: Vec<f32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fleet {
    /// By venue.
    pub packs: Vec<Pack>,
    /// By episode.
    seats: Vec<Seat>,
    beams_a_car: usize,
}

/// The cars on one track, in no order.
#[derive(Default, Serialize, Deserialize)]
pub struct Pack {
    pub episodes: Vec<usize>,
    pub cars: Vec<Car>,
    pub beams: Vec<f32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Seat {
    venue: usize,
    place: usize,
}

impl Fleet {
    /// An episode's venue, car and beams.
    #[inline(always)]
    pub fn get(&self, episode: usize) -> (usize, &Car, &[f32]) {
        let Seat { venue, place } = self.seats[episode];
        let Pack { cars, beams, .. } = &self.packs[venue];
        (venue, &cars[place], &beams[place * self.beams_a_car..][..self.beams_a_car])
    }

    fn join(&mut self, episode: usize, Drive { venue, car, beams }: Drive) -> Seat {
        self.beams_a_car = beams.len();
        self.packs.resize_with(self.packs.len().max(venue + 1), Pack::default);
        let pack = &mut self.packs[venue];
        pack.episodes.push(episode);
        pack.cars.push(car);
        pack.beams.extend(beams);
        Seat { venue, place: pack.cars.len() - 1 }
    }

    /// The last car of its pack takes its place.
    fn leave(&mut self, Seat { venue, place }: Seat) {
        let Pack { episodes, cars, beams } = &mut self.packs[venue];
        let last = cars.len() - 1;
        self.seats[episodes[last]].place = place;
        episodes.swap_remove(place);
        cars.swap_remove(place);
        beams.copy_within(last * self.beams_a_car.., place * self.beams_a_car);
        beams.truncate(last * self.beams_a_car);
    }
}

impl States<Drive> for Fleet {
    fn copy_of(&self, episode: usize) -> Drive {
        let (venue, &car, beams) = self.get(episode);
        Drive { venue, car, beams: beams.into() }
    }

    fn set(&mut self, episode: usize, drive: Drive) {
        self.leave(self.seats[episode]);
        self.seats[episode] = self.join(episode, drive);
    }
}

impl FromIterator<Drive> for Fleet {
    fn from_iter<I: IntoIterator<Item = Drive>>(drives: I) -> Self {
        let mut fleet = Self::default();
        for (episode, drive) in drives.into_iter().enumerate() {
            let seat = fleet.join(episode, drive);
            fleet.seats.push(seat);
        }
        fleet
    }
}
