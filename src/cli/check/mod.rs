//! `pentacade check`: every fault in each file, with its place.

mod driver;
mod map;
mod track;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use super::{Error, play, say};
use crate::data::Fault;

const UNKNOWN_KIND: &str = "is of no kind that can be checked; the name of a map ends in .cub, \
    that of a replay in .replay, and that of a tuning file in tuning.toml";

#[derive(clap::Args)]
pub struct Args {
    /// Maps, XPM textures, tracks, drivers, replays and tuning files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count warnings as faults
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    track: track::Args,
}

/// What a check found in one file.
struct Report {
    lines: Vec<String>,
    passes: bool,
}

impl Report {
    fn pass(file: &Path, summary: impl Display) -> Self {
        Self { lines: vec![format!("{}: {summary}", file.display())], passes: true }
    }

    fn fail(fault: Fault) -> Self {
        Self { lines: vec![fault.to_string()], passes: false }
    }
}

pub fn run(args: Args) -> Result<(), Error> {
    if args.track.out.is_some() && args.files.len() > 1 {
        return Err(Error::Usage("--out draws one track; check them one at a time".into()));
    }
    let mut failed = 0;
    for file in &args.files {
        let report = check(file, &args).unwrap_or_else(Report::fail);
        say(report.lines.join("\n"))?;
        failed += usize::from(!report.passes);
    }
    match failed {
        0 => Ok(()),
        _ => Err(Error::Failed(format!("{failed} of {} failed the check", args.files.len()))),
    }
}

fn check(file: &Path, args: &Args) -> Result<Report, Fault> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_tuning = file.to_string_lossy().to_lowercase().ends_with("tuning.toml");
    let pass = |()| Report::pass(file, "ok");
    match extension.as_str() {
        "cub" => map::check(file, args.strict),
        "xpm" => map::check_texture(file),
        "replay" => play::check_replay(file).map(pass),
        "toml" if is_tuning => play::check_tuning(file).map(pass),
        _ if driver::is_driver(file) => driver::check(file),
        _ if extension == "toml" || track::may_be_track(file) => track::check(file, &args.track),
        _ => Err(Fault::new(file, UNKNOWN_KIND)),
    }
}

/// The name of the folder that a file is in, which says whose tuning it is.
pub(super) fn folder_name(file: &Path) -> String {
    let file = std::path::absolute(file).unwrap_or_default();
    file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase()
}
