//! Every chunk can be crossed, both ways, under any tuning.

use pentacade::{
    games::world::{Layout, Tuning},
    sim::PlayRng,
};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{
    random_tuning,
    route::{Search, script},
    tuning,
};
use crate::program::Sandbox;

/// Odd cases draw their tuning at random.
fn cross_chunks(cases: u64) {
    let is_crossed = |&case: &u64| {
        let mut rng = PlayRng::seed_from_u64(case);
        let tuning: Tuning = if case % 2 == 0 { tuning("") } else { random_tuning(&mut rng) };
        let (seed, chunk) = (rng.random(), rng.random_range(-48..48));
        let layouts = (chunk - 2..=chunk + 3).map(|index| Layout::generate(seed, index, &tuning));
        let search = Search { layouts: &layouts.collect::<Vec<_>>(), tuning: &tuning };
        search.route(chunk, chunk + 1).is_some() && search.route(chunk + 1, chunk).is_some()
    };
    let failed: Vec<_> = (0..cases).into_par_iter().filter(|case| !is_crossed(case)).collect();
    assert!(failed.is_empty(), "no way across in cases {failed:?}");
}

#[test]
fn a_sample_of_chunks_can_be_crossed() {
    cross_chunks(24);
}

#[test]
#[ignore = "takes a minute"]
fn every_chunk_of_the_full_count_can_be_crossed() {
    cross_chunks(4000);
}

#[test]
fn a_route_takes_the_program_across_a_district_ten_million_pixels_out() {
    let (sandbox, tuning) = (Sandbox::new(), tuning("enemies.density = 0"));
    let layouts: Vec<_> = (9763..9772).map(|index| Layout::generate(7, index, &tuning)).collect();
    let route = Search { layouts: &layouts, tuning: &tuning }.route(9765, 9769).unwrap();
    sandbox.write("route.txt", script(&route));
    let flags = "-g world --headless --seed 7 --distance 10000000 --set enemies.density=0";
    let end = sandbox.run(&format!("{flags} --inputs route.txt --ticks {}", route.len()), 0).json();
    assert!(end["x"].as_f64().unwrap() >= 9769.0 * 1024.0, "{end}");
    assert!(end["lives"].as_u64().unwrap() >= 3, "{end}");
}
