//! What a game tells the shared plugin about itself.

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{assets::Ink, input::Hint, run::Run};
use crate::data::{
    Action, Fault, Tuning,
    replay::{Inputs, Replay},
};

/// Implementing this gives a game its card, flags, controls, tuning panel, replays and scores.
///
/// A run begins with `restore(start(load()))`, so [`Game::restore`] is the one place that spawns
/// the entities of play.
pub trait Game: Send + Sync + Sized + 'static {
    /// What the menu and the command line say of the game.
    const INFO: Info;
    /// What the menu offers besides the mode.
    const CHOICES: &[Choice<Self::Flags>] = &[];
    /// The [`fingerprint`](super::tuning::fingerprint) of the one tuning that scores count under.
    /// The built-in file cannot say, since a rebuild takes in every tweak.
    const STANDARD_TUNING: Option<u64> = None;

    /// Adds the rules to `Tick`, and the view to `Update`.
    type Plugin: Plugin + Default;
    /// What the rules can be asked to do. A tick gets an `Intent` of these.
    type Action: Action;
    /// Controls that change the view or the tools, and never reach the rules.
    type Command: Action;
    /// Every number that shapes play, declared with `tuning!`.
    type Tuning: Tuning;
    /// The game's own command-line flags.
    type Flags: clap::Args + Default + Send + Sync;
    /// What a run starts from: the map or the track itself, since a replay needs no other file.
    type Setup: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// A change to a run from outside, such as a painted wall.
    type Edit: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// The whole state between two ticks. It is taken and hashed every second.
    type Snapshot: Serialize + Clone + Send + Sync;

    /// Reads what the flags name. A replay skips this.
    fn load(world: &mut World, run: &Run) -> Result<Self::Setup, Fault>;

    /// The state at tick 0. The setup may come from a replay, so it cannot be trusted.
    fn start(
        run: &Run,
        setup: &Self::Setup,
        tuning: &Self::Tuning,
    ) -> Result<Self::Snapshot, Fault>;

    /// Reads the state out of the world, in an order that owes nothing to queries.
    fn capture(world: &mut World) -> Self::Snapshot;

    /// Spawns the state and sets the game's `NextState`. Everything `InRun` is gone by then.
    fn restore(world: &mut World, snapshot: Self::Snapshot);

    /// The score and the results, at any tick.
    fn report(run: &Run, snapshot: &Self::Snapshot, tuning: &Self::Tuning) -> Report;

    /// What sets this run's best score apart from others of its mode, such as the track's name.
    /// `None` if it competes with nothing.
    fn category(_run: &Run, _setup: &Self::Setup) -> Option<String> {
        Some(String::new())
    }
}

/// The replay file of a game.
pub type ReplayOf<G> =
    Replay<<G as Game>::Action, <G as Game>::Tuning, <G as Game>::Setup, <G as Game>::Edit>;
pub(super) type InputsOf<G> = Inputs<<G as Game>::Action, <G as Game>::Tuning, <G as Game>::Edit>;

/// A game's names, modes and hints.
pub struct Info {
    /// Its name on the command line, and its folder in `assets/`.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub blurb: &'static str,
    pub accent: Ink,
    /// The first is the default.
    pub modes: &'static [Mode],
    /// Whether it has a system in `TickSystems::Decide`, to run if `bot_plays`.
    pub has_bot: bool,
    /// The controls that are shown during play.
    pub hints: &'static [Hint],
    /// Tuning keys that are a matter of taste, each with its label in the settings.
    /// Changing them does not keep a run from counting.
    pub preferences: &'static [(&'static str, &'static str)],
}

/// A way to play, with a best score of its own. The rules find its name in `Run::mode`.
pub struct Mode {
    pub name: &'static str,
    pub blurb: &'static str,
}

/// A row in the menu that sets one of a game's flags.
pub struct Choice<F> {
    pub label: &'static str,
    pub values: &'static [&'static str],
    /// The index of the value that the flags hold.
    pub get: fn(&F) -> usize,
    pub set: fn(&mut F, usize),
}

/// How a run stands.
#[derive(Clone, Default)]
pub struct Report {
    pub score: i64,
    /// Its claim to be the best, if it has one.
    pub record: Option<Record>,
    /// The title of the results.
    pub headline: String,
    /// Labelled figures for the results.
    pub figures: Vec<(&'static str, String)>,
    /// A medal or the like, for the results.
    pub badge: Option<ImageNode>,
    /// A JSON object with the game's own fields of the summary.
    pub summary: serde_json::Value,
}

/// A best score.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct Record {
    /// More is better, so a time goes in negated.
    pub merit: i64,
    /// As the player reads it, with its unit.
    pub text: String,
}
