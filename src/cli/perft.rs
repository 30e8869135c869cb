//! `pentacade perft`.

use super::Error;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Error> {
    Err(Error::Failed("perft is not built yet".into()))
}
