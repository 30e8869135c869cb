//! The classic rules.

use std::collections::HashSet;

use pentacade::sim::blocks::{Action::*, Kind, Mode, Outcome, Rotation, Setup};

use super::run::{Run, tuning};

#[test]
fn a_piece_falls_twice_a_second_and_locks_when_it_cannot() {
    let mut run = Run::new(Mode::Classic, "", "O");
    let start = run.piece().bottom();
    assert_eq!(run.wait(29).piece().bottom(), start);
    assert_eq!(run.wait(1).piece().bottom(), start - 1);
    assert_eq!(run.wait(30 * start as u32 - 1).piece().bottom(), 0);
    assert_eq!(run.tally().pieces, 0);
    assert_eq!(run.wait(1).tally().pieces, 1);
}

#[test]
fn held_buttons_repeat_every_three_ticks_but_a_turn_does_not() {
    let mut run = Run::new(Mode::Classic, "", "T");
    let start = run.piece();
    let end = run.hold(&[Left, SoftDrop, Clockwise], 7).piece();
    assert_eq!((end.x, end.y), (start.x - 3, start.y - 3));
    assert_eq!(end.rotation, Rotation::ALL[(start.rotation as usize + 1) % 4]);
}

#[test]
fn there_are_no_kicks_holds_or_half_turns() {
    let mut run = Run::new(Mode::Classic, "", "T");
    while run.piece().rotation != Rotation::East {
        run.tap(&[Clockwise]);
    }
    let at_wall = run.hold(&[Left], 15).piece();
    assert_eq!(at_wall.x, 0);
    assert_eq!(run.tap(&[Clockwise, Anticlockwise, HalfTurn, Hold]).piece(), at_wall);
}

#[test]
fn pieces_come_in_every_rotation_and_from_no_bag() {
    let tuning = tuning("classic.previews=5");
    let runs =
        (0..300).map(|seed| Run::start(seed, Mode::Classic, &Setup::default(), tuning.clone()));
    let runs: Vec<Run> = runs.collect();
    let seen: HashSet<_> =
        runs.iter().map(|run| (run.piece().kind, run.piece().rotation)).collect();
    assert_eq!(seen.len(), 28);
    let next = |run: &Run| -> Option<Kind> { run.game.player.queue.next(run.rules()) };
    let repeats = runs.iter().filter(|run| next(run) == Some(run.piece().kind)).count();
    assert!((25..65).contains(&repeats), "{repeats} of 300, where 1 in 7 is due");
}

#[test]
fn full_rows_vanish_and_those_above_come_down() {
    let mut run = Run::new(Mode::Classic, "T......... ####..#### ####..###.", "O");
    assert_eq!(run.tap(&[HardDrop]).rows(), "T......... ####OO###.");
    assert_eq!(run.tally().lines, 1);
}

#[test]
fn the_game_is_over_when_a_new_piece_cannot_fall_once() {
    let tower = |rows| "....#..... ".repeat(rows);
    assert_eq!(Run::new(Mode::Classic, &tower(19), "O").outcome(), None);
    assert_eq!(Run::new(Mode::Classic, &tower(20), "O").outcome(), Some(Outcome::ToppedOut));
    assert_eq!(Run::new(Mode::Marathon, &tower(20), "O").outcome(), None);
}
