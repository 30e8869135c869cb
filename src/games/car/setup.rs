//! What a run starts from, and which car and driver it gives each seat.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    shared::prelude::*,
    sim::car::{Course, Driver, Network, Track, Tuning},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct CarSetup {
    pub event: Event,
    pub name: String,
    pub track: Arc<Track>,
    /// The track's start is only a guess so far.
    pub is_placing: bool,
    pub ends_at_crash: bool,
    /// Drives for `--bot`, and drives the rivals.
    pub bot: Driver,
    /// From `--driver`, or the champion of the last training. It drives in a time trial, joins
    /// a race, and is where training starts from.
    pub guest: Option<Driver>,
    pub drives_at_random: bool,
}

/// In the order of the game's modes.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    TimeTrial,
    Race,
    Training,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Seat {
    /// In training, this car mirrors the leader.
    Player,
    Guest,
    Rival(usize),
}

impl CarSetup {
    pub fn seats(&self, tuning: &Tuning) -> Vec<Seat> {
        let guest = self.guest.iter().map(|_| Seat::Guest);
        let rivals = guest.chain((0..tuning.race.rival_paces.len()).map(Seat::Rival));
        [Seat::Player].into_iter().chain(rivals.filter(|_| self.event == Event::Race)).collect()
    }

    /// The guest, if it is the one to drive the player's car.
    pub fn chauffeur(&self) -> Option<&Driver> {
        self.guest.as_ref().filter(|_| self.event == Event::TimeTrial)
    }

    /// Whether the player only watches.
    pub fn plays_itself(&self) -> bool {
        self.event == Event::Training || self.drives_at_random || self.chauffeur().is_some()
    }

    /// A guest brings the car that it was trained with. All other cars follow the tuning.
    pub fn course(&self, seat: Seat, track: &Arc<Track>, tuning: &Tuning) -> Course {
        let mut rig = tuning.rig();
        match (seat, &self.guest) {
            (Seat::Rival(index), _) => {
                rig.car.top_speed *= tuning.race.rival_paces.get(index).unwrap_or(&1.0);
                rig.beams = self.bot.rig.beams.clone();
            }
            (Seat::Guest, Some(guest)) => rig = guest.rig.clone(),
            _ => rig = self.chauffeur().map_or(rig, |driver| driver.rig.clone()),
        }
        Course::new(track.clone(), &tuning.with_rig(&rig))
    }

    /// None for the player, whose intents come from outside the rules.
    pub fn network(&self, seat: Seat) -> Option<&Network> {
        match seat {
            Seat::Player => None,
            Seat::Guest => self.guest.as_ref().map(|guest| &guest.network),
            Seat::Rival(_) => Some(&self.bot.network),
        }
    }

    pub fn laps_to_finish(&self, tuning: &Tuning) -> u32 {
        if self.event == Event::Race { tuning.race.laps } else { u32::MAX }
    }
}
