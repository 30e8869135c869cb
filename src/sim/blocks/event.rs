//! What a tick reports, for sound and effects.

use super::{Clear, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shifted,
    Turned {
        /// Whether the piece would count as a spin if it locked now.
        into_spin: bool,
    },
    Held,
    /// The piece fell onto the stack.
    Landed,
    /// A hard or a sonic drop.
    Dropped {
        to: Piece,
        rows: u32,
    },
    Locked(Lock),
    /// An attack of this many rows began to wait.
    Threatened(u32),
    /// This many rows of garbage came up.
    Rose(u32),
    ToppedOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub piece: Piece,
    /// Bit y says that row y was cleared.
    pub rows: u64,
    pub clear: Clear,
    pub points: u64,
    /// In rows, before any of it cancels garbage.
    pub attack: u32,
    /// The level that this clear reached, if it is a new one.
    pub new_level: Option<u32>,
    /// Whether the piece took more presses than it needed.
    pub finesse_fault: bool,
}
