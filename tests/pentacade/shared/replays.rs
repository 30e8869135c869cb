//! Replays, the tweak loop and best scores.

use bevy::{
    input::ButtonState::{Pressed, Released},
    prelude::*,
};
use pentacade::{
    data::store::Stored,
    games::flappy::Flappy,
    shared::{
        cartridge::{Cartridge, current_game},
        game::ReplayOf,
        prelude::*,
        run::Request,
        saves::Saver,
    },
};
use serde_json::Value;

use crate::{cabinet::Cabinet, program::Sandbox};

const TUNING: &str = "assets/flappy/tuning.toml";
const LAST: &str = "home/replays/flappy.last.replay";

fn bot_flying(frames: u32) -> Cabinet {
    let mut cabinet = Cabinet::new();
    let request = Request { seed: Some(1), bot: true, immediate: true, ..default() };
    cabinet.start("flappy", "pipes", request).frames(frames);
    cabinet
}

/// Ends the run, and checks that its replay ends in the same state with no files but itself.
fn assert_replay_matches(cabinet: &mut Cabinet) {
    let live = cabinet.summary();
    Flappy.close(cabinet.world());
    cabinet.world().resource::<Saver>().wait();
    let replayed = cabinet.sandbox.run(&format!("replay {LAST} --headless"), 0).json();
    assert_eq!(
        (&replayed["state_hash"], &replayed["tuning"]),
        (&live["state_hash"], &live["tuning"])
    );
}

#[test]
fn a_replay_holds_each_change_of_tuning() {
    let mut cabinet = bot_flying(100);
    cabinet.save(TUNING, "gravity = 700").frames(100).save(TUNING, "pace.start = 150").frames(50);
    assert_replay_matches(&mut cabinet);
}

#[test]
fn a_replay_says_when_it_diverges_and_a_cut_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("-g flappy --bot --headless --ticks 400 --record a.replay", 0);
    sandbox.run("check a.replay", 0);
    let mut replay = ReplayOf::<Flappy>::read(&sandbox.path("a.replay")).unwrap();
    replay.hashes[2] ^= 1;
    replay.write(&sandbox.path("b.replay")).unwrap();
    assert!(sandbox.run("replay b.replay --headless", 1).err.contains("diverged by tick 180"));

    let whole = std::fs::read(sandbox.path("a.replay")).unwrap();
    for length in [0, 20, whole.len() - 1] {
        let printed =
            sandbox.write("c.replay", &whole[..length]).run("replay c.replay --headless", 1);
        assert!(printed.err.contains("c.replay: is not a whole replay"), "{}", printed.err);
    }
}

#[test]
fn a_replay_pauses_steps_and_seeks_to_the_states_of_its_run() {
    let mut cabinet = Cabinet::new();
    let flags = "-g flappy --bot --headless --seed 4 --ticks";
    cabinet.sandbox.run(&format!("{flags} 1500 --record a.replay"), 0);
    let path = cabinet.sandbox.path("a.replay");
    Flappy.play(cabinet.world(), Some(&path)).unwrap();

    let tick = cabinet.frames(10).tap(KeyCode::ArrowRight).tap(KeyCode::Space).run().tick;
    assert!((305..315).contains(&tick), "{tick}");
    assert_eq!(cabinet.frames(5).tap(KeyCode::ArrowRight).run().tick, tick + 1);
    for tick in [1300, 700, 699, 1500, 0] {
        assert!((0..3).any(|_| Flappy.seek(cabinet.world(), tick)));
        let expected = cabinet.sandbox.run(&format!("{flags} {tick}"), 0).json();
        assert_eq!(cabinet.summary()["state_hash"], expected["state_hash"], "at {tick}");
    }
    let texts = cabinet.tap(KeyCode::ArrowUp).texts();
    assert!(texts.iter().any(|text| text.ends_with("×2")), "a pause shows the speed: {texts:?}");
    cabinet.tap(KeyCode::Space).frames(20);
    assert!((39..=43).contains(&cabinet.run().tick), "twice the speed");
    assert_eq!(cabinet.run().diverged_at, None);
}

#[test]
fn a_long_seek_goes_a_part_at_a_time_and_ends_where_it_was_sent() {
    let mut cabinet = Cabinet::new();
    let flags = "-g flappy --bot --headless --seed 4 --ticks";
    cabinet.sandbox.run(&format!("{flags} 7000 --record a.replay"), 0);
    let path = cabinet.sandbox.path("a.replay");
    Flappy.play(cabinet.world(), Some(&path)).unwrap();
    assert!(!Flappy.seek(cabinet.world(), 7000));
    assert_eq!(cabinet.run().tick, 600);

    // Twenty times five seconds, and then a pause, all in one frame.
    for _ in 0..20 {
        cabinet.key(KeyCode::ArrowRight, Pressed).key(KeyCode::ArrowRight, Released);
    }
    let tick = cabinet.tap(KeyCode::Space).frames(12).run().tick;
    // The frame of the press still has its own tick.
    assert!((6600..=6601).contains(&tick), "{tick}");
    let expected = cabinet.sandbox.run(&format!("{flags} {tick}"), 0).json();
    assert_eq!(cabinet.summary()["state_hash"], expected["state_hash"]);
    assert_eq!(cabinet.tap(KeyCode::KeyR).run().tick, 0);
}

/// The summary at `tick` of the next pass that reaches it.
fn in_next_pass(cabinet: &mut Cabinet, tick: u32) -> Value {
    cabinet.frames(1);
    let reached = (0..700).any(|_| cabinet.frames(1).run().tick == tick);
    assert!(reached, "no pass reached tick {tick}");
    cabinet.summary()
}

#[test]
fn the_loop_repeats_five_seconds_under_the_tuning_of_the_moment() {
    let mut cabinet = bot_flying(0);
    let original = in_next_pass(&mut cabinet, 430);
    let end = cabinet.frames(15).run().tick;
    assert!((end - 300..end - 297).contains(&cabinet.tap(KeyCode::F2).run().tick));
    assert_eq!(in_next_pass(&mut cabinet, 430)["state_hash"], original["state_hash"]);

    let course = |cabinet: &mut Cabinet| Flappy::capture(cabinet.world()).course;
    let first_course = course(&mut cabinet);
    cabinet.save(TUNING, "gravity = 639.5\ncourse.steepness = 0.1");
    let tweaked = in_next_pass(&mut cabinet, 430);
    assert!(
        tweaked["y"].as_f64() > original["y"].as_f64() && tweaked["flaps"] == original["flaps"]
    );
    assert_eq!(course(&mut cabinet), first_course, "the course keeps its shape");

    assert_eq!(cabinet.tap(KeyCode::Space).frames(90).run().pilot, Pilot::Bot);
    assert_replay_matches(&mut cabinet);
}

#[test]
fn the_loop_can_go_over_a_crash() {
    let mut cabinet = Cabinet::new();
    assert!(cabinet.play("flappy", "line").frames(80).run().over);
    cabinet.tap(KeyCode::F2).frames(100);
    assert_eq!((cabinet.run().pilot, cabinet.dialog()), (Pilot::Loop, None));
}

#[test]
fn only_a_person_under_the_standard_tuning_sets_a_best() {
    let best = |cabinet: &mut Cabinet| {
        current_game(cabinet.world()).unwrap().close(cabinet.world());
        cabinet.world().resource::<Scores>().best.get("flappy.line").map(|record| record.merit)
    };
    let mut cabinet = Cabinet::new();
    cabinet
        .start("flappy", "line", Request { bot: true, immediate: true, ..default() })
        .frames(200);
    assert_eq!(best(&mut cabinet), None);
    cabinet.save(TUNING, "line.ring_opening = 200").play("flappy", "line").frames(30);
    assert_eq!(best(&mut cabinet), None);
    cabinet.save(TUNING, "# as built in").play("flappy", "line").frames(14);
    assert_eq!(best(&mut cabinet), Some(2));

    let mut next_day = cabinet.restart();
    assert_eq!(next_day.world().resource::<Scores>().best["flappy.line"].text, "2 m");
    let replayed =
        next_day.sandbox.run("replay home/replays/flappy.line.best.replay --headless", 0);
    assert_eq!(replayed.json()["score"], 2);
}

#[test]
fn neither_damaged_scores_nor_an_idle_run_cost_a_replay() {
    let mut cabinet = Cabinet::new();
    let best = cabinet.play("flappy", "line").frames(5).tap(KeyCode::Space).frames(90).summary();
    cabinet.start("flappy", "line", Request::default()).frames(5);
    Flappy.close(cabinet.world());
    let mut cabinet = cabinet.restart();
    assert_eq!(
        cabinet.sandbox.run(&format!("replay {LAST} --headless"), 0).json()["score"],
        best["score"]
    );

    cabinet.sandbox.write("home/scores.toml", "?");
    assert!(
        cabinet.play("flappy", "line").frames(40).summary()["score"].as_i64()
            < best["score"].as_i64()
    );
    let kept =
        cabinet.restart().sandbox.run("replay home/replays/flappy.line.best.replay --headless", 0);
    assert_eq!(kept.json()["score"], best["score"]);
}
