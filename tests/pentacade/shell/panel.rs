//! The tuning panel.

use std::fs;

use bevy::prelude::*;
use pentacade::shared::run::Request;

use crate::cabinet::Cabinet;

const TUNING: &str = "assets/flappy/tuning.toml";

/// With the panel open on `gravity`, and that turned up one step from 700.
fn gravity_turned_up() -> Cabinet {
    let mut cabinet = Cabinet::new();
    cabinet.start("flappy", "line", Request::default());
    cabinet.save(TUNING, "# mine\ngravity = 700 # heavy\n").tap(KeyCode::F1).tap(KeyCode::Equal);
    assert_eq!(cabinet.frames(3).summary()["tuning"]["gravity"], 710.0);
    cabinet
}

#[test]
fn saving_changes_only_the_panels_keys_in_the_file_as_it_is_then() {
    let mut cabinet = gravity_turned_up();
    cabinet.sandbox.write(TUNING, "# mine\nflap_speed = 180\ngravity = 700 # heavy\n");
    cabinet.tap(KeyCode::F4).frames(8);
    let saved = fs::read_to_string(cabinet.sandbox.path(TUNING)).unwrap();
    assert_eq!(saved, "# mine\nflap_speed = 180\ngravity = 710.0 # heavy\n");
    assert!(!cabinet.texts().iter().any(|text| text.contains("The file has")));
}

#[test]
fn a_newer_edit_in_the_file_wins_and_says_so() {
    let mut cabinet = gravity_turned_up();
    assert_eq!(cabinet.save(TUNING, "gravity = 750").summary()["tuning"]["gravity"], 750.0);
    assert!(
        cabinet.texts().contains(&"gravity: the file's 750.0 replaces the panel's 710.0".into())
    );
}

#[test]
fn a_broken_file_is_not_saved_over() {
    let mut cabinet = gravity_turned_up();
    cabinet.save(TUNING, "gravity = ").tap(KeyCode::F4);
    assert_eq!(fs::read_to_string(cabinet.sandbox.path(TUNING)).unwrap(), "gravity = ");
}

#[test]
fn values_that_do_not_go_together_are_not_saved_and_do_not_stop_a_retry() {
    let mut cabinet = gravity_turned_up();
    cabinet.tap(KeyCode::PageDown);
    for _ in 0..20 {
        cabinet.tap(KeyCode::Equal);
    }
    assert!(cabinet.frames(2).texts().iter().any(|text| text.contains("a flap rises too far")));
    cabinet.tap(KeyCode::F4);
    assert_eq!(
        fs::read_to_string(cabinet.sandbox.path(TUNING)).unwrap(),
        "# mine\ngravity = 700 # heavy\n"
    );
    assert!(cabinet.tap(KeyCode::KeyR).run().tick < 2);
}
