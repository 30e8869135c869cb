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
    match extension.as_str() {
        "cub" => map::check(file, args.strict),
        _ => track::check(file, &args.track),
    }
}
