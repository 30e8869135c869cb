//! Blocks: falling pieces, under the classic rules or the modern ones.

mod adviser;
mod boards;
mod brush;
mod callouts;
mod countdown;
mod danger;
mod feedback;
mod figures;
mod game;
mod hints;
mod layout;
mod painting;
mod phases;
mod player;
mod practice;
mod scenery;
mod slots;
mod sounds;
mod tiles;
mod well;

pub use game::Blocks;

use crate::shared::prelude::*;

#[derive(Default)]
pub struct BlocksPlugin;

impl Plugin for BlocksPlugin {
    fn build(&self, app: &mut App) {
        app.add_sub_state::<BlocksState>()
            .configure_sets(Update, (Show::Dress, Show::Draw).chain().run_if(in_state(PLAYING)))
            .add_plugins((phases::plugin, boards::plugin))
            .add_plugins((practice::plugin, painting::plugin, brush::plugin, adviser::plugin))
            .add_plugins((scenery::plugin, well::plugin, slots::plugin, danger::plugin))
            .add_plugins((figures::plugin, countdown::plugin, callouts::plugin, hints::plugin))
            .add_plugins((feedback::plugin, sounds::plugin));
    }
}

const PLAYING: Screen = Screen::Playing(Blocks::INFO.name);

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = PLAYING)]
enum BlocksState {
    #[default]
    Stacking,
    Countdown,
    Ended,
}

/// The steps of a frame, so that a new run is whole in its first one.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Show {
    /// New players get their sprites and labels.
    Dress,
    Draw,
}
