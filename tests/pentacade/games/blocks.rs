//! The blocks plugin.

use bevy::{input::ButtonState, prelude::*};
use pentacade::{
    data::{Assets, Tuning, replay::state_hash, script},
    games::blocks::Blocks,
    shared::{cartridge::Cartridge, prelude::*, run::Request},
    sim::blocks::{self as sim, Action},
};
use serde_json::json;

use super::contract::{contract, mash};
use crate::{cabinet::Cabinet, program::Sandbox};

contract!(Blocks);

fn game(cabinet: &mut Cabinet) -> sim::Game {
    Blocks::capture(cabinet.world())
}

fn column(cabinet: &mut Cabinet) -> i8 {
    game(cabinet).player.falling.piece().unwrap().x
}

fn exported(cabinet: &Cabinet) -> String {
    let saved = std::fs::read_dir(cabinet.sandbox.path("home/boards")).unwrap().next().unwrap();
    sim::Setup::read_board(saved.unwrap().path().to_str().unwrap()).unwrap().to_string()
}

fn texts(cabinet: &mut Cabinet) -> String {
    let world = cabinet.world();
    Vec::from_iter(world.query::<&Text>().iter(world).map(|text| text.as_str())).join("\n")
}

#[test]
fn the_plugin_and_the_plain_rules_agree() {
    let (sandbox, tuning) = (Sandbox::new(), sim::Tuning::load(&Assets::default()).unwrap());
    let text = mash::<Action>(500, 4);
    let intents = script::parse("script".as_ref(), &text).unwrap();
    sandbox.write("script.txt", text);
    for Mode { name, .. } in Blocks::INFO.modes {
        let setup = sim::Setup { strength: 4, ..default() };
        let mut game = sim::Game::new(3, sim::Mode::named(name).unwrap(), &tuning, &setup);
        while game.outcome(game.rules(&tuning)).is_none() && game.clock.played < 500 {
            game.step(game.rules(&tuning), intents.get(game.clock.played), &[], &mut |_| {});
        }
        let flags = "--seed 3 --strength 4 --headless --ticks 500 --inputs script.txt";
        let summary = sandbox.run(&format!("-g blocks --mode {name} {flags}"), 0).json();
        assert_eq!(summary["ticks"], game.clock.played, "{name}");
        assert_eq!(summary["state_hash"], format!("{:016x}", state_hash(&game)), "{name}");
    }
}

#[test]
fn a_replay_ends_alike_at_any_speed() {
    let mut cabinet = Cabinet::new();
    let flags = "--mode versus --bot --set bot.nodes=2 --ticks 120 --record run.replay";
    let live = cabinet.sandbox.run(&format!("-g blocks --headless {flags}"), 0).json();
    let replay = cabinet.sandbox.path("run.replay");
    for frame_rate in [5.0, 90.0] {
        Blocks.play(cabinet.set_frame_rate(frame_rate).world(), Some(&replay)).unwrap();
        while cabinet.frames(1).run().is_live() {}
        assert_eq!(cabinet.summary()["state_hash"], live["state_hash"], "at {frame_rate}");
    }
}

#[test]
fn a_board_and_a_queue_come_from_the_command_line() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "T.........\n###....###\n").write("script.txt", "0 hard_drop\n");
    let flags = "-g tetris --headless --ticks 1 --inputs script.txt";
    let summary = sandbox.run(&format!("{flags} --board board.txt --queue i"), 0).json();
    let expected = [json!("marathon"), json!(1), json!(1), json!(["T........."]), json!(138)];
    assert_eq!(
        ["mode", "lines", "pieces", "board", "score"].map(|it| summary[it].clone()),
        expected
    );

    let fumen = summary["fumen"].as_str().unwrap();
    let again = sandbox.run(&format!("-g blocks --headless --ticks 0 --board {fumen}"), 0).json();
    assert_eq!(again["board"], summary["board"]);

    sandbox.write("bad.txt", "....?.....").write("high.txt", "....#.....\n".repeat(21));
    assert!(sandbox.run(&format!("{flags} --board bad.txt"), 1).err.contains("bad.txt:1:5"));
    assert!(sandbox.run(&format!("{flags} --queue TIQ"), 2).err.contains("--queue:1:3"));
    assert_eq!(sandbox.run(&format!("{flags} --board high.txt"), 0).json()["over"], true);
}

#[test]
fn a_press_after_a_hard_drop_moves_the_next_piece() {
    let mut cabinet = Cabinet::new();
    cabinet.play("blocks", "practice").frames(2);
    let dropped = game(cabinet.tap(KeyCode::Space).frames(2)).player.field;
    cabinet.play("blocks", "practice").frames(2).key(KeyCode::Space, ButtonState::Pressed);
    cabinet.tap(KeyCode::ArrowLeft).frames(2);
    assert_eq!((game(&mut cabinet).player.field, column(&mut cabinet)), (dropped, 3));
}

#[test]
fn a_d_pad_diagonal_never_hard_drops() {
    let mut cabinet = Cabinet::new();
    let pad = cabinet.plug_in_pad();
    cabinet
        .play("blocks", "practice")
        .frames(2)
        .button(pad, GamepadButton::DPadLeft, 1.0)
        .frames(2);
    cabinet.tap_button(pad, GamepadButton::DPadUp).button(pad, GamepadButton::DPadLeft, 0.0);
    assert_eq!(cabinet.frames(2).summary()["pieces"], 0);
    assert_eq!(cabinet.tap_button(pad, GamepadButton::DPadUp).frames(1).summary()["pieces"], 1);
}

#[test]
fn keys_do_nothing_while_paused() {
    let mut cabinet = Cabinet::new();
    let before = game(cabinet.play("blocks", "practice").frames(2)).player;
    cabinet.tap(KeyCode::KeyP).tap(KeyCode::ArrowLeft).tap(KeyCode::KeyX).tap(KeyCode::KeyC);
    // Space chooses "Resume".
    cabinet.tap(KeyCode::Space).frames(5);
    assert_eq!((cabinet.dialog().is_none(), game(&mut cabinet).player), (true, before));
}

#[test]
fn a_direction_held_through_the_countdown_moves_at_once() {
    let mut cabinet = Cabinet::new();
    cabinet.start("blocks", "sprint", Request::default()).frames(5);
    assert!(texts(&mut cabinet).contains("Clear 40 lines"));
    cabinet.key(KeyCode::ArrowRight, ButtonState::Pressed);
    while game(cabinet.frames(1)).clock.played < 5 {}
    assert_eq!(column(&mut cabinet), 7);
    assert!(!texts(&mut cabinet).contains("Clear 40 lines"));
}

#[test]
fn a_painted_board_is_exported() {
    let mut cabinet = Cabinet::new();
    cabinet.play("blocks", "practice").frames(2);
    let paint = sim::Edit::Paint { x: 2, y: 0, cell: sim::Cell::Garbage };
    cabinet.world().resource_mut::<Edits<Blocks>>().send(paint);
    cabinet.frames(2).tap(KeyCode::KeyE);
    assert_eq!(exported(&cabinet), "..#.......\n");
    assert_eq!(cabinet.tap(KeyCode::KeyU).frames(1).summary()["board"], json!([]));
}

#[test]
fn a_painted_board_outlives_a_retry_and_is_asked_about_before_the_menu() {
    let mut cabinet = Cabinet::new();
    cabinet.play("blocks", "practice").frames(2);
    let paint = sim::Edit::Paint { x: 2, y: 0, cell: sim::Cell::Garbage };
    cabinet.world().resource_mut::<Edits<Blocks>>().send(paint);
    assert_eq!(cabinet.frames(2).tap(KeyCode::KeyR).summary()["board"], json!(["..#......."]));
    cabinet.tap(KeyCode::Escape).choose("Menu").choose("Leave anyway");
    assert_eq!(cabinet.play("blocks", "sprint").summary()["board"], json!([]));
}

#[test]
fn keys_alone_paint_erase_and_change_the_pieces_in_the_boxes() {
    use KeyCode::*;

    let mut cabinet = Cabinet::new();
    let before = game(cabinet.play("blocks", "practice").frames(2)).player;
    cabinet.tap(KeyB).key(Space, ButtonState::Pressed).frames(2);
    cabinet
        .tap(ArrowRight)
        .tap(ArrowRight)
        .tap(ArrowUp)
        .key(Space, ButtonState::Released)
        .frames(2);
    cabinet.tap(ArrowDown).tap(ArrowLeft).tap(Enter).frames(2);
    assert_eq!(cabinet.summary()["board"], json!(["..#.......", "#.#......."]));

    let after = game(cabinet.tap(ArrowLeft).tap(ArrowLeft).tap(Enter).tap(KeyB).frames(2)).player;
    assert_eq!(
        (after.queue.held, after.falling.piece()),
        (Some(sim::Kind::I), before.falling.piece())
    );
    assert_eq!(cabinet.tap(Space).frames(2).summary()["pieces"], 1);
}

#[test]
fn a_pad_alone_paints_and_a_dropped_board_does_not_lose_that() {
    let mut cabinet = Cabinet::new();
    let pad = cabinet.plug_in_pad();
    cabinet
        .play("blocks", "practice")
        .frames(2)
        .stick(pad, GamepadAxis::RightStickY, 1.0)
        .frames(2);
    cabinet.tap_button(pad, GamepadButton::DPadUp).tap_button(pad, GamepadButton::South).frames(2);

    let path_buf = cabinet.sandbox.write("other.txt", "##.#######").path("other.txt");
    let window = cabinet.window;
    cabinet.world().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    assert_eq!(cabinet.frames(3).summary()["board"], json!(["##.#######"]));
    assert_eq!(exported(&cabinet), "#.........\n..........\n");
}

#[test]
fn topping_out_in_practice_waits_for_an_undo() {
    let mut cabinet = Cabinet::new();
    cabinet.start("blocks", "practice", Request::default()).frames(2);
    while game(cabinet.tap(KeyCode::Space).frames(1)).player.falling.piece().is_some() {}
    assert!(cabinet.frames(2).run().is_live());
    assert!(game(cabinet.tap(KeyCode::KeyU).frames(1)).player.falling.piece().is_some());
}

#[test]
fn a_dropped_board_is_opened_and_a_bad_one_changes_nothing() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("good.txt", "##.#######").write("bad.txt", "##");
    cabinet.play("blocks", "practice").frames(2);
    for name in ["good.txt", "bad.txt"] {
        let (window, path_buf) = (cabinet.window, cabinet.sandbox.path(name));
        cabinet.world().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        assert_eq!(cabinet.frames(3).summary()["board"], json!(["##.#######"]));
    }
    assert!(texts(&mut cabinet).contains("bad.txt:1:3"));
}

#[test]
fn the_hint_lists_its_keys() {
    let mut cabinet = Cabinet::new();
    cabinet.play("blocks", "practice").frames(2).tap(KeyCode::KeyH).frames(8);
    assert!(texts(&mut cabinet).contains("\ndrop"));
    assert!(!texts(cabinet.tap(KeyCode::KeyH).frames(1)).contains("\ndrop"));
}

#[test]
fn a_clear_is_called_out_and_its_effects_are_swept_away() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("assets/blocks/tuning.toml", "bot.nodes = 1\ngoals.sprint_lines = 1");
    let request = Request { bot: true, immediate: true, seed: Some(1), ..default() };
    cabinet.set_frame_rate(4.0).frames(3).set_frame_rate(60.0).start("blocks", "sprint", request);
    while cabinet.frames(1).run().is_live() {}
    assert!(texts(cabinet.frames(1)).contains("SINGLE"));
    assert!(!texts(cabinet.set_frame_rate(10.0).frames(25)).contains("SINGLE"));
    assert_eq!(cabinet.dialog().unwrap().0, "Finished");
}
