//! The bot, playing through intents.

use pentacade::sim::blocks::{Mode, Outcome, Setup, Spin};

use super::run::{Run, tuning};

#[test]
fn it_spins_and_attacks() {
    let mut run = Run::new(Mode::Endless, "", "");
    assert_eq!(run.autoplay(300).outcome(), None);
    assert!(run.tally().attack >= 180, "{} rows in 300 pieces", run.tally().attack);
    assert!(run.locks().iter().filter(|lock| lock.clear.spin == Spin::Full).count() >= 15);
}

#[test]
fn it_survives_instant_gravity_and_the_classic_rules() {
    for mode in [Mode::Endless, Mode::Classic] {
        let mut run = Run::tuned(mode, "", "", "gravity.lines_per_level=1 bot.nodes=12");
        assert_eq!(run.autoplay(300).outcome(), None, "{mode:?}");
    }
}

#[test]
fn it_finishes_a_sprint_the_same_way_every_time() {
    let start = Run::tuned(Mode::Sprint, "", "", "bot.nodes=4");
    let [first, again] = [(); 2].map(|()| start.clone().autoplay(200).clone());
    assert_eq!(first.outcome(), Some(Outcome::Finished));
    assert_eq!(first.game, again.game);
}

#[test]
fn each_strength_of_the_rival_is_faster_than_the_last() {
    let pieces = [1, 2, 3, 4, 5].map(|strength| {
        let mut run =
            Run::start(1, Mode::Versus, &Setup { strength, ..Setup::default() }, tuning(""));
        run.wait(600).game.rival.as_ref().unwrap().player.tally.pieces
    });
    assert!(pieces[0] > 2 && pieces.is_sorted_by(|a, b| a < b), "{pieces:?}");
}
