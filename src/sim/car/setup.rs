//! What a run of the game starts from, what may change in it, and who sits in each car.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Course, Driver, Network, Rig, Track, Tuning};
use crate::data::{Assets, Fault};

/// What a run starts from, besides its seed and tuning.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub event: Event,
    /// Of the track.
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

/// A change to a run from outside.
#[derive(Clone, Serialize, Deserialize)]
pub enum Edit {
    /// The picture was saved.
    Track(Arc<Track>),
    Pace(Pace),
}

/// How much training goes into one tick. The clock sets it, so it comes as an edit.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    /// Times real time.
    pub speed: u32,
    /// The most steps, of all cars together.
    pub steps: u32,
}

impl Pace {
    /// Far more than any machine does in a tick, but a bound on what a replay can ask for.
    pub const MOST_STEPS: u32 = 1 << 22;
}

/// What kind of run it is.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    TimeTrial,
    Race,
    Training,
}

impl Event {
    /// The name of the game's mode.
    pub const fn mode(self) -> &'static str {
        ["drive", "race", "train"][self as usize]
    }

    pub fn of_mode(mode: &str) -> Option<Self> {
        [Self::TimeTrial, Self::Race, Self::Training].into_iter().find(|it| it.mode() == mode)
    }
}

/// Who drives a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Seat {
    /// In training, this car mirrors the leader.
    Player,
    Guest,
    Rival(usize),
}

impl Setup {
    /// One car, driven by intents until it crashes or finishes. Its score is its laps.
    pub fn solo(name: String, track: Arc<Track>) -> Result<Self, Fault> {
        Ok(Self {
            event: Event::TimeTrial,
            name,
            track,
            is_placing: false,
            ends_at_crash: true,
            bot: Driver::built_in(&Assets::BUILT_IN)?,
            guest: None,
            drives_at_random: false,
        })
    }

    /// One for each car of the run.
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

    /// The track, with the car of one seat fitted to it.
    pub fn course(&self, seat: Seat, track: &Arc<Track>, tuning: &Tuning) -> Course {
        Course::new(track.clone(), &tuning.with_rig(&self.rig(seat, tuning)))
    }

    /// A guest brings the car that it was trained with, and its offspring keep its beams.
    /// All else follows the tuning.
    pub fn rig(&self, seat: Seat, tuning: &Tuning) -> Rig {
        let mut rig = tuning.rig();
        match (seat, &self.guest) {
            (Seat::Rival(index), _) => {
                let pace = tuning.race.rival_paces.get(index).unwrap_or(&1.0);
                rig.car.top_speed *= pace;
                rig.car.acceleration *= pace;
                rig.beams = self.bot.rig.beams.clone();
            }
            (Seat::Guest, Some(guest)) => rig = guest.rig.clone(),
            (Seat::Player, Some(guest)) if self.event == Event::Training => {
                rig.beams = guest.rig.beams.clone();
            }
            _ => rig = self.chauffeur().map_or(rig, |driver| driver.rig.clone()),
        }
        rig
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
