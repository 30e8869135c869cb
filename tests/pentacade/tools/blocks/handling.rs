//! Auto-shift, drops, hold, and the order of things within a tick.

use pentacade::sim::blocks::{Action::*, Kind, Mode, Rotation, Setup};

use super::run::{Run, tuning};

fn practice(queue: &str, changes: &str) -> Run {
    Run::tuned(Mode::Practice, "", queue, changes)
}

#[test]
fn a_held_direction_steps_once_waits_ten_ticks_and_repeats_every_two() {
    let mut run = practice("T", "");
    let columns: Vec<i8> = (0..16).map(|_| run.hold(&[Right], 1).piece().x).collect();
    assert_eq!(columns, [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 7, 7, 8, 8]);
}

#[test]
fn a_repeat_of_zero_goes_straight_to_the_wall() {
    let mut run = practice("T", "handling.auto_shift_repeat=0");
    assert_eq!(run.hold(&[Right], 10).piece().x, 5);
    assert_eq!(run.hold(&[Right], 1).piece().x, 8);
}

#[test]
fn the_newest_direction_wins_and_the_older_resumes() {
    let mut run = practice("T", "");
    assert_eq!(run.hold(&[Right], 20).piece().x, 8);
    assert_eq!(run.hold(&[Right, Left], 10).piece().x, 7);
    assert_eq!(run.hold(&[Right, Left], 3).piece().x, 5);
    assert_eq!(run.hold(&[Right], 3).piece().x, 7);
}

#[test]
fn auto_shift_charges_in_the_countdown_and_carries_over() {
    let setup = Setup { queue: vec![Kind::O; 2], countdown: true, ..Setup::default() };
    let mut run = Run::start(1, Mode::Sprint, &setup, tuning("handling.auto_shift_repeat=0"));
    assert_eq!(run.hold(&[Left], 89).game.player.falling.piece(), None);
    assert_eq!(run.hold(&[Left], 1).piece().x, 4);
    assert_eq!(run.game.clock.played, 0);
    assert_eq!(run.hold(&[Left], 1).piece().x, 0);
    assert_eq!(run.hold(&[Left, HardDrop], 2).piece().x, 0);
    assert!(
        Run::start(1, Mode::Practice, &setup, tuning("")).game.player.falling.piece().is_some()
    );
}

#[test]
fn soft_drop_is_six_times_gravity_or_instant_and_scores_a_point_a_row() {
    let mut run = Run::new(Mode::Marathon, "", "T");
    assert_eq!(run.hold(&[SoftDrop], 60).piece().y, 13);
    assert_eq!(run.tally().score, 6);
    let mut instant = practice("T", "handling.soft_drop_factor=40");
    assert_eq!(instant.tap(&[SoftDrop]).piece().y, 0);
    assert_eq!((instant.tally().score, instant.tally().pieces), (19, 0));
}

#[test]
fn sonic_drop_scores_one_a_row_and_hard_drop_two() {
    assert_eq!(practice("T", "").tap(&[SonicDrop]).wait(600).tally().pieces, 0);
    assert_eq!(practice("T", "").tap(&[SonicDrop, HardDrop]).tally().score, 19);
    assert_eq!(practice("T", "").tap(&[HardDrop]).tally().score, 38);
}

#[test]
fn one_tick_holds_then_turns_then_shifts_then_drops() {
    let mut run = practice("OTI", "");
    run.hold(&[HardDrop, Left, Clockwise, Hold], 1);
    assert_eq!(run.rows(), "...T...... ...TT..... ...T......");
    assert_eq!(run.game.player.queue.held, Some(Kind::O));
}

#[test]
fn each_piece_can_be_held_once() {
    let mut run = practice("TIOL", "");
    assert_eq!(run.tap(&[Clockwise, Left, Hold, Hold]).piece().kind, Kind::I);
    let back = run.tap(&[HardDrop, Hold]).piece();
    assert_eq!((back.kind, back.rotation, back.x), (Kind::T, Rotation::North, 4));
}

#[test]
fn hold_and_turn_buttons_that_are_down_act_once_on_a_new_piece() {
    let play = |changes| {
        let mut run = practice("OITL", changes);
        run.hold(&[Hold, Clockwise], 3).hold(&[Hold, Clockwise, HardDrop], 5);
        (run.game.player.queue.held, run.piece().rotation)
    };
    assert_eq!(play(""), (Some(Kind::T), Rotation::East));
    assert_eq!(play("handling.act_at_spawn=false"), (Some(Kind::O), Rotation::North));
}

#[test]
fn a_hold_button_that_is_still_down_never_loses_the_game() {
    let mut run = Run::new(Mode::Practice, &"......#... ".repeat(20), "IOT");
    run.hold(&[Hold], 1).game.player.field.paint(6, 20, Kind::I.into());
    run.hold(&[Hold, HardDrop], 3);
    assert_eq!((run.outcome(), run.piece().kind), (None, Kind::T));
}

#[test]
fn every_seven_pieces_are_a_bag() {
    let mut run = practice("", "");
    for _ in 0..20 {
        let mut bag = [Kind::I; 7].map(|_| {
            run.game.player.field = Default::default();
            let kind = run.piece().kind;
            run.tap(&[HardDrop]);
            kind
        });
        bag.sort();
        assert_eq!(bag, Kind::ALL);
    }
    assert_eq!(run.game.player.queue.previews(run.rules()).len(), 5);
}

#[test]
fn finesse_counts_presses_beyond_the_fewest() {
    let faults = |run: &mut Run| run.tap(&[HardDrop]).tally().finesse_faults;
    assert_eq!(faults(practice("T", "").hold(&[Left], 20)), 0);
    assert_eq!(faults(practice("T", "").tap(&[Left, Left])), 0);
    assert_eq!(faults(practice("T", "").tap(&[Left, Left, Left])), 1);
    assert_eq!(faults(practice("T", "").tap(&[Clockwise, Clockwise])), 0);
    assert_eq!(faults(practice("T", "").tap(&[Clockwise; 3])), 1);
    assert_eq!(faults(practice("O", "").tap(&[Clockwise])), 1);
    assert_eq!(faults(practice("S", "").tap(&[Anticlockwise, Right])), 1);
    let mut tuck = Run::new(Mode::Practice, "##........ .......... ..........", "O");
    assert_eq!(faults(tuck.tap(&[SonicDrop, Left, Left, Left, Left])), 0);
}
