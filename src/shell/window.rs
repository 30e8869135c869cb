//! The window itself: full screen and closing.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowMode},
};

use super::{ShellAction, ShellSystems, leaving, pressed};
use crate::shared::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            toggle_full_screen.run_if(pressed(ShellAction::FullScreen)),
            leaving::quit.run_if(on_message::<WindowCloseRequested>),
        )
            .in_set(ShellSystems::Shortcuts),
    )
    .add_systems(Update, apply_full_screen.run_if(resource_changed::<Settings>));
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
