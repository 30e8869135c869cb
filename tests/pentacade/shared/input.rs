//! From keys and pads to intents.

use bevy::{
    input::{ButtonState, gamepad::GamepadConnection},
    prelude::*,
};
use pentacade::{
    games::{car::Car, flappy::Flappy},
    shared::prelude::*,
    sim::{car, flappy},
};

use crate::cabinet::Cabinet;

#[test]
fn a_tap_inside_one_frame_acts_exactly_once() {
    let mut cabinet = Cabinet::new();
    let pad = cabinet.plug_in_pad();
    for frame_rate in [14.0, 60.0, 144.0, 530.0] {
        cabinet.set_frame_rate(frame_rate).play("flappy", "pipes").frames(1);
        for _ in 0..3 {
            cabinet.tap(KeyCode::Space).tap_button(pad, GamepadButton::South);
        }
        // Two in one frame get a tick each.
        cabinet
            .key(KeyCode::Space, ButtonState::Pressed)
            .key(KeyCode::Space, ButtonState::Released);
        cabinet.tap(KeyCode::Space).frames(frame_rate as u32 / 5);
        assert_eq!(cabinet.summary()["flaps"], 8, "at {frame_rate} frames a second");
    }
}

#[test]
fn the_press_that_starts_or_resumes_a_game_does_not_act_in_it() {
    let is_idle = |cabinet: &mut Cabinet| cabinet.world().resource::<Input<Flappy>>().is_idle();
    let mut cabinet = Cabinet::new();
    cabinet.tap(KeyCode::Space).key(KeyCode::Space, ButtonState::Pressed);
    assert!((0..5).all(|_| is_idle(cabinet.frames(1))));
    assert_eq!(cabinet.run().game, "flappy");

    cabinet.key(KeyCode::Space, ButtonState::Released).tap(KeyCode::Escape);
    cabinet.key(KeyCode::Space, ButtonState::Pressed);
    assert!((0..5).all(|_| is_idle(cabinet.frames(1))));
    assert_eq!((cabinet.summary()["flaps"].as_u64(), cabinet.dialog()), (Some(0), None));

    cabinet.key(KeyCode::Space, ButtonState::Released).frames(1);
    cabinet.key(KeyCode::Space, ButtonState::Pressed).frames(3);
    assert!(cabinet.world().resource::<Input<Flappy>>().held(flappy::Action::Flap));
    assert_eq!(cabinet.summary()["flaps"], 1);
}

#[test]
fn any_pad_steers_beyond_its_dead_zone_until_it_is_unplugged() {
    let steer = |cabinet: &mut Cabinet| {
        cabinet.frames(2).world().resource::<Input<Car>>().axis(car::Action::Steer)
    };
    let mut cabinet = Cabinet::new();
    cabinet.plug_in_pad();
    let second = cabinet.play("car", "drive").frames(2).plug_in_pad();
    assert_eq!(steer(cabinet.stick(second, GamepadAxis::LeftStickX, 0.15)), 0.0);
    assert!((steer(cabinet.stick(second, GamepadAxis::LeftStickX, -0.6)) + 0.5).abs() < 0.05);
    assert_eq!(steer(cabinet.stick(second, GamepadAxis::LeftStickX, 1.0)), 1.0);

    cabinet.connect(second, GamepadConnection::Disconnected);
    assert_eq!(cabinet.dialog(), Some(("Paused", "Resume")));
    assert_eq!(steer(cabinet.tap(KeyCode::Enter)), 0.0);
}

#[test]
fn a_half_held_trigger_presses_once() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("assets/flappy/controls.toml", "flap = ['PadRT']");
    let pad = cabinet.frames(8).plug_in_pad();
    cabinet.play("flappy", "pipes").frames(1);
    for value in [0.3, 0.65, 0.55, 0.7, 0.5, 0.9] {
        cabinet.button(pad, GamepadButton::RightTrigger2, value).frames(2);
    }
    assert_eq!(cabinet.summary()["flaps"], 1);
}
