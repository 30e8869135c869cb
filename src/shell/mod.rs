//! All that stands round the games: menus, settings, the tuning panel and the replay controls.
//!
//! It knows the games only through the [`Catalog`](crate::shared::cartridge::Catalog).

mod banner;
mod debug;
mod flow;
mod home;
mod leaving;
mod menu;
mod pages;
mod playback;
mod rebinding;
mod rest;
mod results;
mod settings;
mod status;
mod trail;
mod tuning_panel;
mod window;

use bevy::prelude::*;

pub use menu::{Menus, Place};

use crate::shared::{
    input::{Bindings, ControlSystems},
    tools::MenuKey,
};

pub struct ShellPlugin;

impl Plugin for ShellPlugin {
    fn build(&self, app: &mut App) {
        use ShellSystems::*;

        Bindings::add_shell::<MenuKey, ShellAction>(app.world_mut());
        app.configure_sets(
            PreUpdate,
            (Capture, Shortcuts, Menus, Settle).chain().after(ControlSystems::Queue),
        )
        .add_plugins((
            banner::plugin,
            debug::plugin,
            flow::plugin,
            home::plugin,
            menu::plugin,
            playback::plugin,
            rebinding::plugin,
            rest::plugin,
            results::plugin,
            status::plugin,
            trail::plugin,
            tuning_panel::plugin,
            window::plugin,
        ));
    }
}

/// The shell acts before a frame's ticks, so that a pause or a retry takes hold at once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum ShellSystems {
    /// Rebinding takes a press before anything else sees it.
    Capture,
    Shortcuts,
    Menus,
    /// The clock and the player's attention follow what is open now.
    Settle,
}

crate::actions! {
    /// The controls that work in every game, besides the [`MenuKey`]s.
    enum ShellAction {
        buttons {
            Pause = "pause",
            Retry = "retry",
            FullScreen = "full_screen",
            Panel = "tuning_panel",
            PanelUp = "panel_up",
            PanelDown = "panel_down",
            PanelLess = "panel_less",
            PanelMore = "panel_more",
            PanelSave = "panel_save",
            Loop = "tweak_loop",
            Debug = "debug_view",
        }
    }
}

/// The shell's UI, from back to front. A game's own lies behind it all.
#[derive(Clone, Copy)]
enum Layer {
    Status = 1,
    Playback,
    Panel,
    Dialog,
    Banner,
}

impl Layer {
    fn z(self) -> GlobalZIndex {
        GlobalZIndex(self as i32 * 100)
    }
}

/// A run condition that holds in the frame of a press.
fn pressed(action: ShellAction) -> impl Fn(Res<crate::shared::input::Controls>) -> bool + Clone {
    move |controls| controls.pressed(action)
}
