//! Settings and rebinding.

use bevy::prelude::*;
use pentacade::shared::prelude::*;

use crate::{cabinet::Cabinet, program::Sandbox};

fn in_settings() -> Cabinet {
    let mut cabinet = Cabinet::new();
    cabinet.tap(KeyCode::ArrowDown).tap(KeyCode::Enter);
    cabinet
}

#[test]
fn settings_last_and_keep_what_another_copy_has_saved() {
    let mut cabinet = in_settings();
    cabinet.sandbox.write("home/settings.toml", "format = 1\ndead_zone = 0.3");
    cabinet.tap(KeyCode::ArrowLeft).choose("Reduced motion").tap(KeyCode::F11);
    let expected = Settings {
        volume: 0.75,
        reduced_motion: true,
        full_screen: true,
        dead_zone: 0.3,
        ..default()
    };
    assert_eq!(*cabinet.restart().world().resource::<Settings>(), expected);
}

#[test]
fn a_rebound_key_replaces_the_old_and_a_conflict_is_shown() {
    let mut cabinet = in_settings();
    cabinet.choose("Controls").choose("Flappy").choose("Flap").tap(KeyCode::KeyR).frames(1);
    assert!(cabinet.texts().contains(&"Conflicts with: Retry.".into()));
    cabinet.choose("Flap").tap(KeyCode::KeyJ).frames(1);
    assert!(!cabinet.texts().iter().any(|text| text.contains("Conflicts")));

    let mut cabinet = cabinet.restart();
    let pad = cabinet.plug_in_pad();
    cabinet.play("flappy", "pipes").frames(1).tap(KeyCode::Space).tap(KeyCode::KeyJ);
    assert_eq!(cabinet.tap_button(pad, GamepadButton::South).frames(2).summary()["flaps"], 2);
}

#[test]
fn only_the_way_out_of_a_controls_page_reads_as_one() {
    let texts = in_settings().choose("Controls").choose("Raycaster").texts();
    assert!(texts.contains(&"Backward".into()) && !texts.contains(&"Back".into()), "{texts:?}");
}

#[test]
fn handling_is_a_setting_and_does_not_spoil_a_score() {
    let mut cabinet = in_settings();
    cabinet.choose("Blocks").tap(KeyCode::ArrowRight);
    let mut cabinet = cabinet.restart();
    let tuning = cabinet.play("blocks", "sprint").frames(2).summary()["tuning"].clone();
    let standard = cabinet.sandbox.run("-g blocks --headless --ticks 0", 0).json();
    assert_ne!(tuning["handling"], standard["tuning"]["handling"]);
    assert!(cabinet.run().counts);
}

#[test]
fn damaged_settings_are_kept_aside_and_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "format = 1\nvolume = ");
    let mut cabinet = Cabinet::in_sandbox(sandbox);
    assert!(cabinet.frames(2).texts().iter().any(|text| text.contains("settings.toml.kept-1")));
    assert_eq!(*cabinet.world().resource::<Settings>(), Settings::default());
}

#[test]
fn a_preference_that_is_no_number_does_not_stop_the_rest_from_being_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "format = 1\n[tuning.blocks]\na = inf\nb = [nan]\nc = 2");
    let mut cabinet = Cabinet::in_sandbox(sandbox);
    cabinet.tap(KeyCode::F11);
    let settings = cabinet.restart().world().resource::<Settings>().clone();
    assert!(settings.full_screen);
    assert_eq!(Vec::from_iter(settings.tuning["blocks"].keys()), ["c"]);
}
