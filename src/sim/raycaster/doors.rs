//! Sliding doors. Only those that are not shut take any memory or time.

use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

use super::tuning;
use crate::sim::{TICK_SECONDS, ticks};

/// How far a door must have slid for a body to pass.
const PASSABLE: f32 = 0.7;

/// The doors that are open, opening or closing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doors(Vec<Door>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Door {
    cell: IVec2,
    openness: f32,
    /// Ticks for which it will still stand wide open. At zero it closes.
    wait: u32,
}

impl Doors {
    /// From 0, shut, to 1.
    pub fn openness(&self, cell: IVec2) -> f32 {
        self.0.iter().find(|door| door.cell == cell).map_or(0.0, |door| door.openness)
    }

    /// The doors that are not shut.
    pub fn ajar(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().map(|door| door.cell)
    }

    pub(super) fn is_passable(&self, cell: IVec2) -> bool {
        self.openness(cell) >= PASSABLE
    }

    /// Sets the door opening, and says whether it was shut or closing.
    pub fn open(&mut self, cell: IVec2, tuning: &tuning::Doors) -> bool {
        let wait = ticks(tuning.open_time).max(1);
        match self.0.iter_mut().find(|door| door.cell == cell) {
            Some(door) => std::mem::replace(&mut door.wait, wait) == 0,
            None => {
                self.0.push(Door { cell, openness: 0.0, wait });
                true
            }
        }
    }

    /// Moves the doors for one tick. None closes while `is_blocked` says that a body is in its way.
    pub fn slide(&mut self, tuning: &tuning::Doors, is_blocked: impl Fn(IVec2) -> bool) {
        let step = TICK_SECONDS / tuning.slide_time;
        self.0.retain_mut(|door| {
            door.wait -= u32::from(door.openness == 1.0).min(door.wait);
            if door.wait == 0 && door.openness >= PASSABLE && is_blocked(door.cell) {
                door.wait = 1;
            }
            let change = if door.wait > 0 { step } else { -step };
            door.openness = (door.openness + change).clamp(0.0, 1.0);
            door.openness > 0.0
        });
    }
}
