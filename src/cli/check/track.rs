//! Checks a car's track or driver.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    cli::say,
    data::{Assets, Fault, Tuning as _, files},
    sim::car::{Course, Driver, Start, Tuning, drawing::Source, track::diagram},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A track's start: pixels from the top left, and degrees anticlockwise from east
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true)]
    start: Option<Start>,
    /// Draw the road, the start line and the progress that were found in a track, as PNG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn check(file: &Path, args: &Args) -> Result<bool, Fault> {
    let summary = if is_driver(file) { check_driver(file)? } else { check_track(file, args)? };
    say(format_args!("{}: ok, {summary}", file.display()));
    Ok(true)
}

/// `train --out` takes any name, so a driver goes by its content as well.
fn is_driver(file: &Path) -> bool {
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        || files::read_text(file, files::SETTINGS_LIMIT)
            .is_ok_and(|text| text.contains("\"network\""))
}

fn check_driver(file: &Path) -> Result<String, Fault> {
    let Driver { generations, rig, .. } = Driver::load(file)?;
    Ok(format!(
        "a driver with {} beams, trained for {generations} generations",
        rig.beams.angles.len()
    ))
}

fn check_track(file: &Path, args: &Args) -> Result<String, Fault> {
    let assets = Assets::default();
    let source = Source::new(file, 0).unwrap_or_else(|_| Source::file(file));
    let track = Arc::new(source.track(&assets, args.start)?);
    if let Some(out) = &args.out {
        source.protect(&assets, out)?;
        files::write_png(out, &diagram::progress(&track))?;
    }
    let car = Course::new(Arc::clone(&track), &Tuning::load(&assets)?).chassis.size;
    track.check_passable(car.y).map_err(|error| source.fault(&assets, error))?;

    let shape = if track.is_loop() { "a loop" } else { "an open course" };
    let (length, width, start) = (track.length(), track.road_width(), track.start());
    Ok(format!(
        "{shape} {length:.0} px long and {width:.0} px wide; the walls are {}, the car is \
         {:.1} x {:.1} px, and it starts at {:.1},{:.1},{:.1}",
        track.layout().rule.walls(),
        car.x,
        car.y,
        start.position.x,
        start.position.y,
        start.heading(),
    ))
}
