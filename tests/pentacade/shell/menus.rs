//! The way round the menus.

use bevy::{prelude::*, text::TextLayoutInfo, window::WindowFocused};
use pentacade::{games, shared::prelude::*};

use crate::cabinet::Cabinet;

fn screen(cabinet: &mut Cabinet) -> Screen {
    **cabinet.world().resource::<State<Screen>>()
}

#[test]
fn a_pad_alone_starts_pauses_and_leaves_every_game() {
    use GamepadButton::*;

    let mut cabinet = Cabinet::new();
    let pad = cabinet.plug_in_pad();
    for game in games::catalog().iter().map(|game| game.info()) {
        assert_eq!(cabinet.tap_button(pad, South).dialog().unwrap().0, game.title);
        assert_eq!(screen(cabinet.tap_button(pad, South).frames(2)), Screen::Playing(game.name));
        assert_eq!(cabinet.tap_button(pad, Start).dialog(), Some(("Paused", "Resume")));
        cabinet.tap_button(pad, DPadUp).tap_button(pad, DPadUp);
        assert_eq!(screen(cabinet.tap_button(pad, South)), Screen::Menu);
        cabinet.stick(pad, GamepadAxis::LeftStickX, 1.0).frames(2);
        cabinet.stick(pad, GamepadAxis::LeftStickX, 0.0).frames(1);
    }
    assert!(cabinet.texts().iter().any(|text| text.contains("(A)")), "the hints are the pad's");
}

#[test]
fn pause_stops_the_clock_and_the_keys() {
    let mut cabinet = Cabinet::new();
    let before = cabinet.play("flappy", "pipes").frames(5).summary();
    cabinet.tap(KeyCode::Escape).tap(KeyCode::KeyW).frames(30);
    assert_eq!(cabinet.summary()["state_hash"], before["state_hash"]);
    let after = cabinet.tap(KeyCode::Escape).frames(3).summary();
    assert!(after["ticks"].as_u64() > before["ticks"].as_u64() && after["flaps"] == 0);
}

#[test]
fn pause_takes_down_the_hints_of_play() {
    let mut cabinet = Cabinet::new();
    let world = cabinet.play("flappy", "pipes").frames(5).tap(KeyCode::Escape).frames(2).world();
    let mut lines = world.query::<(&HintLine, &TextLayoutInfo)>();
    let blank = lines.iter(world).filter(|(hints, _)| hints.0.is_empty());
    assert_eq!(blank.map(|(_, drawn)| drawn.glyphs.len()).collect::<Vec<_>>(), [0]);
}

#[test]
fn losing_the_focus_pauses_only_after_having_it() {
    let mut cabinet = Cabinet::new();
    cabinet.play("flappy", "pipes");
    for (focused, is_paused) in [(false, false), (true, false), (false, true)] {
        let window = cabinet.window;
        cabinet.world().write_message(WindowFocused { window, focused });
        assert_eq!(cabinet.frames(1).dialog().is_some(), is_paused);
    }
}

#[test]
fn results_outlast_someone_who_is_still_flapping() {
    let mut cabinet = Cabinet::new();
    // A gap in the flaps, a key that is not the game's, or a move in the menu ends the wait.
    for (gap, keys) in [
        (45, &[KeyCode::Space][..]),
        (1, &[KeyCode::Enter]),
        (1, &[KeyCode::ArrowDown, KeyCode::Space]),
    ] {
        cabinet.play("flappy", "line");
        assert!((0..99).any(|_| cabinet.frames(1).dialog().is_some()));
        for frames in [20, 10, 35, 20, 35] {
            let dialog = cabinet.frames(frames).tap(KeyCode::Space).dialog();
            assert_eq!(dialog, Some(("Off the line", "Retry")));
        }
        let run = keys.iter().fold(cabinet.frames(gap), |cabinet, &key| cabinet.tap(key)).run();
        assert!(!run.over && run.tick < 3, "{keys:?}");
    }
    assert!(cabinet.frames(10).tap(KeyCode::KeyR).run().tick < 3);
}

#[test]
fn quitting_in_the_middle_of_a_run_files_it() {
    let mut cabinet = Cabinet::new();
    cabinet.play("flappy", "line").frames(14).tap(KeyCode::Escape).choose("Quit");
    let scores = std::fs::read_to_string(cabinet.sandbox.path("home/scores.toml")).unwrap();
    assert!(scores.contains("2 m"), "{scores}");
}

#[test]
fn unsaved_work_is_asked_about() {
    let mut cabinet = Cabinet::new();
    cabinet.play("flappy", "line").world().insert_resource(Unsaved("the map".into()));
    cabinet.tap(KeyCode::Escape).choose("Menu");
    assert_eq!(cabinet.dialog(), Some(("Not saved", "Stay")));
    assert_eq!(screen(cabinet.choose("Leave anyway")), Screen::Menu);
}

#[test]
fn switching_games_a_hundred_times_leaves_nothing_behind() {
    let mut cabinet = Cabinet::new();
    let catalog = games::catalog();
    let mut census_after = |switches| {
        for game in catalog.iter().cycle().take(switches).map(|game| game.info()) {
            cabinet.play(game.name, game.modes[0].name).frames(2);
        }
        cabinet.census_in_menu()
    };
    assert_eq!(census_after(2 * catalog.len()), census_after(100));
}

#[test]
fn neither_old_sizes_of_text_nor_the_art_of_other_screens_are_kept() {
    let mut cabinet = Cabinet::new();
    let at_first = cabinet.census_in_menu();
    cabinet.play("world", "explore").frames(2).census_in_menu();
    for width in (640..=1280).step_by(32) {
        let window = cabinet.window;
        let mut window = cabinet.frames(1).world().get_mut::<Window>(window).unwrap();
        window.resolution.set_physical_resolution(width, width * 9 / 16);
    }
    assert_eq!(cabinet.census_in_menu(), at_first);
}

#[test]
fn the_replay_of_a_crash_can_be_watched_and_left() {
    let mut cabinet = Cabinet::new();
    let crash = cabinet.play("flappy", "line").frames(90).summary();
    assert_eq!(cabinet.choose("Watch the replay").frames(90).run().pilot, Pilot::Replay);
    assert_eq!(cabinet.summary()["state_hash"], crash["state_hash"]);
    assert_eq!(screen(cabinet.tap(KeyCode::Escape).choose("Menu")), Screen::Menu);
}
