//! The four districts, and what each is built from.

use super::{crossing::Way, rooftop::Rooftop};
use crate::games::world::Breed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum District {
    OldTown,
    Docks,
    Neon,
    Foundry,
}

/// Lists to draw from. What is in one twice comes twice as often.
pub(super) struct Character {
    pub ways: &'static [Way],
    /// The way up to the next chunk, when that is too high to jump.
    pub climb: Way,
    pub rooftops: &'static [Rooftop],
    pub breeds: &'static [Breed],
}

impl District {
    pub const ALL: [Self; 4] = [Self::OldTown, Self::Docks, Self::Neon, Self::Foundry];

    /// The districts follow each other in a ring. The first begins one chunk west of the start.
    pub(super) fn of_chunk(index: i32, chunks_each: u32) -> Self {
        let west_of_start = i32::from(chunks_each > 1);
        Self::ALL[(index + west_of_start).div_euclid(chunks_each as i32).rem_euclid(4) as usize]
    }

    pub(super) fn character(self) -> Character {
        use Breed::*;
        use Rooftop::*;
        use Way::*;

        match self {
            Self::OldTown => Character {
                ways: &[Leap, Leap, Leap, Leap, Planks, Ladder, Spring],
                climb: Ladder,
                rooftops: &[Gable, Gable, Gable, Bare, Sign, Perches],
                breeds: &[Walker, Walker, Walker, Bouncer],
            },
            Self::Docks => Character {
                ways: &[Leap, Leap, Ferry, Ferry, Planks, Planks],
                climb: Lift,
                rooftops: &[Pen, Pen, Bare, Perches, Gable],
                breeds: &[Bouncer, Bouncer, Walker, Flier],
            },
            Self::Neon => Character {
                ways: &[Leap, Leap, Leap, Spring, Spring, Lift, Planks],
                climb: Spring,
                rooftops: &[Sign, Sign, Trampoline, Trampoline, Bare],
                breeds: &[Flier, Flier, Walker, Walker, Spiked],
            },
            Self::Foundry => Character {
                ways: &[Leap, Leap, Leap, Ramp, Ramp, Ladder, Ferry],
                climb: Ramp,
                rooftops: &[Bare, Bare, Pen, Perches, Gable],
                breeds: &[Spiked, Spiked, Walker, Bouncer, Flier],
            },
        }
    }
}
