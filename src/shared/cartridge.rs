//! A game with its types erased, so that the shell and the command line can hold a list of them.

use std::path::Path;

use bevy::prelude::*;
use clap::{ArgMatches, Args, FromArgMatches};

use super::{
    game::{Game, Info},
    input,
    run::{self, Flags, Request, Run, lifecycle, tape},
    saves, tuning,
};
use crate::data::{
    Fault, Tuning,
    tuning::{Field, Layer},
};

/// The games of this program, in the menu's order.
#[derive(Resource, Clone, Default, Deref)]
pub struct Catalog(pub Vec<&'static dyn Cartridge>);

impl Catalog {
    /// By its name or an alias, in any letter case.
    pub fn find(&self, name: &str) -> Option<&'static dyn Cartridge> {
        self.iter().copied().find(|game| {
            let Info { name: own, aliases, .. } = game.info();
            aliases.iter().chain([own]).any(|known| known.eq_ignore_ascii_case(name))
        })
    }
}

/// The game of the current run, or of the last one.
pub fn current_game(world: &World) -> Option<&'static dyn Cartridge> {
    world.resource::<Catalog>().find(world.resource::<Run>().game)
}

/// A [`Choice`](super::game::Choice) as it stands.
pub struct Chosen {
    pub label: &'static str,
    pub values: &'static [&'static str],
    pub value: usize,
}

/// Every [`Game`] is one.
pub trait Cartridge: Send + Sync {
    fn info(&self) -> &'static Info;
    fn install(&self, app: &mut App);

    fn add_flags(&self, command: clap::Command) -> clap::Command;
    fn read_flags(&self, world: &mut World, matches: &ArgMatches) -> Result<(), clap::Error>;
    fn choices(&self, world: &World) -> Vec<Chosen>;
    fn choose(&self, world: &mut World, choice: usize, value: usize);

    fn tuning_fields(&self) -> Vec<Field>;
    fn check_tuning(&self, file: &Path, text: &str) -> Result<(), Fault>;
    /// Whether a whole set of values goes together.
    fn check_values(&self, values: &Layer) -> Result<(), String>;

    /// Ends any run that is going on, and starts one of this game.
    fn start(&self, world: &mut World, request: Request) -> Result<(), Fault>;
    /// Plays a replay of this game: from a file, or else of the run that has just ended.
    fn play(&self, world: &mut World, replay: Option<&Path>) -> Result<(), Fault>;
    /// Files the run's score and replay.
    fn close(&self, world: &mut World);
    fn summary(&self, world: &mut World) -> serde_json::Value;

    /// Takes a replay up to ten seconds of play nearer to a tick. True once it is there.
    fn seek(&self, world: &mut World, tick: u32) -> bool;
    /// Starts to repeat the last few seconds.
    fn start_loop(&self, world: &mut World);
}

impl<G: Game> Cartridge for G {
    fn info(&self) -> &'static Info {
        const { &G::INFO }
    }

    fn install(&self, app: &mut App) {
        app.add_plugins((
            run::game_plugin::<G>,
            saves::game_plugin::<G>,
            tuning::game_plugin::<G>,
            input::game_plugin::<G>,
            G::Plugin::default(),
        ));
    }

    fn add_flags(&self, command: clap::Command) -> clap::Command {
        G::Flags::augment_args(command)
    }

    fn read_flags(&self, world: &mut World, matches: &ArgMatches) -> Result<(), clap::Error> {
        world.insert_resource(Flags::<G>(G::Flags::from_arg_matches(matches)?));
        Ok(())
    }

    fn choices(&self, world: &World) -> Vec<Chosen> {
        let flags = world.resource::<Flags<G>>();
        G::CHOICES
            .iter()
            .map(|it| Chosen { label: it.label, values: it.values, value: (it.get)(flags) })
            .collect()
    }

    fn choose(&self, world: &mut World, choice: usize, value: usize) {
        (G::CHOICES[choice].set)(&mut world.resource_mut::<Flags<G>>(), value);
    }

    fn tuning_fields(&self) -> Vec<Field> {
        G::Tuning::fields()
    }

    fn check_tuning(&self, file: &Path, text: &str) -> Result<(), Fault> {
        G::Tuning::parse(file, text).map(drop)
    }

    fn check_values(&self, values: &Layer) -> Result<(), String> {
        G::Tuning::from_layer(values).map(drop)
    }

    fn start(&self, world: &mut World, request: Request) -> Result<(), Fault> {
        lifecycle::start::<G>(world, request)
    }

    fn play(&self, world: &mut World, replay: Option<&Path>) -> Result<(), Fault> {
        lifecycle::play::<G>(world, replay)
    }

    fn close(&self, world: &mut World) {
        lifecycle::close::<G>(world);
    }

    fn summary(&self, world: &mut World) -> serde_json::Value {
        lifecycle::summary::<G>(world)
    }

    fn seek(&self, world: &mut World, tick: u32) -> bool {
        tape::seek::<G>(world, tick)
    }

    fn start_loop(&self, world: &mut World) {
        run::tweak_loop::start::<G>(world);
    }
}
