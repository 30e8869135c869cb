//! The flags for playing: those of all games, and each game's own.

use std::path::PathBuf;

use clap::{ArgMatches, Command, parser::ValueSource};

use crate::{
    games,
    shared::cartridge::{Cartridge, Catalog},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// flappy, blocks, raycaster, car or world. Without it, the menu opens
    #[arg(short, long, value_name = "NAME")]
    pub game: Option<String>,
    /// One of the game's modes
    #[arg(long, value_name = "NAME", requires = "game")]
    pub mode: Option<String>,
    /// The same seed and inputs give the same run [default: random]
    #[arg(long, value_name = "N", requires = "game")]
    pub seed: Option<u64>,
    /// The game plays itself
    #[arg(long, requires = "game", conflicts_with = "inputs")]
    pub bot: bool,
    /// Files here override the built-in assets, and are watched
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Override one tuning value, such as `pace.start=150`. Repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "game")]
    pub set: Vec<String>,
    /// Take the input from a script, not from devices
    #[arg(long, value_name = "FILE", requires = "game")]
    pub inputs: Option<PathBuf>,
    /// Stop after N ticks, or when the run ends, and print a summary
    #[arg(long, value_name = "N", requires = "game")]
    pub ticks: Option<u32>,
    /// No window, GPU, sound or saved data, and as fast as it goes
    #[arg(long, requires = "game")]
    pub headless: bool,
    /// Save the last frame as PNG
    #[arg(long, value_name = "FILE", requires = "ticks", conflicts_with = "headless")]
    pub screenshot: Option<PathBuf>,
    /// Save a replay of the run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub game_flags: GameFlags,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    pub file: PathBuf,
    /// Play it with no window, and print the summary
    #[arg(long)]
    pub headless: bool,
}

/// The flags that the games declare, for the chosen one to read.
pub struct GameFlags(pub ArgMatches);

impl GameFlags {
    pub fn refuse_those_of_others(
        &self,
        catalog: &Catalog,
        chosen: Option<&dyn Cartridge>,
    ) -> Result<(), String> {
        let chosen = chosen.map(|game| game.info().name);
        for game in catalog.iter().filter(|game| Some(game.info().name) != chosen) {
            for flag in game.add_flags(Command::default()).get_arguments() {
                if self.0.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine) {
                    let (flag, game) = (flag.get_long().unwrap_or_default(), game.info().name);
                    return Err(format!("--{flag} goes with --game {game}"));
                }
            }
        }
        Ok(())
    }
}

impl clap::Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        games::catalog().iter().fold(command, |command, game| {
            // Apart, or the doc comment of a game's flags would become the program's.
            let flags = game.add_flags(Command::default().next_help_heading(game.info().title));
            command.args(flags.get_arguments())
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
