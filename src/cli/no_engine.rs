//! What stands in for playing, in a build without the engine.

use std::path::Path;

use super::Error;
use crate::{
    data::{Fault, Tuning, files, replay},
    sim,
};

const NO_ENGINE: &str = "this build has no engine; build with the default features to play";

#[derive(clap::Args)]
pub struct Args {}

#[derive(clap::Args)]
pub struct ReplayArgs {
    #[arg(allow_hyphen_values = true, hide = true)]
    rest: Vec<String>,
}

pub fn run(_: Args) -> Result<(), Error> {
    Err(Error::Usage(NO_ENGINE.into()))
}

pub fn replay(_: ReplayArgs) -> Result<(), Error> {
    Err(Error::Usage(NO_ENGINE.into()))
}

/// Only that the file is whole: it takes the engine to play it.
pub fn check_replay(file: &Path) -> Result<(), Fault> {
    replay::check_whole(file)
}

pub fn check_tuning(file: &Path) -> Result<(), Fault> {
    let text = files::read_text(file, files::SETTINGS_LIMIT)?;
    match super::check::folder_name(file).as_str() {
        "flappy" => sim::flappy::Tuning::parse(file, &text).map(drop),
        "blocks" => sim::blocks::Tuning::parse(file, &text).map(drop),
        "raycaster" => sim::raycaster::Tuning::parse(file, &text).map(drop),
        "car" => sim::car::Tuning::parse(file, &text).map(drop),
        _ => Err(Fault::new(file, "is not in the folder of a game that this build knows")),
    }
}
