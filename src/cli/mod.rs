//! The command line: one file for each subcommand.

mod assets;
mod check;
mod perft;
#[cfg_attr(not(feature = "app"), path = "no_engine.rs")]
mod play;
mod render;
mod threads;
mod train;

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::data::{Fault, files};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Tool {
    /// List the faults in maps, tracks, tuning files, drivers and replays
    Check(check::Args),
    /// Draw a raycaster map to a PNG file
    Render(render::Args),
    /// Count the ways to place a queue of blocks pieces
    Perft(perft::Args),
    /// Evolve a driver for the car
    Train(train::Args),
    /// Play a replay
    Replay(play::ReplayArgs),
    /// Work with the built-in assets
    #[command(subcommand)]
    Assets(assets::Command),
}

/// Why the program stops without having done its job.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// A bad command line: exit code 2.
    #[error("{0}")]
    Usage(String),
    /// A bad file: exit code 1.
    #[error(transparent)]
    File(#[from] Fault),
    /// Anything else, such as a failed check or a missing display: exit code 1.
    #[error("{0}")]
    Failed(String),
}

/// Runs the command line, and turns an error into one line and an exit code.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.tool {
        None => play::run(cli.play),
        Some(Tool::Replay(args)) => play::replay(args),
        Some(Tool::Check(args)) => check::run(args),
        Some(Tool::Render(args)) => render::run(args),
        Some(Tool::Perft(args)) => perft::run(args),
        Some(Tool::Train(args)) => train::run(args),
        Some(Tool::Assets(command)) => assets::run(command),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    note(format_args!("error: {error}"));
    ExitCode::from(if matches!(error, Error::Usage(_)) { 2 } else { 1 })
}

/// Prints a result. A reader that has closed the pipe wanted no more, which is no fault.
fn say(line: impl Display) -> Result<(), Fault> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(files::unwritable(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Prints progress or a warning, on standard error.
fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
