//! The window itself: full screen, closing, and resting while nothing moves.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowMode},
    winit::{UpdateMode, WinitSettings},
};

use super::{ShellAction, ShellSystems, pages, pressed};
use crate::shared::prelude::*;

/// Pads and saved files do not wake the window, so it looks for them this often.
const RESTING_FRAME: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            toggle_full_screen.run_if(pressed(ShellAction::FullScreen)),
            close.run_if(on_message::<WindowCloseRequested>),
        )
            .in_set(ShellSystems::Shortcuts),
    )
    .add_systems(Update, (apply_full_screen.run_if(resource_changed::<Settings>), pace_frames));
}

fn toggle_full_screen(world: &mut World) {
    let full_screen = !world.resource::<Settings>().full_screen;
    Settings::change(world, move |settings| settings.full_screen = full_screen);
}

fn apply_full_screen(
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if settings.full_screen { full } else { WindowMode::Windowed };
}

fn close(world: &mut World) {
    pages::ask_then(world, pages::quit);
}

fn pace_frames(
    screen: Res<State<Screen>>,
    time: Res<Time<Virtual>>,
    winit: Option<ResMut<WinitSettings>>,
) {
    let is_resting = **screen == Screen::Menu || time.is_paused();
    let mode = if is_resting {
        UpdateMode::reactive_low_power(RESTING_FRAME)
    } else {
        UpdateMode::Continuous
    };
    if let Some(mut winit) = winit {
        // Without the focus too: that is when a file is being edited beside the game.
        (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    }
}
