//! The raycaster plugin: against its rules, and through keys, the mouse, a pad and files.

use std::{fs, thread, time::Duration};

use bevy::{
    input::{
        ButtonState,
        mouse::{MouseButtonInput, MouseMotion},
    },
    prelude::*,
    window::WindowCloseRequested,
};
use pentacade::{
    data::{Assets, Tuning as _, replay::state_hash, script},
    games::raycaster::Raycaster,
    shared::{prelude::*, run::Request, tick::fast_forward},
    sim::raycaster::{
        Action, Cell, Map, Tuning,
        rules::{self, Paths},
    },
};

use super::contract::{contract, mash};
use crate::{cabinet::Cabinet, program::Sandbox};

contract!(Raycaster);

/// It leaks at the east end of the player's row.
const LEAKY: &str =
    "F 1,2,3\r\nODD key\r\n\r\n1111111\r\n1000001\r\n1E00000\r\n1000001\r\n1111111\r\n";

/// Playing a file that was dropped on the window.
fn playing(map: &str) -> Cabinet {
    let mut cabinet = Cabinet::new();
    cabinet.play("raycaster", "campaign").frames(2).sandbox.write("m.cub", map);
    drop_file(&mut cabinet, "m.cub");
    cabinet
}

fn drop_file(cabinet: &mut Cabinet, name: &str) {
    let (window, path_buf) = (cabinet.window, cabinet.sandbox.path(name));
    cabinet.world().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    cabinet.frames(4);
}

fn state(cabinet: &mut Cabinet) -> rules::State {
    Raycaster::capture(cabinet.world())
}

fn cell(cabinet: &mut Cabinet, x: i32, y: i32) -> Cell {
    state(cabinet).level.grid().get(IVec2::new(x, y))
}

/// Where the middle of a cell of [`LEAKY`] is on the stage.
fn place_of(x: i32, y: i32) -> Vec2 {
    Vec2::new(229.0, 150.0) + 16.0 * IVec2::new(x - 3, y - 2).as_vec2()
}

/// With no renderer the camera cannot locate the mouse, so its place is put in by hand.
fn point(cabinet: &mut Cabinet, place: Vec2) {
    cabinet.world().resource_mut::<Pointer>().stage = Some(place);
    cabinet.world().run_schedule(Update);
}

fn drag(cabinet: &mut Cabinet, button: MouseButton, from: Vec2, to: Vec2) {
    let window = cabinet.window;
    point(cabinet, from);
    cabinet.world().write_message(MouseButtonInput { button, state: ButtonState::Pressed, window });
    cabinet.frames(2);
    point(cabinet, to);
    cabinet.world().write_message(MouseButtonInput {
        button,
        state: ButtonState::Released,
        window,
    });
    cabinet.frames(3);
}

fn click(cabinet: &mut Cabinet, place: Vec2) {
    drag(cabinet, MouseButton::Left, place, place);
}

const CANCEL: Vec2 = Vec2::new(183.0, 178.0);
const AGREE: Vec2 = Vec2::new(275.0, 178.0);
const WIDEN_WEST: Vec2 = Vec2::new(579.0, 235.0);

pub fn shows(cabinet: &mut Cabinet, words: &str) -> bool {
    let world = cabinet.world();
    world.query::<&Text>().iter(world).any(|text| text.contains(words))
}

/// Runs frames until something that takes real time has happened.
#[track_caller]
pub fn wait_for(cabinet: &mut Cabinet, has_happened: impl Fn(&mut Cabinet) -> bool) {
    let mut tries = 0..5000;
    while !has_happened(cabinet.frames(1)) {
        assert!(tries.next().is_some(), "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn the_plugin_and_the_rules_agree() {
    let arena = "PENTACADE 1\n1111111\n1M0T0G1\n10E0M01\n1H0KDM1\n1111111";
    // Standing its ground at first, so that there is a fight.
    let rest = mash::<Action>(900, 3).replace(" map", "");
    let script = format!("0 fire\n{}", &rest[rest.find("\n140 ").unwrap()..]);
    let sandbox = Sandbox::new();
    sandbox.write("m.cub", arena).write("script.txt", script);
    let flags = "-g raycaster --headless --seed 1 --ticks 900 --map m.cub --inputs script.txt";
    let summary = sandbox.run(flags, 0).json();

    let setup = rules::Setup::of([Map::read(&sandbox.path("m.cub")).unwrap()]);
    let (tuning, mut paths) = (Tuning::load(&Assets::BUILT_IN).unwrap(), Paths::default());
    let intents = script::read::<Action>(&sandbox.path("script.txt")).unwrap();
    let mut state = rules::State::new(&setup, 1, &tuning);
    for tick in 0..summary["ticks"].as_u64().unwrap() as u32 {
        state.step(intents.get(tick), (&setup, &mut paths), &tuning, drop);
    }
    assert!(state.player.kills > 0 && state.player.health < 100);
    assert_eq!(summary["state_hash"], format!("{:016x}", state_hash(&state)));
}

#[test]
fn an_exit_leads_to_the_next_level_and_the_last_one_wins() {
    let mut cabinet = Cabinet::new();
    for name in rules::CAMPAIGN {
        cabinet.sandbox.write(&format!("assets/{name}"), "PENTACADE 1\nEGX1M");
    }
    let script = Some(cabinet.sandbox.write("script.txt", "0 forward=1").path("script.txt"));
    cabinet.start("raycaster", "campaign", Request { script, ..default() });
    fast_forward(cabinet.world(), 600);
    let state = state(&mut cabinet);
    assert!(cabinet.run().over && state.stage.is_won);
    assert_eq!((state.player.gems, state.enemies.len()), (3, 1));
}

#[test]
fn keys_sticks_and_the_mouse_walk_and_turn() {
    let mut cabinet = playing(LEAKY);
    cabinet
        .key(KeyCode::KeyW, ButtonState::Pressed)
        .frames(10)
        .key(KeyCode::KeyW, ButtonState::Released);
    assert!(state(cabinet.frames(1)).player.pose.position.abs_diff_eq(Vec2::new(2.1, 2.5), 0.01));
    cabinet.world().write_message(MouseMotion { delta: Vec2::new(250.0, 9.0) });
    assert!((state(cabinet.frames(2)).player.pose.heading - 330.0).abs() < 0.01);
    let pad = cabinet.plug_in_pad();
    cabinet.stick(pad, GamepadAxis::RightStickX, 1.0).frames(9);
    assert!((state(&mut cabinet).player.pose.heading - 306.0).abs() < 3.0);
}

#[test]
fn a_leak_is_listed_mended_and_saved() {
    let mut cabinet = playing(LEAKY);
    cabinet.tap(KeyCode::Tab);
    wait_for(&mut cabinet, |it| shows(it, "fails with 6 faults"));
    click(&mut cabinet, place_of(6, 2));
    wait_for(&mut cabinet, |it| shows(it, "fails with 5 faults"));
    assert!(cabinet.world().contains_resource::<Unsaved>() && !cabinet.run().counts);
    cabinet.tap(KeyCode::F5).frames(2);
    assert_eq!(
        fs::read_to_string(cabinet.sandbox.path("m.cub")).unwrap(),
        LEAKY.replace("E00000", "E00001")
    );
    assert!(!cabinet.world().contains_resource::<Unsaved>());
}

#[test]
fn drags_paint_and_erase_but_not_on_the_player_and_a_retry_keeps_them() {
    let mut cabinet = playing(LEAKY);
    cabinet.tap(KeyCode::Tab).frames(2);
    drag(&mut cabinet, MouseButton::Left, place_of(-3, 2), place_of(4, 2));
    drag(&mut cabinet, MouseButton::Right, place_of(3, 2), place_of(3, 0));
    let row = |cabinet: &mut Cabinet| [1, 2, 3, 4, 5].map(|x| cell(cabinet, x, 2).letter());
    assert_eq!(row(&mut cabinet), ['E', '1', '0', '1', '0']);
    assert_eq!(row(cabinet.tap(KeyCode::KeyR).frames(3)), ['E', '1', '0', '1', '0']);
    assert_eq!(row(cabinet.tap(KeyCode::KeyZ).frames(2)), ['E', '1', '1', '1', '0']);
}

#[test]
fn a_pad_alone_can_edit() {
    let mut cabinet = playing(LEAKY);
    let pad = cabinet.plug_in_pad();
    cabinet.tap_button(pad, GamepadButton::North).frames(2);
    cabinet.button(pad, GamepadButton::DPadRight, 1.0).frames(10).button(
        pad,
        GamepadButton::DPadRight,
        0.0,
    );
    cabinet.frames(1).tap_button(pad, GamepadButton::RightTrigger2).frames(2);
    assert_eq!(cell(&mut cabinet, 4, 2), Cell::Wall);
}

#[test]
fn it_asks_before_adding_a_cell_that_the_dialect_lacks() {
    let mut cabinet = playing(LEAKY);
    cabinet.tap(KeyCode::Tab).frames(2).tap(KeyCode::BracketLeft).frames(1);
    for answer in [CANCEL, AGREE] {
        click(&mut cabinet, place_of(4, 1));
        assert!(shows(&mut cabinet, "m.cub has no exit"));
        click(&mut cabinet, answer);
        assert_eq!(cell(&mut cabinet, 4, 1), Cell::Floor);
    }
    click(&mut cabinet, place_of(4, 1));
    assert_eq!(cell(&mut cabinet, 4, 1), Cell::Exit);
}

#[test]
fn a_saved_map_reloads_and_unsaved_edits_are_not_dropped_unasked() {
    let mut cabinet = playing(LEAKY);
    cabinet.sandbox.write("m.cub", LEAKY.replace("E0", "E1") + "\r\n");
    wait_for(&mut cabinet, |it| cell(it, 2, 2) == Cell::Wall);
    cabinet.sandbox.write("m.cub", "F 1,2,3");
    wait_for(&mut cabinet, |it| shows(it, "there is no grid"));

    cabinet.tap(KeyCode::Tab).frames(2);
    click(&mut cabinet, place_of(4, 1));
    cabinet.tap(KeyCode::Tab).frames(2).sandbox.write("m.cub", LEAKY).write("other.cub", "1N");
    wait_for(&mut cabinet, |it| shows(it, "has changed on the disk"));
    click(&mut cabinet, CANCEL);
    drop_file(&mut cabinet, "other.cub");
    assert_eq!(cell(&mut cabinet, 4, 1), Cell::Wall);
    click(&mut cabinet, AGREE);
    assert_eq!(state(cabinet.frames(2)).level.grid().size(), IVec2::new(2, 1));
}

#[test]
fn the_loop_does_not_bring_an_older_version_of_the_file_back() {
    let mut cabinet = playing(LEAKY);
    cabinet.frames(60).sandbox.write("m.cub", LEAKY.replace("1E00000", "1E00001"));
    wait_for(&mut cabinet, |cabinet| cell(cabinet, 6, 2) == Cell::Wall);
    cabinet.tap(KeyCode::F2).frames(2);
    assert_eq!(cell(&mut cabinet, 6, 2), Cell::Floor);
    cabinet.tap(KeyCode::KeyW).frames(2).tap(KeyCode::KeyR).frames(2);
    assert_eq!(cell(&mut cabinet, 6, 2), Cell::Wall);
}

#[test]
fn a_file_dropped_on_one_screen_is_not_opened_on_the_next() {
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("m.cub", LEAKY);
    cabinet.play("flappy", "line").frames(2).tap(KeyCode::Escape);
    drop_file(&mut cabinet, "m.cub");
    cabinet.play("raycaster", "campaign").frames(6);
    assert_ne!(state(&mut cabinet).stage.map.name(), "m.cub");
}

#[test]
fn keys_mended_elsewhere_and_cells_painted_here_are_both_saved() {
    let mut cabinet = playing(LEAKY);
    cabinet.tap(KeyCode::Tab).frames(2);
    click(&mut cabinet, place_of(6, 2));
    cabinet.sandbox.write("m.cub", format!("C 4,5,6\r\n{LEAKY}"));
    wait_for(&mut cabinet, |it| shows(it, "fails with 4 faults"));
    cabinet.tap(KeyCode::F5).frames(2);
    let saved = fs::read_to_string(cabinet.sandbox.path("m.cub")).unwrap();
    assert_eq!(saved, format!("C 4,5,6\r\n{LEAKY}").replace("E00000", "E00001"));
}

#[test]
fn a_texture_is_watched_even_before_it_exists() {
    let mut cabinet = playing(&format!("EA w.xpm\n{LEAKY}"));
    wait_for(cabinet.tap(KeyCode::Tab), |it| shows(it, "no texture `w.xpm`"));
    cabinet.sandbox.write("w.xpm", r#""1 1 1 1" "a c green" "a""#);
    wait_for(&mut cabinet, |it| !shows(it, "w.xpm"));
    cabinet.sandbox.write("w.xpm", r#""1 1 1 1" "a c gren" "a""#);
    wait_for(&mut cabinet, |it| shows(it, "did you mean `green`?"));
}

#[test]
fn a_map_with_no_start_opens_in_the_editor_but_not_headless() {
    let mut cabinet = playing("not a map");
    wait_for(&mut cabinet, |it| shows(it, "fails with"));
    assert!(
        cabinet
            .sandbox
            .run("-g raycaster --headless --map m.cub", 1)
            .err
            .contains("m.cub:1:1: there is no grid")
    );
}

#[test]
fn a_question_takes_the_keys_of_a_menu_and_stands_aside_for_the_shell() {
    let mut cabinet = playing(LEAKY);
    let (pad, window) = (cabinet.plug_in_pad(), cabinet.window);
    cabinet.tap(KeyCode::Tab).frames(2);
    click(&mut cabinet, place_of(6, 2));
    click(cabinet.tap(KeyCode::BracketLeft).frames(1), place_of(4, 1));
    assert!(shows(&mut cabinet, "has no exit"));
    assert!(!shows(cabinet.tap(KeyCode::Escape).frames(2), "has no exit"));
    assert_eq!(cabinet.dialog(), None);

    click(&mut cabinet, place_of(4, 1));
    cabinet.world().write_message(WindowCloseRequested { window });
    let is_in_view = |cabinet: &mut Cabinet| {
        let world = cabinet.frames(2).world();
        let mut texts = world.query::<(&Text, &InheritedVisibility)>();
        texts.iter(world).any(|(text, is_shown)| is_shown.get() && text.contains("has no exit"))
    };
    assert!(!is_in_view(&mut cabinet) && cabinet.dialog().is_some());
    assert!(is_in_view(cabinet.tap(KeyCode::Escape)));

    cabinet.tap_button(pad, GamepadButton::DPadRight).tap_button(pad, GamepadButton::South);
    click(&mut cabinet, place_of(4, 1));
    assert_eq!(cell(&mut cabinet, 4, 1), Cell::Exit);
}

#[test]
fn the_player_goes_back_with_the_cells_when_a_moved_edge_is_dropped() {
    let mut cabinet = playing(LEAKY);
    let place = |cabinet: &mut Cabinet| state(cabinet).player.pose.position;
    click(cabinet.tap(KeyCode::Tab).frames(2), WIDEN_WEST);
    assert_eq!(place(&mut cabinet), Vec2::new(2.5, 2.5));
    cabinet.sandbox.write("m.cub", LEAKY.replace("E0", "E1"));
    wait_for(&mut cabinet, |it| shows(it, "has changed on the disk"));
    click(&mut cabinet, AGREE);
    assert_eq!(place(&mut cabinet), Vec2::new(1.5, 2.5));
}

#[test]
fn a_retry_just_after_an_edge_of_a_vast_map_moved_starts_on_the_start() {
    let mut cabinet = playing(&format!("111\n1N0\n{}", ("1".repeat(600) + "\n").repeat(500)));
    click(cabinet.tap(KeyCode::Tab).frames(2), WIDEN_WEST);
    cabinet.tap(KeyCode::KeyR).frames(10);
    assert_eq!(cell(&mut cabinet, 2, 1), Cell::StartNorth);
    assert_eq!(state(&mut cabinet).player.pose.position, Vec2::new(2.5, 1.5));
}

#[test]
fn a_button_adds_a_column_in_the_west() {
    let mut cabinet = playing(LEAKY);
    click(cabinet.tap(KeyCode::Tab).frames(2), WIDEN_WEST);
    assert!(shows(&mut cabinet, "Add a column in the west"));
    cabinet.tap(KeyCode::F5).frames(2);
    let saved = fs::read_to_string(cabinet.sandbox.path("m.cub")).unwrap();
    assert_eq!((saved, cell(&mut cabinet, 2, 2)), (LEAKY.replace("\n1", "\n11"), Cell::StartEast));
}

#[test]
fn a_vast_map_is_filled_and_saved_and_the_level_follows() {
    let rows = |cell: &str| format!("1{}1\n", cell.repeat(600)).repeat(500);
    let mut cabinet = playing(&format!("1N1\n111\n{}", rows("0")));
    click(cabinet.tap(KeyCode::Tab).frames(2).tap(KeyCode::KeyF).frames(1), place_of(3, 2));
    cabinet.tap(KeyCode::F5);
    wait_for(&mut cabinet, |it| cell(it, 600, 501) == Cell::Wall && shows(it, "Saved"));
    let saved = fs::read_to_string(cabinet.sandbox.path("m.cub")).unwrap();
    assert!(saved == format!("1N1\n111\n{}", rows("1")));
}
