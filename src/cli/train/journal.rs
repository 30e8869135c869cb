//! What training says as it goes: a progress bar, and a CSV row for each generation.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::{
    data::{Fault, files},
    sim::car::training::{Champion, Report},
};

const HEADER: &str = "generation,seconds,steps,best,mean,finishers,champion,champion_lap_seconds\n";
const BAR_STEPS: u64 = 1000;

pub(super) struct Journal {
    began: Instant,
    bar: ProgressBar,
    /// A log that has failed waits until the driver is safe to say so.
    log: Option<(PathBuf, io::Result<File>)>,
}

impl Journal {
    /// A resumed run adds to its log.
    pub fn open(args: &Args, began: Instant, resumes: bool) -> Result<Self, Fault> {
        let file = args.log_file();
        if let Some(file) = file.as_ref().filter(|file| !(resumes && file.exists())) {
            files::write(file, HEADER.as_bytes())?;
        }
        let log = file.map(|file| (file.clone(), File::options().append(true).open(file)));
        let style = ProgressStyle::with_template("{bar:24.cyan/blue} {elapsed:>3} {wide_msg}");
        let bar =
            ProgressBar::new(BAR_STEPS).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        Ok(Self { began, bar, log })
    }

    pub fn show(&self, share_done: f64) {
        self.bar.set_position((share_done * BAR_STEPS as f64) as u64);
    }

    pub fn add(&mut self, generation: u32, report: &Report, champion: &Champion) {
        self.bar.set_message(format!("generation {generation}: {}", describe(champion)));
        let Report { best, mean, finishers, steps } = report;
        let (seconds, fitness) = (self.began.elapsed().as_secs_f64(), champion.fitness);
        let lap = champion.lap_seconds.map(|lap| format!("{lap:.3}")).unwrap_or_default();
        let row = format!(
            "{generation},{seconds:.3},{steps},{best:.4},{mean:.4},{finishers},{fitness:.4},{lap}\n"
        );
        if let Some((_, log)) = &mut self.log
            && let Ok(Err(error)) = log.as_mut().map(|file| file.write_all(row.as_bytes()))
        {
            *log = Err(error);
        }
    }

    pub fn close(self) -> Result<(), Fault> {
        self.bar.finish_and_clear();
        match self.log {
            Some((file, Err(error))) => Err(files::unwritable(&file, &error)),
            _ => Ok(()),
        }
    }
}

pub(super) fn describe(champion: &Champion) -> String {
    match champion.lap_seconds {
        Some(seconds) => format!("it drives the course cleanly in {seconds:.2} s"),
        None => format!("it does not finish yet, and has a fitness of {:.2}", champion.fitness),
    }
}
