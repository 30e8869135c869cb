//! Spins, points and attack.

use pentacade::sim::blocks::{Action, Action::*, Cell, Mode, Spin};

use super::run::Run;

const UPRIGHT_AT_THE_LEFT: &[Action] = &[Anticlockwise, Left, Left, Left, Left, HardDrop];
/// A floor that never clears, so that a clear above it is not a perfect one.
const FLOOR: &str = "#.#.#.#.#.";

/// The spin, lines, points and attack of each lock.
fn results(rows: &str, queue: &str, buttons: &[Action]) -> Vec<(Spin, u32, u64, u32)> {
    let locks = Run::new(Mode::Practice, rows, queue).tap(buttons).locks();
    locks.iter().map(|it| (it.clear.spin, it.clear.lines, it.points, it.attack)).collect()
}

fn well(rows: usize) -> String {
    ".######### ".repeat(rows)
}

#[test]
fn plain_clears() {
    for (lines, points, attack) in [(1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)] {
        let got = results(&(well(lines) + FLOOR), "I", UPRIGHT_AT_THE_LEFT);
        assert_eq!(got, [(Spin::None, lines as u32, points, attack)]);
    }
}

#[test]
fn a_spin_needs_a_turn_last_and_survives_a_hard_drop_of_no_rows() {
    let slot = "...#...... ###...#### ####.#####";
    let spin = results(slot, "T", &[Clockwise, SonicDrop, Clockwise, HardDrop]);
    assert_eq!(spin, [(Spin::Full, 2, 1200, 4)]);
    let dropped = results(slot, "T", &[Clockwise, HardDrop]);
    assert_eq!(dropped, [(Spin::None, 1, 100, 0)]);
    let no_lines = "...#...... .##...#### .###.#####";
    let empty = results(no_lines, "T", &[Clockwise, SonicDrop, Clockwise, HardDrop]);
    assert_eq!(empty, [(Spin::Full, 0, 400, 0)]);
}

#[test]
fn a_spin_with_an_open_corner_by_its_nose_is_mini() {
    let got = results(".#########", "T", &[Left, Left, Left, SonicDrop, Clockwise, HardDrop]);
    assert_eq!(got, [(Spin::Mini, 1, 200, 0)]);
}

#[test]
fn the_fifth_kick_makes_a_full_spin() {
    let buttons = [Left, Left, Left, SonicDrop, Right, Anticlockwise, HardDrop];
    let over = |bottom| format!("...####### ....###### ###.###### ##..###### {bottom}");
    assert_eq!(results(&over("###.######"), "T", &buttons), [(Spin::Full, 3, 1600, 6)]);
    assert_eq!(results(&over("##..######"), "T", &buttons), [(Spin::Full, 2, 1200, 4)]);
}

#[test]
fn back_to_back_outlasts_a_lock_without_lines_but_not_a_plain_clear() {
    let aside = [Right, Right, Right, HardDrop];
    let buttons = [UPRIGHT_AT_THE_LEFT, &aside, UPRIGHT_AT_THE_LEFT].concat();
    let got = results(&(well(8) + FLOOR), "IOI", &buttons);
    assert_eq!(got[2], (Spin::None, 4, 1200, 5));

    // After the first quad, a flat I fills the row that is then on top of the well.
    let mut run = Run::new(Mode::Practice, &(well(8) + FLOOR), "III");
    run.tap(UPRIGHT_AT_THE_LEFT);
    for x in [0, 1, 2, 7, 8, 9] {
        run.game.player.field.paint(x, 5, Cell::Garbage);
    }
    let locks = run.tap(&[HardDrop]).tap(UPRIGHT_AT_THE_LEFT).locks();
    let clears: Vec<_> = locks.iter().map(|it| (it.clear.lines, it.clear.back_to_back)).collect();
    assert_eq!(clears, [(4, false), (1, false), (4, false)]);
}

#[test]
fn combos_count_from_zero_and_points_grow_with_the_level() {
    let rows = "####..#### ".repeat(12) + FLOOR;
    let got = results(&rows, "OOOOOO", &[HardDrop; 6]);
    let points: Vec<_> = got.iter().map(|it| it.2).collect();
    assert_eq!(points, [300, 350, 400, 450, 500, 1100]);
    assert_eq!(got.iter().map(|it| it.3).collect::<Vec<_>>(), [1, 1, 2, 2, 3, 3]);
}

#[test]
fn perfect_clears() {
    assert_eq!(results("###....###", "I", &[HardDrop]), [(Spin::None, 1, 900, 10)]);
    assert_eq!(results(&well(4), "I", UPRIGHT_AT_THE_LEFT), [(Spin::None, 4, 2800, 10)]);
    let got = results(&well(8), "II", &UPRIGHT_AT_THE_LEFT.repeat(2));
    assert_eq!(got[1], (Spin::None, 4, 1200 + 3200 + 50, 10));
}
