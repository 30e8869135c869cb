//! Reading and writing `.cub` files.

use std::path::Path;

use bevy_math::IVec2;
use pentacade::sim::raycaster::{Cell, Grid, Map, cells_in, cub::Cub};
use proptest::{collection::vec, prelude::*, sample::select};

use super::{KEYS, parse};
use crate::tools::chance::seeded;

fn with_cells(source: &[u8], cells: &[(i32, i32, Cell)]) -> Vec<u8> {
    let cub = parse(source).cub;
    let mut grid = Grid::clone(cub.grid());
    cells.iter().for_each(|&(x, y, cell)| grid.set(IVec2::new(x, y), cell));
    cub.with_grid(&grid)
}

#[test]
fn an_edit_changes_its_own_letter_and_nothing_else() {
    let before =
        b"\xef\xbb\xbfNO caf\xe9.xpm \r\nX  y\r\n\r\n\t111  \r\n1Nc\xe90Z01\r\n\r\n111\r\nF 1";
    let after =
        b"\xef\xbb\xbfNO caf\xe9.xpm \r\nX  y\r\n\r\n\t111  \r\n1Nc\xe91Zc1\r\n\r\n111\r\nF 1";
    assert_eq!(with_cells(before, &[(4, 1, Cell::Wall), (6, 1, Cell::Door)]), after);
}

#[test]
fn the_oldest_form_keeps_its_spaces() {
    assert_eq!(
        with_cells(b"1 1 1\n1 N 0\n1", &[(2, 1, Cell::Wall), (2, 2, Cell::Wall)]),
        b"1 1 1\n1 N 1\n1   1"
    );
}

#[test]
fn cells_may_have_tabs_between_them() {
    let tabbed = "\t1\t1\t\r\n1\tN\t0\r\n1\t\t1";
    assert_eq!(parse(tabbed).cub.grid(), parse(" 11\n1N0\n1 1").cub.grid());
    let edited = with_cells(tabbed.as_bytes(), &[(2, 2, Cell::Floor)]);
    assert_eq!(parse(edited).cub.grid(), parse(" 11\n1N0\n1 0").cub.grid());
}

#[test]
fn a_padded_row_keeps_its_length() {
    assert_eq!(with_cells(b"1N0  \n11111", &[(3, 0, Cell::Wall)]), b"1N01 \n11111");
}

#[test]
fn a_cell_of_ours_brings_its_key() {
    assert_eq!(
        with_cells(b"F 1,2,3\n1N01\n", &[(2, 0, Cell::Gem)]),
        b"PENTACADE 1\nF 1,2,3\n1NG1\n"
    );
}

#[test]
fn version_1_of_our_dialect_still_reads() {
    let grid = parse("PENTACADE 1\n1 #%DL0ENWSMT234KHGX?").cub.grid().clone();
    assert!(grid.find(|_| true).map(|it| it.1).eq(Cell::all()));
}

#[test]
fn a_map_survives_a_replay_file() {
    let map = parse(format!("{KEYS}111\n1N1\n111"));
    let back: Map = postcard::from_bytes(&postcard::to_stdvec(&map).unwrap()).unwrap();
    assert_eq!((&back, back.cub.grid()), (&map, map.cub.grid()));
}

/// Bytes that are mostly pieces of maps.
fn file() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "NO ",
        "S ",
        "F ",
        "R ",
        "PENTACADE 1",
        "w.xpm",
        "1,2",
        "\n",
        "\n",
        "\r\n",
        "\t",
        " ",
        "0",
        "1",
        "1",
        "111",
        "N",
        "D",
        "G",
        "é",
        "#",
        "\u{feff}",
    ];
    let piece = select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec());
    vec(prop_oneof![12 => piece, 1 => vec(any::<u8>(), 1..3)], 0..50).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_bytes_are_refused_or_save_unchanged(bytes in file()) {
        let Ok(cub) = Cub::parse(Path::new("m.cub"), bytes.clone()) else {
            prop_assert!(bytes.contains(&0));
            return Ok(());
        };
        prop_assert!(cub.check(|_| Ok(())).iter().all(|it| it.place.0 >= 1 && it.place.1 >= 1));
        prop_assert_eq!(cub.with_grid(cub.grid()), bytes);
    }

    #[test]
    fn an_edited_grid_reads_back_as_it_was_drawn(
        source in select(vec!["", KEYS, "1111\n1N01\n1111", "1 1 1\r\n1 S 1\r\n\r\nF 1,1,1\r\n"]),
        (width, height) in (1..7, 1..7),
        cells in vec(select(Vec::from_iter(Cell::all().filter(|&it| it != Cell::Unknown))), 36),
    ) {
        let size = IVec2::new(width, height);
        let drawn = Grid::from_fn(size, |at| cells[(at.y * 6 + at.x) as usize]);
        let Ok(saved) = parse(source).cub.rewritten(Path::new("m.cub"), &drawn) else {
            // Only a row with no wall or floor in it can be taken for something else.
            let is_odd = |y| (0..width).all(|x| !matches!(drawn.get(IVec2::new(x, y)), Cell::Wall | Cell::Floor));
            prop_assert!((0..height).any(is_odd) || drawn.find(|it| it == Cell::Void).count() > 0);
            return Ok(());
        };
        let read = saved.grid().resized(size);
        prop_assert!(cells_in(drawn.area()).all(|at| read.get(at) == drawn.get(at)));
    }
}
