//! Seeded input for property tests.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

const SLIPS: [&str; 14] =
    ["", "0", "9", "-", ".", "e38", "nan", "[", "]", ",", "\"", "\n", "\t", "é"];

/// The same cases at every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The text with a slip of the finger or two in it.
pub fn mistyped(text: &str) -> impl Strategy<Value = String> + use<> {
    let letters: Vec<char> = text.chars().collect();
    vec((any::<Index>(), 0..2_usize, select(&SLIPS)), 1..3).prop_map(move |slips| {
        let mut letters = letters.clone();
        for (place, lost, slip) in slips {
            let place = place.index(letters.len());
            letters.splice(place..place + lost, slip.chars());
        }
        letters.into_iter().collect()
    })
}
