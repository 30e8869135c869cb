//! The flappy plugin.

use bevy::prelude::*;
use pentacade::{
    data::{Assets, Tuning, replay::state_hash, script},
    games::flappy::Flappy,
    shared::{cartridge::current_game, prelude::*, run::Request},
    sim::flappy::{self as sim, Flight},
};

use super::contract::contract;
use crate::{cabinet::Cabinet, program::Sandbox};

contract!(Flappy);

#[test]
fn the_plugin_and_the_plain_rules_agree() {
    let (sandbox, tuning) = (Sandbox::new(), sim::Tuning::load(&Assets::default()).unwrap());
    let text: String =
        (0..40).map(|flap| format!("{} flap\n{}\n", flap * 169 / 5, flap * 169 / 5 + 1)).collect();
    let intents = script::parse("script".as_ref(), &text).unwrap();
    sandbox.write("script.txt", text);
    for mode in ["line", "pipes"] {
        let mut flight = Flight::new(sim::Mode::named(mode).unwrap(), 3, default(), &tuning);
        let mut ticks = 0;
        while !flight.is_over() {
            flight.step(intents.get(ticks), &tuning);
            ticks += 1;
        }
        let flags = format!("-g flappy --mode {mode} --seed 3 --headless --inputs script.txt");
        let summary = sandbox.run(&flags, 0).json();
        assert!(ticks > 180, "{ticks}");
        assert_eq!(summary["ticks"], ticks);
        assert_eq!(summary["state_hash"], format!("{:016x}", state_hash(&flight)));
    }
}

#[test]
fn nothing_moves_before_the_first_press() {
    let mut cabinet = Cabinet::new();
    let summary = cabinet.start("flappy", "line", Request::default()).frames(120).summary();
    assert_eq!((&summary["y"], &summary["over"]), (&0.0.into(), &false.into()));
    assert_eq!(cabinet.tap(KeyCode::Space).frames(120).summary()["over"], true);
}

#[test]
fn two_players_have_a_pad_each_and_the_last_one_flying_wins() {
    let mut cabinet = Cabinet::new();
    let [_, second] = [cabinet.plug_in_pad(), cabinet.plug_in_pad()];
    current_game(cabinet.play("flappy", "line").world()).unwrap().choose(cabinet.world(), 0, 1);
    cabinet.play("flappy", "line").frames(8).tap_button(second, GamepadButton::South).frames(60);
    assert_eq!(cabinet.summary()["flaps"], 0);
    assert_eq!(cabinet.dialog().unwrap().0, "Pink wins");
}

#[test]
fn the_best_run_on_a_seed_comes_back_as_a_ghost() {
    let translucent = |cabinet: &mut Cabinet| {
        let world = cabinet.world();
        world.query::<&Sprite>().iter(world).filter(|sprite| sprite.color.alpha() < 1.0).count()
    };
    let mut cabinet = Cabinet::new();
    cabinet.play("flappy", "line").frames(3);
    assert_eq!(translucent(&mut cabinet), 0);
    cabinet.tap(KeyCode::Space).frames(60).tap(KeyCode::KeyR).frames(3);
    assert_eq!(translucent(&mut cabinet), 2, "the two halves of a ring");
    cabinet.start("flappy", "line", Request { seed: Some(2), ..default() }).frames(3);
    assert_eq!(translucent(&mut cabinet), 0);
}

#[test]
fn what_has_scrolled_past_is_swept_away() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("assets/flappy/tuning.toml", "birds.chance = 1");
    cabinet.set_frame_rate(4.0).frames(3);
    cabinet.start("flappy", "pipes", Request { bot: true, immediate: true, ..default() });
    let mut posed_after = |frames| {
        let world = cabinet.frames(frames).world();
        let poses: Vec<_> = world.query::<&Pose>().iter(world).map(|it| it.position.x).collect();
        assert!(poses.iter().all(|x| x.abs() < 6000.0), "the origin keeps up");
        poses.len()
    };
    assert!(posed_after(60) + 15 > posed_after(300));
}
