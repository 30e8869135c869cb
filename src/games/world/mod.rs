//! World: a run across the roofs of an endless town.
//!
//! The rules keep each position relative to a chunk, so they are as exact far out as at the start.

mod chunks;
mod contacts;
mod enemy;
mod game;
mod memory;
mod moment;
mod player;
mod runner;
mod terrain;
mod town;
mod tuning;
mod view;

pub use chunks::Home;
pub use enemy::{Breed, Enemy};
pub use game::{Snapshot, WorldGame};
pub use runner::{Action, Runner};
pub use terrain::Terrain;
pub use town::{CHUNK_WIDTH, District, Item, Layout, STREET, Solid, SolidKind};
pub use tuning::Tuning;

use crate::shared::prelude::*;

#[derive(Default)]
pub struct WorldPlugin;

impl Plugin for WorldPlugin {
    fn build(&self, app: &mut App) {
        use TickSystems::{Collide, Move, Resolve};
        use WorldSystems::*;

        let in_order = (
            (MoveTown, MoveActors).chain().in_set(Move),
            Touch.in_set(Collide),
            (Judge, Stream, Place).chain().in_set(Resolve),
        );
        app.add_sub_state::<WorldState>()
            .add_message::<moment::Moment>()
            .configure_sets(Tick, in_order.run_if(in_state(PLAYING)))
            .add_plugins((
                chunks::plugin,
                player::plugin,
                enemy::plugin,
                contacts::plugin,
                view::plugin,
            ));
    }
}

const PLAYING: Screen = Screen::Playing(WorldGame::INFO.name);

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = PLAYING)]
enum WorldState {
    /// The town moves, but the clock waits for the first press.
    #[default]
    Ready,
    Running,
    Over,
}

/// The steps of this game's tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WorldSystems {
    MoveTown,
    MoveActors,
    Touch,
    /// Falls, respawns and the end of the run.
    Judge,
    /// The origin and the chunks follow the player.
    Stream,
    /// Poses are set, for the view alone: no rule reads one.
    Place,
}
