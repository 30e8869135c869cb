//! What the rules tell the view.

use bevy::math::DVec2;

use super::Breed;
use crate::shared::prelude::*;

/// Something that has just happened, for sound and effects.
#[derive(Message, Clone, Copy)]
pub struct Moment {
    /// From the middle of town, since the origin may move before this is read.
    pub at: DVec2,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Jumped,
    Landed {
        speed: f32,
    },
    HitHead,
    Sprang,
    Collected {
        coins: u32,
        is_gem: bool,
    },
    WonLife,
    /// `chain` counts the stomps in a row before this one.
    Stomped {
        breed: Breed,
        chain: u32,
        points: u32,
    },
    ReachedCheckpoint,
    Hurt,
    Fell,
    Respawned,
    Lost,
    TimeUp,
}

impl Moment {
    /// Where it happened, as a pose's position.
    pub fn seen_from(&self, origin: &Origin) -> Vec2 {
        (self.at - origin.0).as_vec2()
    }
}

impl Happening {
    pub fn at(self, at: DVec2) -> Moment {
        Moment { at, what: self }
    }
}
