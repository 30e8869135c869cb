//! `pentacade train`: evolves a driver, and saves it with a log and a picture of its best lap.

mod args;
mod journal;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

pub use args::Args;

use super::{Error, note};
use crate::{
    data::{Fault, files},
    sim::car::{
        Course, Driver, Tuning,
        track::diagram,
        training::{Champion, Evolution, record_lap},
    },
};
use journal::Journal;

/// The ticks between looks at the clock and at Ctrl-C.
const STINT: u32 = 120;

pub fn run(args: Args) -> Result<(), Error> {
    let began = Instant::now();
    args.threads.pool()?.install(|| train(&args, began))
}

fn train(args: &Args, began: Instant) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let ancestor = args.ancestor()?;
    let tuning = args.tuning(ancestor.as_ref())?;
    let courses = args.courses(seed, &tuning)?;
    args.protect_out()?;
    let mut journal = Journal::open(args, began, ancestor.is_some())?;

    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))
        .map_err(|error| Error::Failed(error.to_string()))?;

    let network = ancestor.as_ref().map(|driver| &driver.network);
    let mut evolution = Evolution::new(&courses, &tuning.training, seed, network);
    let inherited = ancestor.map_or(0, |driver| driver.generations);
    let champion = loop {
        let mut report = evolution.advance(&courses, &tuning.training, STINT);
        let is_over = interrupted.load(Ordering::Relaxed)
            || args.share_done(began, evolution.generations) >= 1.0;
        // Cut short, a generation still counts if it is the only one.
        if is_over && evolution.champion().is_none() {
            report = Some(evolution.conclude(&courses, &tuning.training));
        }
        journal.show(args.share_done(began, evolution.generations));
        let Some(champion) = evolution.champion() else { continue };
        if let Some(report) = report {
            journal.add(inherited.saturating_add(evolution.generations), &report, champion);
        }
        if is_over {
            break champion.clone();
        }
    };

    let generations = inherited.saturating_add(evolution.generations);
    Driver { generations, rig: tuning.rig(), network: champion.network.clone() }.save(&args.out)?;
    let logged = journal.close();
    let (out, result) = (args.out.display(), journal::describe(&champion));
    note(format_args!("saved {out} after {generations} generations with seed {seed}: {result}"));
    save_picture(args, &courses[0], &champion, &tuning)?;
    Ok(logged?)
}

fn save_picture(
    args: &Args,
    course: &Course,
    best: &Champion,
    tuning: &Tuning,
) -> Result<(), Fault> {
    let Some(file) = args.picture_file() else { return Ok(()) };
    let lap = record_lap(course, &best.network, &tuning.training);
    files::write_png(&file, &diagram::lap(course, &lap))
}
