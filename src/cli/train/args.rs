//! The flags of `pentacade train`, and the things that they name.

use std::{path::PathBuf, sync::Arc, time::Instant};

use clap::value_parser;

use crate::{
    cli::{Error, threads::Threads},
    data::{Assets, Fault, Tuning as _, files, tuning::Layer},
    sim::car::{Course, Driver, Start, Tuning, drawing::Source},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in track, `random`, a picture or a ROS map
    #[arg(long, value_name = "NAME_OR_FILE", default_value = Source::NAMES[0])]
    track: PathBuf,
    /// Pixels from the top left, and degrees anticlockwise from east
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true)]
    start: Option<Start>,
    /// With `--track random`: train on this many tracks at once, for a driver that copes with any
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=64))]
    tracks: u64,
    /// Stop after this long, loading included
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = seconds)]
    seconds: f64,
    /// Stop after this many generations. With a seed, the driver is the same on any machine
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = value_parser!(u32).range(1..))]
    generations: Option<u32>,
    /// The same seed gives the same training [default: random]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    pub(super) threads: Threads,
    /// Where to save the driver, as JSON. Ctrl-C saves it too
    #[arg(long, value_name = "DRIVER")]
    pub(super) out: PathBuf,
    /// Go on from this driver, with its car and beams. Alone: from the one at `--out`
    #[arg(long, value_name = "DRIVER")]
    resume: Option<Option<PathBuf>>,
    /// A CSV file with a row for each generation [default: NAME.log.csv beside the driver]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// A PNG file of the best lap [default: NAME.lap.png beside the driver]
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Files here override the built-in ones
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Override one tuning value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Args {
    pub(super) fn ancestor(&self) -> Result<Option<Driver>, Fault> {
        let file = self.resume.as_ref().map(|file| file.as_ref().unwrap_or(&self.out));
        file.map(|file| Driver::load(file)).transpose()
    }

    pub(super) fn tuning(&self, ancestor: Option<&Driver>) -> Result<Tuning, Error> {
        let tuning = Tuning::load(&self.assets()?)?;
        let tuning = ancestor.map_or(tuning.clone(), |driver| tuning.with_rig(&driver.rig));
        let (mut layer, fields) = (Layer::default(), Tuning::fields());
        let assigned = self.set.iter().try_for_each(|it| layer.assign(&fields, it));
        let tuning = assigned.and_then(|()| tuning.with(&layer));
        let tuning = tuning.map_err(|cause| Error::Usage(format!("--set: {cause}")))?;
        if ancestor.is_some_and(|it| it.rig.beams.angles.len() != tuning.beams.angles.len()) {
            return Err(Error::Usage("a resumed driver has to keep its number of beams".into()));
        }
        Ok(tuning)
    }

    pub(super) fn courses(&self, seed: u64, tuning: &Tuning) -> Result<Vec<Course>, Error> {
        let assets = self.assets()?;
        let course = |index| {
            let source =
                Source::new(&self.track, seed.wrapping_add(index)).map_err(Error::Usage)?;
            if self.tracks > 1 && !matches!(source, Source::Random { .. }) {
                return Err(Error::Usage("--tracks goes with --track random".into()));
            }
            let outputs = [self.log_file(), self.picture_file()];
            outputs.iter().flatten().try_for_each(|output| source.protect(&assets, output))?;
            let track = Arc::new(source.track(&assets, self.start)?);
            Ok(source.fit_car(&assets, track, tuning)?)
        };
        (0..self.tracks).map(course).collect()
    }

    /// Refuses, before any time is spent, to write a driver over anything else, or the reverse.
    pub(super) fn protect_out(&self) -> Result<(), Fault> {
        let drivers = [Some(&self.out), self.resume.iter().flatten().next()];
        for file in [self.log_file(), self.picture_file()].iter().flatten() {
            if drivers.iter().flatten().any(|driver| files::is_same(driver, file)) {
                return Err(Fault::new(
                    file,
                    "is the driver; write the log and the picture elsewhere",
                ));
            }
        }
        let is_used = self.out.metadata().is_ok_and(|it| it.is_dir() || it.len() > 0);
        if is_used && Driver::load(&self.out).is_err() {
            return Err(Fault::new(&self.out, "exists and is not a driver; choose another --out"));
        }
        Ok(())
    }

    /// How much of the time, or of the generations, has gone.
    pub(super) fn share_done(&self, began: Instant, generations: u32) -> f64 {
        match self.generations {
            Some(wanted) => f64::from(generations) / f64::from(wanted),
            None => began.elapsed().as_secs_f64() / self.seconds,
        }
    }

    pub(super) fn log_file(&self) -> Option<PathBuf> {
        self.log.clone().or_else(|| self.beside_driver("log.csv"))
    }

    pub(super) fn picture_file(&self) -> Option<PathBuf> {
        self.picture.clone().or_else(|| self.beside_driver("lap.png"))
    }

    /// Nothing goes beside a pipe or a device.
    fn beside_driver(&self, extension: &str) -> Option<PathBuf> {
        (self.out.is_file() || !self.out.exists()).then(|| self.out.with_extension(extension))
    }

    fn assets(&self) -> Result<Assets, Fault> {
        self.assets.as_deref().map_or(Ok(Assets::default()), Assets::in_folder)
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0).ok_or("give a number above 0")
}
