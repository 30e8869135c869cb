//! Gravity, lock delay and topping out.

use pentacade::sim::blocks::{Action::*, Intent, Mode, Outcome, Setup};
use proptest::prelude::*;

use super::run::{Run, field, tuning};
use crate::tools::chance::seeded;

fn landed(queue: &str) -> Run {
    let mut run = Run::new(Mode::Marathon, "", queue);
    run.tap(&[SonicDrop]);
    run
}

#[test]
fn gravity_follows_its_curve_up_to_twenty_rows_a_tick() {
    let run = Run::new(Mode::Endless, "", "");
    let seconds = |level| f64::from(run.rules().ticks_per_row(level)) / 60.0;
    for (level, expected) in [(1, 1.0), (2, 0.793), (10, 0.064152), (15, 0.0070586)] {
        assert!((seconds(level) / expected - 1.0).abs() < 1e-4, "level {level}");
    }
    assert_eq!(seconds(20), seconds(35));
    let mut fast = Run::tuned(Mode::Endless, "", "T", "gravity.most_rows=12");
    fast.game.player.tally.level = 20;
    assert_eq!(fast.wait(1).piece().y, 7);
}

#[test]
fn a_piece_rests_for_half_a_second() {
    let mut run = landed("T");
    assert_eq!(run.wait(29).tally().pieces, 0);
    assert_eq!(run.wait(1).tally().pieces, 1);
}

#[test]
fn fifteen_moves_restart_the_delay_and_the_sixteenth_does_not() {
    let mut run = landed("O");
    for count in 0..15 {
        run.wait(25).tap(&[[Left, Right][count % 2]]);
    }
    assert_eq!(run.wait(25).tap(&[Left]).wait(3).tally().pieces, 0);
    assert_eq!(run.wait(1).tally().pieces, 1);
}

#[test]
fn a_new_lowest_row_renews_the_restarts() {
    let mut run = Run::new(Mode::Marathon, "....######", "O");
    run.tap(&[SonicDrop]).tap(&[Right, Left].repeat(8)).tap(&[Left, Left, SonicDrop]);
    for count in 0..15 {
        run.wait(25).tap(&[[Left, Right][count % 2]]);
    }
    assert_eq!(run.tally().pieces, 0);
}

#[test]
fn a_hard_drop_just_after_a_lock_by_timer_is_ignored() {
    assert_eq!(landed("TT").wait(30 + 5).tap(&[HardDrop]).tally().pieces, 1);
    assert_eq!(landed("TT").wait(30 + 6).tap(&[HardDrop]).tally().pieces, 2);
    assert_eq!(landed("TT").tap(&[HardDrop, HardDrop]).tally().pieces, 2);
}

#[test]
fn a_move_off_a_ledge_in_the_last_tick_does_not_lock_in_mid_air() {
    let mut run = Run::tuned(Mode::Marathon, ".....#####", "O", "lock.restarts=0");
    assert_eq!(run.tap(&[SonicDrop]).wait(29).tap(&[Left]).tally().pieces, 0);
    assert_eq!(run.wait(70).rows(), "...OO..... ...OO#####");
}

#[test]
fn delays_can_be_tuned_in() {
    let changes = "lock.entry_delay=0.1 lock.clear_delay=0.2";
    let mut run = Run::tuned(Mode::Marathon, "###....###", "IO", changes);
    assert_eq!(run.tap(&[HardDrop]).wait(17).game.player.falling.piece(), None);
    assert_eq!(run.wait(1).piece().y, 19);
}

#[test]
fn the_game_is_lost_by_overlap_or_by_locking_wholly_out_of_sight() {
    let lost = Some(Outcome::ToppedOut);
    assert_eq!(Run::new(Mode::Marathon, &"....#..... ".repeat(21), "T").outcome(), lost);
    // The cell in column 4 keeps the piece from dropping as it appears.
    for (top_row, outcome) in [("....#.....", None), ("##..#.....", lost)] {
        let mut run =
            Run::new(Mode::Marathon, &format!("{top_row} {}", "##........ ".repeat(19)), "OO");
        assert_eq!(run.tap(&[Left, Left, Left, Left, HardDrop]).outcome(), outcome);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_wiggle_stalls_for_ever_or_locks_in_mid_air(
        seed: u64,
        wiggle in prop::collection::vec(0..5_usize, 1..7),
    ) {
        let setup = Setup { field: field("#..#...#.. ##.##.###."), ..Setup::default() };
        let mut run = Run::start(seed, Mode::Marathon, &setup, tuning(""));
        run.tap(&[SonicDrop]);
        for &index in wiggle.iter().cycle().take(600) {
            let button = [Left, Right, Clockwise, Anticlockwise, HalfTurn][index];
            run.step(Intent::default().with_pressed(button, true));
        }
        let piece = run.locks().first().expect("no lock in ten seconds").piece;
        prop_assert_eq!(setup.field.board().dropped(piece), piece);
    }
}
