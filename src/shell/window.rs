//! The window itself: full screen, closing, and resting while nothing moves.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowMode},
    winit::{UpdateMode, WinitSettings},
};

use super::{ShellAction, ShellSystems, pages, pressed};
use crate::shared::prelude::*;

/// Pads and saved files do not wake a resting window, so it looks for them this often.
const RESTING_FRAME: Duration = Duration::from_millis(100);
const RESTING_FRAME_WITH_PAD: Duration = Duration::from_millis(33);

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
    pads: Query<(), With<Gamepad>>,
    winit: Option<ResMut<WinitSettings>>,
) {
    let wait = if pads.is_empty() { RESTING_FRAME } else { RESTING_FRAME_WITH_PAD };
    let is_resting = **screen == Screen::Menu || time.is_paused();
    let mode =
        if is_resting { UpdateMode::reactive_low_power(wait) } else { UpdateMode::Continuous };
    if let Some(mut winit) = winit {
        // Without the focus too: that is when a file is being edited beside the game.
        (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    }
}
