//! Checks a car's track or driver.

use std::path::Path;

use crate::data::Fault;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

pub fn check(file: &Path, _: &Args) -> Result<bool, Fault> {
    Err(Fault::new(file, "tracks cannot be checked yet"))
}
