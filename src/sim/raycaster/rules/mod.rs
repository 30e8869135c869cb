//! The game: a player, enemies and their bolts in a level, advanced one phase at a time.

mod bolt;
mod edit;
mod enemy;
mod paths;
mod player;
mod stage;
mod state;

use bevy_math::Vec2;

pub use bolt::Bolt;
pub use edit::Edit;
pub use enemy::{ENEMY_LIMIT, Enemy, Mood};
pub use paths::Paths;
pub use player::{LOOK_DEGREES, Player};
pub use stage::{Arrivals, CAMPAIGN, Setup, Stage};
pub use state::{State, move_enemies, slide_doors};

use super::Cell;

/// Something that a phase reports, for sound and effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Fired,
    /// A shot or a bolt ended on a wall.
    Missed(Vec2),
    Wounded(Vec2),
    Killed(Vec2),
    Alerted(Vec2),
    /// An enemy bit or fired.
    Attacked(Vec2),
    /// The player was hurt by something that came from there.
    Hurt(Vec2),
    Took(Cell),
    DoorOpened(Vec2),
    Unlocked,
    NeedsKey,
    Exited,
}
