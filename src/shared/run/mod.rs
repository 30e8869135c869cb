//! A run of a game: which one it is, who plays it, and what each of its ticks is given.

mod checkpoint;
pub mod lifecycle;
mod recording;
pub(super) mod tape;
pub(crate) mod tweak_loop;

use std::path::PathBuf;

use bevy::prelude::*;

pub use checkpoint::Checkpoint;
pub(crate) use lifecycle::{Closed, Started};

use super::game::Game;
use crate::data::Intent;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Run>()
        .init_resource::<Request>()
        .add_plugins(lifecycle::plugin);
}

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    app.insert_resource(Flags::<G>(default()))
        .insert_resource(Input::<G>(default()))
        .init_resource::<Edits<G>>()
        .add_plugins((
            lifecycle::game_plugin::<G>,
            recording::game_plugin::<G>,
            tape::game_plugin::<G>,
            tweak_loop::game_plugin::<G>,
        ));
}

/// Each game's states are sub-states of its `Playing`, which lasts through retries.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    /// With the game's name.
    Playing(&'static str),
}

/// Holds while the game is on screen.
pub fn playing<G: Game>(screen: Res<State<Screen>>) -> bool {
    **screen == Screen::Playing(G::INFO.name)
}

/// How a run is asked for. As a resource it is the last request, which a retry repeats.
#[derive(Resource, Clone, Default)]
pub struct Request {
    /// An index into the game's modes.
    pub mode: usize,
    /// Random if there is none.
    pub seed: Option<u64>,
    pub bot: bool,
    pub script: Option<PathBuf>,
    pub immediate: bool,
    pub tick_limit: Option<u32>,
}

/// The run on screen, or the last one.
#[derive(Resource, Clone, Debug, Default)]
pub struct Run {
    pub game: &'static str,
    pub mode: &'static str,
    pub seed: u64,
    /// Whether to skip any title, countdown or wait for a first press.
    pub immediate: bool,
    pub pilot: Pilot,
    /// How many ticks are done.
    pub tick: u32,
    pub tick_limit: Option<u32>,
    /// The game sets this to end the run.
    pub over: bool,
    /// Whether it can set a best score: a person played it all, under the standard tuning.
    pub counts: bool,
    /// The first tick at which a replay was seen to differ from its recording.
    pub diverged_at: Option<u32>,
}

impl Run {
    /// Whether its next tick will be played.
    pub fn is_live(&self) -> bool {
        !self.over && self.tick_limit.is_none_or(|limit| self.tick < limit)
    }
}

/// The source of a run's intents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pilot {
    /// A person, at the keyboard or a pad.
    #[default]
    Player,
    Bot,
    /// The file of `--inputs`.
    Script,
    Replay,
    /// The tweak loop.
    Loop,
}

/// The condition for a game's bot, which goes in `TickSystems::Decide`.
pub fn bot_plays(run: Res<Run>) -> bool {
    run.pilot == Pilot::Bot
}

/// Despawned when a run is left, started afresh or put back to a snapshot.
#[derive(Component, Default)]
pub struct InRun;

/// Trigger this to start the game afresh, with its flags as they are now.
#[derive(Event)]
pub struct Retry;

/// While this exists, leaving the game asks first. It names what would be lost.
#[derive(Resource)]
pub struct Unsaved(pub String);

/// A game's command-line flags. The menu's choices change them too.
#[derive(Resource, Deref, DerefMut)]
pub struct Flags<G: Game>(pub G::Flags);

/// What the run started from.
#[derive(Resource, Deref)]
pub struct Setup<G: Game>(G::Setup);

/// The intent of this tick.
#[derive(Resource, Deref, DerefMut)]
pub struct Input<G: Game>(pub Intent<G::Action>);

/// Changes to the run from outside. They wait for a tick, so that they are recorded.
#[derive(Resource)]
pub struct Edits<G: Game> {
    waiting: Vec<G::Edit>,
    current: Vec<G::Edit>,
}

impl<G: Game> Default for Edits<G> {
    fn default() -> Self {
        Self { waiting: Vec::new(), current: Vec::new() }
    }
}

impl<G: Game> Edits<G> {
    /// Queues an edit for the next tick.
    pub fn send(&mut self, edit: G::Edit) {
        self.waiting.push(edit);
    }

    /// The edits that this tick applies. In a replay they are the recorded ones alone.
    pub fn current(&self) -> &[G::Edit] {
        &self.current
    }
}
