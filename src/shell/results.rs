//! The results of a run: when they open, and what they show.

use bevy::prelude::*;

use super::{
    MenuKey, Menus, Place, ShellAction, ShellSystems, flow, leaving,
    menu::{Page, Row},
    pages,
};
use crate::shared::{cartridge::current_game, prelude::*, run::Closed};

/// The end of a run is left in view for this long.
const DELAY_SECONDS: f32 = 0.5;
/// So that a press that was meant for the game does not dismiss its results.
const DEAF_SECONDS: f32 = 0.4;
/// Nor do the presses that follow it, until there has been a gap this long.
const TAPPING_SECONDS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    // A replay has its own controls, and a run of so many ticks just exits.
    let is_open_ended = |run: Res<Run>| run.tick_limit.is_none();
    app.add_systems(
        PreUpdate,
        show_results
            .after(ShellSystems::Shortcuts)
            .before(ShellSystems::Menus)
            .run_if(resource_exists::<Closed>.and_then(is_open_ended)),
    );
}

/// In seconds since the run ended.
#[derive(Default)]
struct Wait {
    now: f32,
    taps_ignored_until: f32,
}

fn show_results(
    mut commands: Commands,
    closed: Res<Closed>,
    controls: Res<Controls>,
    time: Res<Time<Real>>,
    mut menus: ResMut<Menus>,
    mut wait: Local<Wait>,
) {
    if closed.is_added() {
        *wait = default();
    } else {
        wait.now += time.delta_secs();
    }
    let dialog = &mut menus[Place::Dialog];
    dialog.is_deaf |= wait.now < DELAY_SECONDS + DEAF_SECONDS;

    // Such as Space, which both flaps and confirms.
    let would_dismiss = controls.pressed(MenuKey::Confirm) || controls.pressed(MenuKey::Back);
    let is_tap_of_play = would_dismiss && controls.pressed_other_than::<MenuKey, ShellAction>();
    if is_tap_of_play && (dialog.is_deaf || wait.now < wait.taps_ignored_until) {
        (dialog.is_deaf, wait.taps_ignored_until) = (true, wait.now + TAPPING_SECONDS);
    } else if !dialog.is_deaf && controls.presses::<MenuKey>().next().is_some() {
        // Whoever works the menu has seen it.
        wait.taps_ignored_until = 0.0;
    }

    if wait.now >= DELAY_SECONDS && !dialog.is_open() {
        dialog.open(page);
        if closed.is_new_best {
            commands.trigger(Sound::new("shared/record.wav"));
        }
    }
}

fn page(world: &World) -> Page {
    let (Some(game), Some(closed)) = (current_game(world), world.get_resource::<Closed>()) else {
        return pages::pause(world);
    };
    let rows = vec![
        Row::button("Retry", flow::retry),
        pages::same_seed_row(world, game, "Play this seed again"),
        Row::button("Watch the replay", move |world| pages::watch(world, game, None)),
        pages::loop_row(world),
        Row::button("Menu", leaving::go_home),
    ];
    let report = &closed.report;
    let mut page = Page::new(&report.headline, game.info().accent, rows).on_back(leaving::go_home);
    page.badge = report.badge.as_ref().map(|badge| (badge.image.clone(), badge.rect));
    page.figures = report.figures.clone();
    match &closed.best {
        _ if closed.is_new_best => page.figures.push(("Best", "★ new! ★".into())),
        Some(best) if world.resource::<Run>().counts => {
            page.figures.push(("Best", best.text.clone()))
        }
        _ => {}
    }
    page
}
