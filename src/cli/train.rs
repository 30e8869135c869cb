//! `pentacade train`.

use super::Error;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Error> {
    Err(Error::Failed("train is not built yet".into()))
}
