//! The car plugin.

use std::{fs, slice, thread, time::Duration};

use bevy::{input::ButtonState, prelude::*, window::FileDragAndDrop};
use pentacade::{
    data::{Assets, script},
    games::car::Car,
    shared::{
        cartridge::Cartridge,
        prelude::*,
        run::{Request, lifecycle},
        tick::fast_forward,
    },
    sim::car::{Course, Driver, drawing::Source},
};
use serde_json::Value;

use super::{
    contract::{contract, mash},
    raycaster::{shows, wait_for},
};
use crate::{
    cabinet::Cabinet,
    program::Sandbox,
    tools::car::pictures::{BLACK, RING_START, WHITE, dark_ring, ring, tuning, walled},
};

contract!(Car);

const ON_RING: &str = "-g car --headless --seed 1 --track ring.png --start 150,40,0";
const SMALL_SWARM: &str = "training.population = 24\ntraining.parents = 4\ntraining.speed = 64";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    dark_ring().save(sandbox.path("ring.png")).unwrap();
    sandbox
}

/// With a ring road of no known start dropped on its window.
fn cabinet_with_ring() -> Cabinet {
    let sandbox = sandbox();
    sandbox.write("assets/car/tuning.toml", SMALL_SWARM);
    let mut cabinet = Cabinet::in_sandbox(sandbox);
    let (window, path_buf) = (cabinet.window, cabinet.sandbox.path("ring.png"));
    cabinet.world().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    cabinet.frames(3);
    cabinet
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn problem(cabinet: &mut Cabinet) -> Option<String> {
    cabinet.world().resource::<Files>().problems().next().map(|it| it.message.clone())
}

#[test]
fn the_plugin_and_the_batch_step_agree() {
    let (sandbox, text) = (Sandbox::new(), mash::<pentacade::sim::car::Action>(900, 4));
    let intents = script::parse("script".as_ref(), &text).unwrap();
    let track = Source::Named("meadow".into()).track(&Assets::default(), None).unwrap();
    let course = Course::new(track.into(), &tuning());
    let (mut car, mut beams, mut ticks) = (course.car_at_start(), [0.0; 5], 0);
    while car.body.crash.is_none() {
        course.step(slice::from_mut(&mut car), &[intents.get(ticks)], &mut beams);
        ticks += 1;
    }
    let end = sandbox.write("s.txt", text).run("-g car --headless --inputs s.txt", 0).json();
    assert_eq!((&end["ticks"], &end["crashes"]), (&ticks.into(), &1.into()));
    assert_eq!(Vec2::new(number(&end["x"]), number(&end["y"])), car.body.pose.position);
    assert_eq!([0, 1, 2, 3, 4].map(|index| number(&end["beams"][index])), beams);
}

#[test]
fn a_driver_drives_as_it_was_trained_whatever_the_tuning_now_is() {
    let sandbox = sandbox();
    let rig = "--set beams.angles=[-50,0,50] --set car.top_speed=14 --set training.population=60";
    sandbox.run(&format!("train --track ring.png --start {RING_START} --seed 1 --generations 3 {rig} --out d.json"), 0);
    let log = fs::read_to_string(sandbox.path("d.log.csv")).unwrap();
    let lap_seconds: f32 = log.trim().rsplit(',').next().unwrap().parse().unwrap();
    let trial = (lap_seconds * 3.0 * 60.0).round() as u32;
    for (ticks, laps) in [(trial - 1, 2), (trial, 3)] {
        let flags = format!("{ON_RING} --driver d.json --set car.top_speed=3 --ticks {ticks}");
        let end = sandbox.run(&flags, 0).json();
        assert_eq!((&end["laps"], end["beams"].as_array().unwrap().len()), (&laps.into(), 3));
    }
}

#[test]
fn a_parked_car_stays_a_random_one_crashes_and_an_open_course_ends() {
    let sandbox = sandbox();
    let parked = sandbox.run(&format!("{ON_RING} --ticks 600"), 0).json();
    assert_eq!((&parked["ticks"], number(&parked["x"])), (&600.into(), 150.0));
    assert_eq!(sandbox.run(&format!("{ON_RING} --driver random"), 0).json()["crashes"], 1);

    walled(400, 60, |_, y| y < 10).save(sandbox.path("strip.png")).unwrap();
    sandbox.write("go.txt", "0 throttle=1\n");
    let end = sandbox
        .run("-g car --headless --track strip.png --start 30,35,0 --inputs go.txt", 0)
        .json();
    assert_eq!(
        (&end["finished"], &end["over"], &end["crashes"]),
        (&true.into(), &true.into(), &0.into())
    );
}

#[test]
fn mistakes_get_a_message() {
    let sandbox = sandbox();
    assert!(
        sandbox.run("-g car --headless --track medow", 2).err.contains("did you mean `meadow`")
    );
    assert!(
        sandbox.run("-g car --headless --track ring.png", 1).err.contains("ring.png: has no start")
    );
    assert!(
        sandbox
            .run("-g car --headless --track ring.png --start 5,5,0", 1)
            .err
            .contains("in a wall")
    );
    assert!(sandbox.run("-g car --headless --driver none.json", 1).err.contains("none.json"));
}

#[test]
fn the_clock_waits_for_the_throttle_and_a_crash_puts_the_car_back() {
    let mut cabinet = Cabinet::new();
    let start = cabinet.start("car", "drive", Request::default()).frames(30).summary();
    assert!(shows(&mut cabinet, "0:00.00"));

    let pad = cabinet.plug_in_pad();
    cabinet.button(pad, GamepadButton::RightTrigger2, 1.0).stick(pad, GamepadAxis::LeftStickX, 0.3);
    while cabinet.frames(5).summary()["crashes"] == 0 {}
    assert!(number(&cabinet.summary()["y"]) > number(&start["y"]), "it went to the right");
    let after = cabinet.button(pad, GamepadButton::RightTrigger2, 0.0).frames(70).summary();
    assert_eq!(
        (&after["x"], &after["over"], &after["crashes"]),
        (&start["x"], &false.into(), &1.into())
    );
}

#[test]
fn a_race_ends_with_a_place_and_a_wreck_rejoins_where_it_crashed() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("assets/car/tuning.toml", "race.laps = 1\nrace.rival_paces = [0.5, 1.1]");
    cabinet.frames(6).start("car", "race", Request { bot: true, immediate: true, ..default() });
    fast_forward(cabinet.world(), 2000);
    assert_eq!(cabinet.frames(45).dialog().unwrap().0, "2nd place");

    let mut cabinet = Cabinet::new();
    let start = cabinet.play("car", "race").frames(2).summary();
    cabinet.key(KeyCode::ArrowUp, ButtonState::Pressed).frames(1);
    while cabinet.summary()["crashes"] == 0 {
        let tick = cabinet.run().tick;
        fast_forward(cabinet.world(), tick + 10);
    }
    let back = cabinet.key(KeyCode::ArrowUp, ButtonState::Released).frames(70).summary();
    assert!(
        number(&back["x"]) > number(&start["x"]) + 400.0 && number(&back["heading"]).abs() < 60.0,
        "{back}"
    );
    assert!(number(&back["beams"][0]).min(number(&back["beams"][4])) > 25.0, "{back}");
}

#[test]
fn the_best_lap_is_saved_and_comes_back_as_a_ghost() {
    let mut cabinet = Cabinet::new();
    let road = ring(|off| if off < 20.0 { BLACK } else { WHITE });
    cabinet.sandbox.write("assets/car/tracks/meadow.toml", format!("start = [{RING_START}]"));
    road.save(cabinet.sandbox.path("assets/car/tracks/meadow.png")).unwrap();
    let pad = cabinet.plug_in_pad();
    cabinet.start("car", "drive", Request::default()).frames(3);

    let driver = Driver::built_in(&Assets::BUILT_IN).unwrap();
    let chassis = crate::tools::car::pictures::course(&road, RING_START).chassis;
    cabinet.button(pad, GamepadButton::RightTrigger2, 1.0);
    let lap = loop {
        let now = cabinet.frames(1).summary();
        if let Some(ticks) = now["best_lap_ticks"].as_u64() {
            break clock(ticks as u32);
        }
        assert_eq!(now["crashes"], 0);
        let beams: Vec<f32> = now["beams"].as_array().unwrap().iter().map(number).collect();
        let intent = driver.network.drive(&beams, number(&now["speed"]), &chassis);
        cabinet.stick(
            pad,
            GamepadAxis::LeftStickX,
            intent.axis(pentacade::sim::car::Action::Steer),
        );
    };
    cabinet.play("flappy", "line").frames(2).play("car", "drive").frames(10);
    assert!(shows(&mut cabinet, &lap), "the best lap, {lap}, is recalled from its replay");
}

#[test]
fn drop_a_picture_place_the_start_train_and_race_the_champion() {
    let mut cabinet = cabinet_with_ring();
    assert!(shows(&mut cabinet, "Click on the road"));
    cabinet.tap(KeyCode::Enter).frames(3);
    assert!(fs::read_to_string(cabinet.sandbox.path("ring.toml")).unwrap().contains("start = ["));

    while cabinet.frames(10).summary()["champion_lap_seconds"].is_null() {}
    cabinet.tap(KeyCode::KeyK).frames(1);
    let generations =
        Driver::load(&cabinet.sandbox.path("ring.driver-1.json")).unwrap().generations;
    assert_eq!(cabinet.tap(KeyCode::KeyT).frames(3).run().mode, "race");
    let back = cabinet.tap(KeyCode::KeyT).frames(1).summary();
    assert!(back["generations"].as_u64() >= Some(generations.into()), "training goes on: {back}");
}

#[test]
fn saving_the_picture_changes_the_track_under_the_swarm_and_a_bad_one_does_not() {
    let mut cabinet = cabinet_with_ring();
    cabinet.sandbox.write("ring.toml", format!("start = [{RING_START}]"));
    wait_for(&mut cabinet, |it| it.tap(KeyCode::KeyR).summary()["generations"].is_number());
    while cabinet.frames(10).summary()["champion_lap_seconds"].is_null() {}
    let before = cabinet.summary();

    ring(|_| WHITE).save(cabinet.sandbox.path("ring.png")).unwrap();
    wait_for(&mut cabinet, |it| problem(it).is_some_and(|it| it.contains("has no road")));

    // A wall right across the road leaves an open course, with its finish behind the start.
    let mut cut = dark_ring();
    (0..120).for_each(|y| cut.put_pixel(170, y, WHITE));
    cut.save(cabinet.sandbox.path("ring.png")).unwrap();
    wait_for(&mut cabinet, |it| it.summary()["champion_lap_seconds"].is_null());
    let after = cabinet.summary();
    assert_eq!(problem(&mut cabinet), None);
    assert!(after["generations"].as_u64() >= before["generations"].as_u64());
}

#[test]
fn a_start_that_the_picture_has_left_in_a_wall_is_asked_for_again() {
    let mut cabinet = cabinet_with_ring();
    cabinet.sandbox.write("ring.toml", "start = [5, 5, 0]");
    assert!(cabinet.sandbox.run("-g car --headless --track ring.png", 1).err.contains("in a wall"));
    cabinet.tap(KeyCode::KeyM).frames(3);
    assert!(shows(&mut cabinet, "Click on the road"));
    assert!(cabinet.tap(KeyCode::Enter).frames(3).summary()["generations"].is_number());
}

/// The pixels of the plot of fitness.
fn plot(cabinet: &mut Cabinet) -> Vec<u8> {
    let world = cabinet.frames(2).world();
    let mut pictures = world.query::<(&Node, &ImageNode)>();
    let (_, node) = pictures.iter(world).find(|(node, _)| node.height == px(84)).unwrap();
    world.resource::<bevy::asset::Assets<Image>>().get(&node.image).unwrap().data.clone().unwrap()
}

#[test]
fn the_plot_and_the_speed_outlast_a_race_against_the_champion() {
    let mut cabinet = cabinet_with_ring();
    while cabinet.tap(KeyCode::Enter).summary()["generations"].as_u64() < Some(2) {}
    (0..5).for_each(|_| _ = cabinet.tap(KeyCode::KeyQ));
    let before = plot(&mut cabinet);
    assert_eq!(cabinet.tap(KeyCode::KeyT).frames(3).run().mode, "race");
    assert!(plot(cabinet.tap(KeyCode::KeyT)) == before);
    assert!(shows(cabinet.frames(2), "real time"));
    assert!(plot(cabinet.tap(KeyCode::KeyR)) != before, "a retry starts from nothing");
}

#[test]
fn training_that_is_watched_goes_as_its_replay_does() {
    let mut cabinet = cabinet_with_ring();
    while cabinet.tap(KeyCode::Enter).summary()["generations"].as_u64() < Some(4) {
        // Time for the next generation to be worked out ahead.
        thread::sleep(Duration::from_millis(5));
    }
    let live = cabinet.summary();
    lifecycle::leave(cabinet.world());
    Car.play(cabinet.world(), None).unwrap();
    fast_forward(cabinet.world(), u32::MAX);
    assert_eq!(cabinet.summary()["state_hash"], live["state_hash"]);
}
