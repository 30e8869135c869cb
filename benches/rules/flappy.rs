//! Flappy's rules, and the files that every game reads.

use std::path::Path;

use divan::{Bencher, counter::ItemsCount};
use pentacade::{
    data::{Assets, Intent, Tuning as _, script},
    sim::flappy::{Action, Flight, Mode, Setup, Tuning},
};

/// A second and an hour of the bot's flight.
#[divan::bench(args = [60_u32, 216_000])]
fn bot_ticks(bencher: Bencher, ticks: u32) {
    let tuning = Tuning::load(&Assets::BUILT_IN).unwrap();
    bencher.counter(ItemsCount::new(ticks)).bench(|| {
        let mut flight = Flight::new(Mode::Pipes, 1, Setup::default(), &tuning);
        for _ in 0..ticks {
            let flaps = flight.flyers[0].needs_to_flap(&flight.course, &tuning);
            flight.step(Intent::default().with_pressed(Action::Flap, flaps), &tuning);
        }
        flight
    });
}

#[divan::bench]
fn load_tuning() -> Tuning {
    Tuning::load(&Assets::BUILT_IN).unwrap()
}

#[divan::bench(args = [100_u32, 1_000_000], sample_count = 10)]
fn read_script_lines(bencher: Bencher, lines: u32) {
    let text: String = (0..lines)
        .map(|line| format!("{} {}\n", 3 * line, ["flap", ""][line as usize % 2]))
        .collect();
    bencher.counter(ItemsCount::new(lines)).bench(|| script::parse::<Action>(Path::new(""), &text));
}
