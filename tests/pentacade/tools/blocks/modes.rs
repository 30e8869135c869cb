//! The goals of the modes, garbage, and tuning at its extremes.

use pentacade::{
    data::{
        Tuning as _,
        tuning::{Kind, Layer},
    },
    sim::blocks::{
        Action::*,
        Event, Game, Intent, Mode, Outcome, Rules, Setup, Tuning,
        bot::{Bot, Skill},
    },
};
use proptest::prelude::*;

use super::run::{Run, tuning};
use crate::tools::chance::seeded;

const FINISHED: Option<Outcome> = Some(Outcome::Finished);

#[test]
fn marathon_and_sprint_end_at_their_lines_and_endless_goes_on() {
    for (mode, lines, outcome) in [
        (Mode::Marathon, 148, None),
        (Mode::Marathon, 149, FINISHED),
        (Mode::Sprint, 38, None),
        (Mode::Sprint, 39, FINISHED),
        (Mode::Endless, 999, None),
    ] {
        let mut run = Run::new(mode, "###....###", "I");
        run.game.player.tally.lines = lines;
        assert_eq!(run.tap(&[HardDrop]).outcome(), outcome, "{mode:?} after {lines}");
    }
}

#[test]
fn ultra_ends_after_two_minutes() {
    let mut run = Run::tuned(Mode::Ultra, "", "", "gravity.first_row_time=10");
    assert_eq!(run.wait(7199).outcome(), None);
    assert_eq!(run.wait(1).outcome(), FINISHED);
}

#[test]
fn dig_refills_until_eighteen_rows_are_cleared() {
    let mut run = Run::tuned(Mode::Dig, "", "", "bot.nodes=4");
    let rows = run.game.player.field.board().rows().to_vec();
    assert_eq!(rows.len(), 10);
    assert!(
        rows.iter().all(|row| row.count_ones() == 9) && rows.windows(2).all(|it| it[0] != it[1])
    );
    assert_eq!(run.autoplay(300).outcome(), FINISHED);
    assert_eq!(run.game.player.garbage.dug(), 18);
    assert!(!run.rows().contains('#'), "{}", run.rows());
}

/// A versus game against a rival that has just sent `rows`, and does nothing more for five seconds.
fn attacked(rows: u32, board: &str, queue: &str) -> Run {
    let changes = format!("versus.pause=[5] attack.perfect={rows}");
    let mut run = Run::tuned(Mode::Versus, board, queue, &changes);
    let mut rival = Run::tuned(Mode::Versus, "###....###", "I", &changes);
    let rules = Rules { mode: Mode::Versus, tuning: &rival.tuning };
    rival.game.player.step(Intent::default().with_pressed(HardDrop, true), rules, &mut |_| {});
    run.game.rival.as_mut().unwrap().player = rival.game.player;
    assert_eq!(run.wait(1).events, [Event::Threatened(rows)]);
    run
}

#[test]
fn garbage_waits_twenty_ticks_and_rises_eight_rows_at_a_time_with_one_hole() {
    assert_eq!(attacked(10, "", "I").wait(18).tap(&[HardDrop]).rows(), "...IIII...");
    let mut run = attacked(10, "", "II");
    run.wait(19).tap(&[HardDrop]);
    assert_eq!(run.game.player.garbage.incoming(), 2);
    let rows = run.tap(&[HardDrop]).game.player.field.board().rows().to_vec();
    assert_eq!(rows.len(), 12);
    assert!(rows[..10].iter().all(|&row| row == rows[0] && row.count_ones() == 9));
}

#[test]
fn a_clear_holds_garbage_back_and_its_attack_cancels_first() {
    let quad = [Anticlockwise, Left, Left, Left, Left, HardDrop];
    for (rows, left_waiting, sent) in [(6, 2, 0), (3, 0, 1)] {
        let mut run = attacked(rows, &(".######### ".repeat(4) + "#.#.#.#.#."), "I");
        assert_eq!(run.wait(30).tap(&quad).rows(), "#.#.#.#.#.");
        assert_eq!(run.game.player.garbage.incoming(), left_waiting);
        assert_eq!(run.game.rival.unwrap().player.garbage.incoming(), sent);
    }
}

#[test]
fn a_better_bot_wins_versus_and_an_idle_player_loses() {
    let mut run = Run::tuned(Mode::Versus, "", "", "bot.nodes=8");
    assert_eq!(run.autoplay(2000).outcome(), FINISHED);
    let mut idle = Run::new(Mode::Versus, "", "");
    while idle.outcome().is_none() {
        idle.wait(1);
    }
    assert_eq!(idle.outcome(), Some(Outcome::ToppedOut));
}

#[test]
fn a_saved_game_goes_on_as_the_unbroken_one() {
    for mode in Mode::ALL {
        let mut run = Run::tuned(mode, "", "", "bot.nodes=2");
        run.autoplay(12).wait(3);
        let mut restored = run.clone();
        restored.game =
            postcard::from_bytes::<Game>(&postcard::to_stdvec(&run.game).unwrap()).unwrap();
        assert_eq!(restored.autoplay(24).game, run.autoplay(24).game, "{mode:?}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_tuning_plays(
        seed: u64,
        mode in prop::sample::select(&Mode::ALL[..]),
        choices in prop::collection::vec(0..4_u8, Tuning::fields().len()),
    ) {
        let (fields, mut layer) = (Tuning::fields(), Layer::default());
        for (field, choice) in fields.iter().zip(choices).filter(|(_, choice)| *choice < 2) {
            // The most nodes are merely slow.
            let low = choice == 0 || field.key.ends_with("nodes");
            let end = if low { *field.range.start() } else { *field.range.end() };
            let value = match field.kind {
                Kind::Switch => low.into(),
                Kind::List => vec![end].into(),
                _ => end.into(),
            };
            layer.set(&fields, &field.key, &value).unwrap();
        }
        let tuning = tuning("bot.nodes=2").with(&layer).unwrap();
        let (mut run, mut bot) = (Run::start(seed, mode, &Setup::default(), tuning), Bot::default());
        for _ in 0..120 {
            let intent = bot.play(run.game.player.view(), Skill::of_player(&run.tuning), run.rules());
            run.step(intent);
        }
        let pieces = run.hold(&[Left, SoftDrop, Hold], 30).tally().pieces;
        prop_assert_eq!(pieces as usize, run.locks().len());
    }
}
