//! `pentacade check`: every fault in each file, with its place.

mod map;
mod track;

use std::path::{Path, PathBuf};

use super::{Error, say};
use crate::data::Fault;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count warnings as faults
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    track: track::Args,
}

pub fn run(args: Args) -> Result<(), Error> {
    let passes = |file: &&PathBuf| check(file, &args).inspect_err(|fault| say(fault)) == Ok(true);
    match args.files.len() - args.files.iter().filter(passes).count() {
        0 => Ok(()),
        failed => Err(Error::Failed(format!("{failed} of {} failed the check", args.files.len()))),
    }
}

/// Prints what it finds, and says whether the file passes.
fn check(file: &Path, args: &Args) -> Result<bool, Fault> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_tuning = file.to_string_lossy().to_lowercase().ends_with("tuning.toml");
    match extension.as_str() {
        "cub" => map::check(file, args.strict),
        "replay" => super::play::check_replay(file).map(|()| pass(file)),
        "toml" if is_tuning => super::play::check_tuning(file).map(|()| pass(file)),
        _ => track::check(file, &args.track),
    }
}

fn pass(file: &Path) -> bool {
    say(format_args!("{}: ok", file.display()));
    true
}

/// The name of the folder that a file is in, which says whose tuning it is.
pub(super) fn folder_name(file: &Path) -> String {
    let file = std::path::absolute(file).unwrap_or_default();
    file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase()
}
