//! The move generator against a plain search and against the real game, and `perft`.

use std::collections::{BTreeMap, HashSet};

use pentacade::sim::blocks::{
    Arrival, Board, Cell, Field, Kind, Mode, Piece, RotationSystem, Setup, Spin, Turn,
    movegen::{Generator, Moves, Routes},
};
use proptest::prelude::*;

use super::run::{Run, tuning};
use crate::program::Sandbox;
use crate::tools::chance::seeded;

/// The best spin for each set of four cells, by trying every move from every place.
fn plain_search(board: &Board, kind: Kind, moves: Moves) -> BTreeMap<[(i8, i8); 4], Spin> {
    let appearing = Piece::appearing(kind);
    let (start, turns): (_, &[_]) = match moves {
        Moves::Player => {
            (board.admit(appearing), &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half])
        }
        Moves::Perft => (Some(appearing.moved(0, -1)), &[Turn::Clockwise, Turn::Anticlockwise]),
    };
    let mut open = Vec::from_iter(start.map(|piece| (piece, Arrival::Slid)));
    let (mut seen, mut found) = (HashSet::new(), BTreeMap::new());
    while let Some((piece, arrival)) = open.pop() {
        if !board.fits(piece) {
            continue;
        }
        if !board.fits(piece.moved(0, -1)) {
            let best = found.entry(sorted_cells(piece)).or_insert(Spin::None);
            if moves == Moves::Player {
                *best = Spin::of(board, piece, arrival).max(*best);
            }
        }
        if seen.insert(piece) {
            open.extend(
                [(-1, 0), (1, 0), (0, -1)].map(|(x, y)| (piece.moved(x, y), Arrival::Slid)),
            );
            open.extend(
                turns.iter().filter_map(|&it| RotationSystem::Super.turn(board, piece, it)),
            );
        }
    }
    found
}

fn sorted_cells(piece: Piece) -> [(i8, i8); 4] {
    let mut cells = piece.cells();
    cells.sort();
    cells
}

/// Caves of several densities, mostly low, but some up to the ceiling.
fn fields() -> impl Strategy<Value = Field> {
    let height = prop_oneof![3 => 0..=15_usize, 2 => 14..=22_usize, 1 => 23..=40_usize];
    (height, 0.1..0.55).prop_flat_map(|(height, density)| {
        let cell = prop::bool::weighted(density)
            .prop_map(|it| if it { Cell::Garbage } else { Cell::Empty });
        prop::collection::vec(prop::array::uniform10(cell), height).prop_map(Field::from)
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_plain_search_finds_the_same_placements(
        fields in prop::collection::vec(fields(), 1..24),
        only_low: bool,
    ) {
        // One high board changes how its whole batch is searched.
        let boards = fields.iter().map(|field| *field.board());
        let boards = Vec::from_iter(boards.filter(|board| !only_low || board.height() <= 15));
        let mut generator = Generator::default();
        for (kind, moves) in Kind::ALL.into_iter().flat_map(|it| [(it, Moves::Player), (it, Moves::Perft)]) {
            let mut found = vec![BTreeMap::new(); boards.len()];
            generator.visit(&boards, kind, moves, |index, it| {
                assert_eq!(found[index].insert(sorted_cells(it.piece), it.spin), None);
            });
            let expected = Vec::from_iter(boards.iter().map(|it| plain_search(it, kind, moves)));
            prop_assert_eq!(&found, &expected, "{:?} {:?}", kind, moves);
            let total: usize = expected.iter().map(BTreeMap::len).sum();
            prop_assert_eq!(generator.count(&boards, kind, moves), total as u64);
        }
    }

    #[test]
    fn the_keys_of_every_placement_reach_it_in_the_real_game(field in fields()) {
        let (board, tuning) = (*field.board(), tuning(""));
        for kind in Kind::ALL {
            let setup = Setup { field: field.clone(), queue: vec![kind], ..Setup::default() };
            let start = Run::start(1, Mode::Practice, &setup, tuning.clone());
            let routes = start.game.player.falling.piece().map(|it| Routes::by_taps(&board, it));
            for placement in Generator::default().placements(&board, kind) {
                let mut run = start.clone();
                for key in routes.as_ref().unwrap().to(placement).unwrap().keys() {
                    run.step(key.tap());
                }
                let lock = run.locks()[0];
                prop_assert_eq!((lock.piece.canonical(), lock.clear.spin), (placement.piece, placement.spin));
            }
        }
    }
}

fn plain_perft(board: &Board, queue: &[Kind]) -> u64 {
    let Some((&kind, rest)) = queue.split_first() else { return 1 };
    let below = |cells: [(i8, i8); 4]| {
        let mut rows = board.rows().to_vec();
        rows.resize(40, 0);
        cells.iter().for_each(|&(x, y)| rows[y as usize] |= 1 << x);
        plain_perft(&Board::from_rows(rows.into_iter().filter(|&row| row != 0x3ff)), rest)
    };
    plain_search(board, kind, Moves::Perft).into_keys().map(below).sum()
}

#[test]
fn perft_prints_the_count_of_a_plain_search_on_any_threads() {
    let sandbox = Sandbox::new();
    // Nine columns for an O. Seven flat and ten upright for an I.
    assert_eq!(sandbox.run("perft O", 0).out, "9\n");
    assert_eq!(sandbox.run("perft i", 0).out, "17\n");
    let expected = plain_perft(&Board::EMPTY, &Setup::read_queue("IOIT").unwrap());
    for threads in [1, 3] {
        assert_eq!(
            sandbox.run(&format!("perft IOIT --threads {threads}"), 0).out,
            format!("{expected}\n")
        );
    }
}

#[test]
fn perft_refuses_a_bad_queue() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("perft IOX", 2).err.contains("QUEUE:1:3: `X` is no piece"));
    assert!(sandbox.run("perft IOLJSZTIOLJSZ", 2).err.contains("at most 12"));
    assert!(sandbox.run("perft ,", 2).err.contains("empty"));
    sandbox.run("perft I --threads 0", 2);
}
