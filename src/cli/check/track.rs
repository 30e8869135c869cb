//! Checks a car's track, and says what was found in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use image::ImageReader;

use super::Report;
use crate::{
    data::{Assets, Fault, Tuning as _, files},
    sim::car::{Start, Tuning, drawing::Source, track::diagram},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A track's start: pixels from the top left, and degrees anticlockwise from east
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true)]
    start: Option<Start>,
    /// Draw the road, the start line and the progress that were found in a track, as PNG
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// What is no file may be a track's name, and a picture may have any extension.
pub(super) fn may_be_track(file: &Path) -> bool {
    let reader = || ImageReader::open(file)?.with_guessed_format();
    !file.is_file() || Source::may_be_track(file) || reader().is_ok_and(|it| it.format().is_some())
}

pub(super) fn check(file: &Path, args: &Args) -> Result<Report, Fault> {
    let assets = Assets::default();
    let source = Source::new(file, 0).unwrap_or_else(|_| Source::file(file));
    let track = Arc::new(source.track(&assets, args.start)?);
    if let Some(out) = &args.out {
        source.protect(&assets, out)?;
        files::write_png(out, &diagram::progress(&track))?;
    }
    let car = source.fit_car(&assets, Arc::clone(&track), &Tuning::load(&assets)?)?.chassis.size;

    let shape = if track.is_loop() { "a loop" } else { "an open course" };
    let (length, width, start) = (track.length(), track.road_width(), track.start());
    let summary = format!(
        "ok, {shape} {length:.0} px long and {width:.0} px wide; the walls are {}, the car is \
         {:.1} x {:.1} px, and it starts at {:.1},{:.1},{:.1}",
        track.layout().rule.walls(),
        car.x,
        car.y,
        start.position.x,
        start.position.y,
        start.heading(),
    );
    Ok(Report::pass(file, summary))
}
