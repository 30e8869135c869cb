//! From keys, buttons and sticks to named controls, and from those to one intent a tick.

mod binding;
mod bindings;
mod controls;
mod devices;
mod hints;
mod intent;

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

pub use binding::Binding;
pub(crate) use bindings::SHELL;
pub use bindings::{Bindings, Section};
pub use controls::Controls;
pub(crate) use hints::Labels;
pub use hints::{Hint, HintLine, Hints};
pub(super) use intent::PressQueue;

use super::{assets::FileSystems, game::Game, stage::locate_pointer};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attention>()
        .configure_sets(
            PreUpdate,
            (ControlSystems::Bind, ControlSystems::Read, ControlSystems::Queue)
                .chain()
                .after(FileSystems),
        )
        .configure_sets(PreUpdate, ControlSystems::Bind.before(InputManagerSystem::Update))
        .configure_sets(
            PreUpdate,
            ControlSystems::Read.after(InputManagerSystem::Update).after(locate_pointer),
        )
        .add_plugins((bindings::plugin, devices::plugin, controls::plugin, hints::plugin))
        .init_resource::<PressQueue>();
}

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let names = [bindings::names::<G::Action>(), bindings::names::<G::Command>()].concat();
    Bindings::add_section(app.world_mut(), G::INFO.name, names);
    app.add_plugins(intent::game_plugin::<G>);
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ControlSystems {
    Bind,
    /// After these, [`Controls`] holds this frame's presses.
    Read,
    /// Presses that are meant for the rules are put by for the next tick.
    Queue,
}

/// Who the player's input is for.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attention {
    #[default]
    Game,
    Menu,
}

/// Holds while no menu stands between the player and the game.
pub fn has_attention(attention: Res<Attention>) -> bool {
    *attention == Attention::Game
}
