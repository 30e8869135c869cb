//! Pausing, retrying and looping, and what stops while a dialog is open.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use super::{
    MenuKey, Menus, Place, ShellAction, ShellSystems,
    menu::{dialog, dialog_is_open},
    pages,
    playback::Playback,
    pressed,
};
use crate::shared::{
    cartridge::current_game,
    prelude::*,
    run::{Started, lifecycle, tweak_loop},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Started>, mut menus: ResMut<Menus>| menus[Place::Dialog].close())
        .add_systems(
            PreUpdate,
            (
                (
                    retry.run_if(pressed(ShellAction::Retry)),
                    toggle_loop.run_if(pressed(ShellAction::Loop)),
                    toggle_pause.run_if(pressed(ShellAction::Pause)),
                    pause.run_if(is_interrupted.and_then(not(dialog_is_open))),
                )
                    .chain()
                    .in_set(ShellSystems::Shortcuts)
                    .run_if(not(in_state(Screen::Menu))),
                settle.in_set(ShellSystems::Settle),
            ),
        );
}

pub(super) fn retry(world: &mut World) {
    world.resource_mut::<Controls>().spend();
    dialog(world).close();
    match world.resource::<Run>().pilot {
        Pilot::Replay => world.resource_mut::<Playback>().goal = Some(0),
        _ => lifecycle::retry(world),
    }
}

pub(super) fn toggle_loop(world: &mut World) {
    dialog(world).close();
    if world.resource::<Run>().pilot == Pilot::Loop {
        world.run_system_cached(tweak_loop::stop).ok();
    } else if let Some(game) = current_game(world) {
        game.start_loop(world);
    }
}

fn toggle_pause(mut menus: ResMut<Menus>, mut controls: ResMut<Controls>, run: Res<Run>) {
    let dialog = &mut menus[Place::Dialog];
    // A key that also means "back" goes back one page, and is left to the menu.
    let shows_results = run.over && run.pilot != Pilot::Replay;
    if shows_results || dialog.is_open() && controls.pressed(MenuKey::Back) {
        return;
    }
    controls.spend();
    if dialog.is_open() { dialog.close() } else { dialog.open(pages::pause) }
}

fn pause(mut menus: ResMut<Menus>) {
    menus[Place::Dialog].open(pages::pause);
}

/// Whether a person who is playing has just lost the window's focus or a pad.
fn is_interrupted(
    mut focus_changes: MessageReader<WindowFocused>,
    mut pad_changes: MessageReader<GamepadConnectionEvent>,
    run: Res<Run>,
    // Every window starts by losing a focus that it never had.
    mut had_focus: Local<bool>,
) -> bool {
    let mut is_lost = pad_changes.read().filter(|pad| pad.disconnected()).count() > 0;
    for change in focus_changes.read() {
        is_lost |= std::mem::replace(&mut *had_focus, change.focused) && !change.focused;
    }
    is_lost && run.pilot == Pilot::Player && run.is_live()
}

fn settle(
    mut menus: ResMut<Menus>,
    run: Res<Run>,
    screen: Res<State<Screen>>,
    playback: Res<Playback>,
    mut attention: ResMut<Attention>,
    mut time: ResMut<Time<Virtual>>,
) {
    menus[Place::Dialog].is_deaf = false;
    let (is_open, is_home) = (menus[Place::Dialog].is_open(), **screen == Screen::Menu);
    let is_replay = !is_home && run.pilot == Pilot::Replay;
    attention.set_if_neq(if is_open || is_home { Attention::Menu } else { Attention::Game });
    time.set_relative_speed(if is_replay { playback.speed() } else { 1.0 });
    // Behind the results, decoration goes on moving.
    if is_open && (is_home || !run.over) || is_replay && playback.is_paused {
        time.pause();
    } else {
        time.unpause();
    }
}
