//! The editor's operations, and the running level that follows them.

use std::fs;

use bevy_math::{IVec2, Vec2};
use pentacade::{
    data::Assets,
    sim::{
        PlayRng,
        raycaster::{
            Cell, Compass, Grid, Map, cell_at, cells_in,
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
    draft.move_edge(Compass::East, 1);
    draft.move_edge(Compass::South, -1);
    assert_eq!(rows(&draft), "GG11/G101");
    draft.move_edge(Compass::North, 1);
    draft.move_edge(Compass::West, -1);
    assert_eq!(rows(&draft), "111/G11/101");
    (0..4).for_each(|_| drop(draft.undo()));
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
            0 => draft.move_edge(Compass::ALL[from.x as usize % 4], to.x % 7 - 3),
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
fn the_player_stays_in_the_same_cell_when_any_edge_moves() {
    // The second is so large that the level hears of each change late.
    for side in [5, 600] {
        let mut rows = vec!["1".repeat(side); side];
        rows[2].replace_range(1..4, "0N0");
        let original = map(&rows.join("/"));
        let mut draft = Draft::new(original.clone());
        let mut state = State::new(&Setup::of([original]), 0, &tuning());
        let mut follow = |draft: &mut Draft, mut edits: Vec<_>| {
            draft.map().unwrap();
            edits.extend(draft.catch_up());
            edits.iter().for_each(|edit| state.edit(edit));
            let start = draft.grid().find(|cell| cell.start().is_some()).next().unwrap().0;
            assert_eq!(cell_at(state.player.pose.position), start);
        };
        for (edge, by) in [(Compass::West, 2), (Compass::North, -1), (Compass::East, 1)] {
            let edits = draft.move_edge(edge, by);
            follow(&mut draft, edits);
        }
        while draft.can_undo() {
            let edits = draft.undo();
            follow(&mut draft, edits);
        }
    }
}

#[test]
fn a_fill_is_the_same_as_painting_its_cells_one_by_one() {
    let mut rng = PlayRng::seed_from_u64(2);
    for _ in 0..60 {
        let mut letter = || b"00000001G"[rng.random_range(0..9)] as char;
        let rows = Vec::from_iter((0..20).map(|_| String::from_iter((0..37).map(|_| letter()))));
        let (mut filled, from) = (Draft::new(map(&rows.join("/"))), IVec2::new(18, 9));
        let (mut painted, before) = (filled.clone(), filled.grid().clone());
        let player = Body { position: Vec2::new(rng.random_range(3.0..9.0), 4.1), radius: 0.4 };
        let kind = [Cell::Wall, Cell::Floor, Cell::Gem][rng.random_range(0..3)];
        let joined = before.flood([from], |at| before.get(at) == before.get(from));
        for at in cells_in(before.area()).filter(|&at| joined[before.index(at).unwrap()]) {
            painted.paint([at], kind, player);
        }
        filled.fill(from, kind, player);
        assert_eq!(filled.grid(), painted.grid());
        assert_eq!(filled.grid(), &Grid::from_fn(before.size(), |at| painted.grid().get(at)));
        filled.undo();
        assert_eq!(filled.grid(), &before);
    }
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

/// A draft of a file with these bytes.
fn draft_of(sandbox: &Sandbox, bytes: &[u8]) -> Draft {
    fs::write(sandbox.path("m.cub"), bytes).unwrap();
    Draft::new(Map::read(&sandbox.path("m.cub")).unwrap())
}

fn saved(draft: &mut Draft) -> Vec<u8> {
    draft.save(&Assets::BUILT_IN).unwrap();
    fs::read(draft.saved().path()).unwrap()
}

#[test]
fn every_letter_survives_any_edits_and_saves_that_are_undone() {
    let files: [&[u8]; 3] = [
        b"F 1,2,3\r\n\r\n1111111\r\n10Z0c01\r\n1N\xe9o-K1\r\n10\xc3\xa9|0!1\r\n1111111",
        b"\xef\xbb\xbf11Q11\n1d0D1\n10N01\n11111\n",
        b"F 1,2,3\r1 1 1 1 1\r1 Z c o 1\r1 0 N Y 1\r1 1 1 1 1\r",
    ];
    let (sandbox, mut rng) = (Sandbox::new(), PlayRng::seed_from_u64(2));
    for bytes in files.repeat(12) {
        let mut draft = draft_of(&sandbox, bytes);
        for _ in 0..4 {
            let at = IVec2::new(rng.random_range(1..5), rng.random_range(0..4));
            match rng.random_range(0..3) {
                0 => draft.move_edge(Compass::ALL[at.y as usize], 1),
                _ => draft.paint(line(at, at.with_x(1)), Cell::Wall, NOBODY),
            };
            saved(&mut draft);
        }
        while draft.can_undo() {
            draft.undo();
            assert!(!saved(&mut draft).contains(&b'?'));
        }
        assert_eq!(saved(&mut draft).trim_ascii_end(), bytes.trim_ascii_end());
    }
}

#[test]
fn letters_move_with_their_cells_and_another_programs_letters_win() {
    let sandbox = Sandbox::new();
    let mut draft = draft_of(&sandbox, b"111111\n1ZYco1\n10N001\n");
    draft.move_edge(Compass::West, 1);
    draft.move_edge(Compass::North, -1);
    assert_eq!(saved(&mut draft), b"11ZYco1\n110N001\n");

    draft.paint([IVec2::new(2, 0)], Cell::Wall, NOBODY);
    saved(&mut draft);
    draft.rebase(draft_of(&sandbox, b"C 1,2,3\n111Qco1\n110N001\n").saved().clone());
    draft.undo();
    assert_eq!(saved(&mut draft), b"C 1,2,3\n11ZQco1\n110N001\n");
}

#[test]
fn after_a_vast_change_the_level_gets_the_map_and_not_every_cell() {
    let vast = map(&vec!["0".repeat(600); 500].join("/"));
    let mut draft = Draft::new(vast.clone());
    let mut state = State::new(&Setup::of([vast]), 0, &tuning());
    assert_eq!(draft.fill(IVec2::ONE, Cell::Wall, NOBODY), []);
    assert_eq!(
        (draft.paint([IVec2::ONE], Cell::Floor, NOBODY), draft.catch_up()),
        (vec![], vec![])
    );
    draft.map().unwrap();
    let mut edits = draft.catch_up();
    edits.extend(draft.paint([IVec2::X], Cell::Floor, NOBODY));
    edits.iter().for_each(|edit| state.edit(edit));
    assert!(edits.len() == 2 && state.level.grid() == draft.grid());
}

#[test]
fn a_new_map_is_checked_as_the_file_that_it_will_be() {
    let findings = Draft::new(blank()).check(&Assets::BUILT_IN);
    assert_eq!(findings.iter().filter(|it| it.message.contains("only Pentacade")).count(), 4);
}
