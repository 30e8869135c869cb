//! The editor's operations, and the running level that follows them.

use std::fs;

use bevy_math::{IVec2, Vec2};
use pentacade::{
    data::Assets,
    sim::{
        PlayRng,
        raycaster::{
            Cell, Map, cell_at,
            editor::{Body, Draft, blank, checkerboard, line},
            rules::{Setup, State},
        },
    },
};
use rand::{RngExt, SeedableRng, seq::IteratorRandom};

use super::{KEYS, QUARTERS, map, tuning};
use crate::program::Sandbox;

const NOBODY: Body = Body { position: Vec2::splat(-9.0), radius: 0.25 };

fn rows(draft: &Draft) -> String {
    let rows = serde_json::to_value(draft.grid()).unwrap();
    serde_json::from_value::<Vec<String>>(rows).unwrap().join("/")
}

#[test]
fn a_drag_is_joined_up_and_skips_the_player_and_the_outside() {
    let mut draft = Draft::new(map("000000/000000/000000"));
    let player = Body { position: Vec2::new(2.9, 1.5), radius: 0.25 };
    draft.paint(line(IVec2::new(-5, -2), IVec2::new(10, 4)), Cell::Wall, player);
    assert_eq!(rows(&draft), "110000/000000/000011");
    assert!(draft.paint([IVec2::new(6, 0), IVec2::NEG_ONE], Cell::Wall, player).is_empty());
}

#[test]
fn a_stroke_is_one_step_and_a_start_moves() {
    let mut draft = Draft::new(map("N000"));
    draft.paint([IVec2::new(1, 0)], Cell::StartWest, NOBODY);
    draft.paint([IVec2::new(2, 0)], Cell::StartWest, NOBODY);
    assert_eq!(rows(&draft), "00W0");
    draft.undo();
    assert_eq!((rows(&draft), draft.is_changed()), ("N000".into(), false));
    draft.redo();
    assert_eq!((rows(&draft), draft.is_changed()), ("00W0".into(), true));
}

#[test]
fn fill_stops_at_corners_and_resizing_adds_walls() {
    let mut draft = Draft::new(map("001/010/100"));
    draft.fill(IVec2::ZERO, Cell::Gem, NOBODY);
    draft.resize(IVec2::new(4, 2));
    assert_eq!(rows(&draft), "GG11/G101");
    draft.undo();
    assert_eq!(rows(&draft), "GG1/G10/100");
}

#[test]
fn the_level_follows_any_edits_and_all_of_them_can_be_undone() {
    let (mut rng, original) = (PlayRng::seed_from_u64(1), blank());
    let mut draft = Draft::new(original.clone());
    let mut state = State::new(&Setup::of([original.clone()]), 0, &tuning());
    for _ in 0..600 {
        let mut place = || IVec2::new(rng.random_range(-2..24), rng.random_range(-2..20));
        let (from, to, kind) = (place(), place(), Cell::all().choose(&mut rng).unwrap());
        let player = Body { position: state.player.pose.position, radius: 0.25 };
        let edits = match rng.random_range(0..12) {
            0 => draft.resize(to),
            1 => draft.fill(from, kind, player),
            2..5 => draft.undo(),
            5 | 6 => draft.redo(),
            _ => draft.paint(line(from, to), kind, player),
        };
        edits.iter().for_each(|edit| state.edit(edit));
        assert_eq!(state.level.grid(), draft.grid());
        assert!(!state.level.is_solid(cell_at(state.player.pose.position)));
        assert!(state.enemies.iter().all(|enemy| draft.grid().get(enemy.home) == enemy.kind));
    }
    while !draft.undo().is_empty() {}
    assert_eq!(draft.grid(), &**original.cub.grid());
}

#[test]
fn a_mended_map_passes_and_differs_by_one_letter() {
    let (sandbox, text) = (Sandbox::new(), format!("{KEYS}1111\n1N00\n1111").replace('\n', "\r\n"));
    let path = sandbox.write("w.xpm", QUARTERS).write("m.cub", &text).path("m.cub");
    let mut draft = Draft::new(Map::read(&path).unwrap());
    draft.save(&Assets::BUILT_IN).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    draft.paint([IVec2::new(3, 1)], Cell::Wall, NOBODY);
    draft.save(&Assets::BUILT_IN).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("N00", "N01"));
    assert!(!draft.is_changed());
    sandbox.run("check --strict m.cub", 0);
}

#[test]
fn a_grid_that_no_file_can_hold_is_not_saved() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("m.cub", "111\n111\n1N1").path("m.cub");
    let mut draft = Draft::new(Map::read(&path).unwrap());
    draft.paint(line(IVec2::new(0, 1), IVec2::new(2, 1)), Cell::Void, NOBODY);
    assert!(draft.save(&Assets::BUILT_IN).unwrap_err().message.contains("row 2"));
    assert_eq!(fs::read_to_string(path).unwrap(), "111\n111\n1N1");
}

#[test]
fn new_maps_are_plain_cub3d() {
    assert_eq!(blank().check(&Assets::BUILT_IN), []);
    let board = checkerboard();
    assert_eq!(board.cub.grid().size(), IVec2::new(20, 15));
    assert_eq!(board.cub.grid().find(Cell::is_wall).count(), 150);
    assert!(board.cub.dialect_has(Cell::StartEast) && !board.cub.dialect_has(Cell::Door));
}
