//! The world as a player meets it: keys, pads, the camera, the modes and the command line.

use bevy::{input::ButtonState, prelude::*};
use pentacade::{
    games::world::Action,
    shared::{prelude::*, run::Request},
    sim::PlayRng,
};
use rand::SeedableRng;

use super::{Stage, random_tuning};
use crate::{cabinet::Cabinet, games::contract::mash, program::Sandbox};

fn place(cabinet: &mut Cabinet) -> Vec2 {
    let summary = cabinet.summary();
    Vec2::from(["x", "y"].map(|axis| summary[axis].as_f64().unwrap() as f32))
}

#[test]
fn it_runs_and_jumps_by_key_and_by_pad() {
    let mut cabinet = Cabinet::new();
    let pad = cabinet.plug_in_pad();
    let start = place(cabinet.play("world", "explore").frames(2));
    cabinet.key(KeyCode::ArrowRight, ButtonState::Pressed).tap(KeyCode::Space).frames(6);
    assert!(place(&mut cabinet).cmpgt(start).all());

    cabinet.key(KeyCode::ArrowRight, ButtonState::Released).tap(KeyCode::KeyR).frames(2);
    cabinet
        .stick(pad, GamepadAxis::LeftStickX, -1.0)
        .tap_button(pad, GamepadButton::South)
        .frames(6);
    assert_eq!((place(&mut cabinet) - start).signum(), Vec2::new(-1.0, 1.0));
}

#[test]
fn a_key_cycles_the_three_cameras() {
    let mut cabinet = Cabinet::new();
    cabinet.play("world", "explore").frames(1);
    let modes = [(); 3].map(|()| {
        let world = cabinet.tap(KeyCode::KeyC).world();
        world.query::<&CameraFollow>().single(world).unwrap().mode
    });
    assert!(matches!(
        modes,
        [FollowMode::Locked, FollowMode::Eased { .. }, FollowMode::Spring { .. }]
    ));
}

#[test]
fn a_rush_waits_for_the_first_press_and_scores_coins() {
    let sandbox = Sandbox::new();
    sandbox.write("assets/world/tuning.toml", "rush_seconds = 5");
    let mut cabinet = Cabinet::in_sandbox(sandbox);
    cabinet.set_frame_rate(4.0).start("world", "rush", Request::default()).frames(30);
    assert!(!cabinet.run().over);
    cabinet.key(KeyCode::KeyD, ButtonState::Pressed).frames(3);
    let summary = cabinet.key(KeyCode::KeyD, ButtonState::Released).frames(22).summary();
    assert!(
        summary["over"] == true && summary["score"] == summary["coins"] && summary["coins"] != 0
    );
    assert_eq!(cabinet.dialog().unwrap().0, "Time!");
}

#[test]
fn motion_ten_million_pixels_out_is_the_same_as_at_the_start() {
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", "0 run=0.013\n20 run=-0.37 jump\n");
    let moves = [0, 10_000_000, -10_000_000].map(|distance| {
        let flags =
            format!("-g world --headless --seed 1 --inputs script.txt --distance {distance}");
        let x = sandbox.run(&format!("{flags} --ticks 45"), 0).json()["x"].as_f64().unwrap();
        assert!((x - f64::from(distance)).abs() < 1024.0);
        x.rem_euclid(1024.0) - 64.0
    });
    assert!(moves[0] < -20.0 && moves.iter().all(|&it| it == moves[0]), "{moves:?}");
}

#[test]
fn a_jump_too_low_for_a_crate_is_refused_with_a_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("assets/world/tuning.toml", "jump.speed = 200");
    let said = sandbox.run("-g world --headless --ticks 1 --assets assets", 1).err;
    assert!(said.contains("tuning.toml") && said.contains("raise `jump.speed`"), "{said}");
}

#[test]
fn a_long_run_that_is_drawn_and_often_restored_ends_as_it_does_headless() {
    let script: String =
        (0..40).map(|hop| format!("{} run=1 jump\n{} run=1\n", hop * 39, hop * 39 + 22)).collect();
    let mut stage = Stage::on_seed(10, "lives.start = 12", &script);
    stage.0.set_frame_rate(5.0);
    while stage.0.run().tick < 1500 && stage.0.run().is_live() {
        stage.rewrite(|_| {}).0.frames(3);
    }
    let (drawn, tally) = (stage.0.summary(), stage.state().tally);
    assert!(tally.farthest > 1024 && tally.stomps > 0, "{tally:?}");
    let flags = "-g world --headless --seed 10 --assets assets --inputs script.txt --ticks";
    let headless = stage.0.sandbox.run(&format!("{flags} {}", drawn["ticks"]), 0).json();
    assert_eq!(headless["state_hash"], drawn["state_hash"]);
}

#[test]
fn any_tuning_plays_without_a_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", mash::<Action>(300, 4));
    for seed in 0..6 {
        let tuning = toml::to_string(&random_tuning(&mut PlayRng::seed_from_u64(seed))).unwrap();
        sandbox.write("assets/world/tuning.toml", tuning);
        let flags = "-g world --headless --assets assets --inputs script.txt --ticks 300";
        let end = sandbox.run(&format!("{flags} --seed {seed} --distance {seed}0000"), 0).json();
        assert!(end["x"].is_f64() && end["y"].is_f64(), "{end}");
    }
}

#[test]
fn the_farthest_is_measured_from_where_the_run_began() {
    let mut stage = Stage::new("", "0 run=1\n");
    let start = stage.state().runner.feet.x;
    let end = stage.ticks(30);
    assert_eq!(end.tally.farthest, (end.runner.feet.x - start) as u32);
}
