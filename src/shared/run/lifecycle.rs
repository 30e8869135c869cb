//! Starting, ending and leaving runs.

use std::path::Path;

use bevy::{prelude::*, window::ExitSystems};
use serde_json::{Value, json};

use super::{
    Checkpoint, Edits, Input, Pilot, Request, Retry, Run, Screen, Setup, Unsaved,
    checkpoint::clear_run,
    playing,
    recording::{History, Recording},
    tape::Tape,
};
use crate::{
    data::{
        Fault, Tuning,
        replay::{Header, Inputs, Replay, TuningInForce, state_hash},
        script,
        store::Stored,
        unknown,
    },
    shared::{
        cartridge::current_game,
        game::{Game, Record, ReplayOf, Report},
        hud::Notice,
        input::{Hints, PressQueue},
        saves::{self, Rivals, Saver},
        tick::apply_transitions,
        tuning::{self, Tuned, Wanted},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Retry>, mut commands: Commands| commands.queue(retry))
        .add_systems(Last, finish.after(ExitSystems).run_if(on_message::<AppExit>));
}

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let has_ended = |run: Res<Run>| run.over && run.pilot != Pilot::Loop;
    app.add_systems(
        PostUpdate,
        close::<G>
            .run_if(playing::<G>.and_then(has_ended).and_then(not(resource_exists::<Closed>))),
    );
}

/// Triggered when a run or a replay has begun.
#[derive(Event)]
pub struct Started;

/// Present once a run has been filed.
#[derive(Resource)]
pub struct Closed {
    pub report: Report,
    pub is_new_best: bool,
    /// The best that the run competed with.
    pub best: Option<Record>,
}

pub(in crate::shared) fn start<G: Game>(world: &mut World, request: Request) -> Result<(), Fault> {
    // Layers that do not go together are reported elsewhere, and the last good values play on.
    let last_good = |fault| world.get_resource::<Wanted<G>>().cloned().ok_or(fault);
    let wanted = tuning::wanted::<G>(world.resource(), world.resource()).or_else(last_good)?;
    let script = request.script.as_deref().map(script::read).transpose()?;
    let pilot = match (&script, request.bot) {
        (Some(_), _) => Pilot::Script,
        (None, true) => Pilot::Bot,
        (None, false) => Pilot::Player,
    };
    let mut run = Run {
        game: G::INFO.name,
        mode: G::INFO.modes[request.mode].name,
        // Short enough to read off the screen and type in again.
        seed: request.seed.unwrap_or_else(|| rand::random_range(0..1_000_000)),
        immediate: request.immediate,
        pilot,
        tick_limit: request.tick_limit,
        counts: pilot == Pilot::Player && wanted.is_standard,
        ..default()
    };
    let tuning = wanted.tuning.clone();
    world.insert_resource(wanted);
    let setup = G::load(world, &run)?;
    run.counts &= G::category(&run, &setup).is_some();
    begin::<G>(world, run, setup, tuning)?;
    let inputs = Inputs { intents: script.unwrap_or_default(), ..default() };
    world.insert_resource(Tape::<G> { inputs, ..default() });
    world.insert_resource(request);
    Ok(())
}

/// Plays the replay at `path`, or else that of the run which has just been closed.
pub(in crate::shared) fn play<G: Game>(
    world: &mut World,
    path: Option<&Path>,
) -> Result<(), Fault> {
    let Replay { header, setup, tuning, inputs, hashes } = match path {
        Some(path) => ReplayOf::<G>::read(path)?,
        None => world.resource::<Recording<G>>().0.clone(),
    };
    let path = path.unwrap_or("the last run".as_ref());
    let modes = || G::INFO.modes.iter().map(|mode| mode.name);
    let mode = modes().position(|mode| mode == header.mode);
    let mode = mode.ok_or_else(|| Fault::new(path, unknown("mode", &header.mode, modes())))?;
    let run = Run {
        game: G::INFO.name,
        mode: G::INFO.modes[mode].name,
        seed: header.seed,
        immediate: header.immediate,
        pilot: Pilot::Replay,
        tick_limit: Some(header.ticks),
        ..default()
    };
    begin::<G>(world, run, setup, tuning).map_err(|fault| Fault::new(path, fault))?;
    world.insert_resource(Tape::<G> { inputs, hashes, last_hash: header.state_hash, ..default() });
    world.insert_resource(Request { mode, seed: Some(header.seed), ..default() });
    Ok(())
}

/// Changes nothing if the run cannot start.
fn begin<G: Game>(
    world: &mut World,
    run: Run,
    setup: G::Setup,
    tuning: G::Tuning,
) -> Result<(), Fault> {
    let snapshot = G::start(&run, &setup, &tuning)?;
    if world.resource::<Run>().game == run.game {
        close_current(world);
    } else {
        leave(world);
    }
    let first = Checkpoint::<G> { tick: 0, tuning: TuningInForce::new(tuning.clone()), snapshot };
    let Run { game, mode, seed, immediate, .. } = run;
    let header = Header { game: game.into(), mode: mode.into(), seed, immediate, ..default() };
    saves::find_rivals::<G>(world, &run, &setup);
    world.insert_resource(run);
    world.insert_resource(Setup::<G>(setup.clone()));
    world.insert_resource(Tuned::<G>(first.tuning.clone()));
    let replay = Replay { header, setup, tuning, inputs: default(), hashes: Vec::new() };
    world.insert_resource(Recording::<G>(replay));
    world.insert_resource(History::<G>(vec![first.clone()]));
    world.insert_resource(Input::<G>(default()));
    world.insert_resource(Edits::<G>::default());
    world.insert_resource(PressQueue::default());
    world.insert_resource(Hints(G::INFO.hints));
    world.remove_resource::<Closed>();
    enter(world, Screen::Playing(game));
    first.restore(world);
    world.trigger(Started);
    Ok(())
}

pub(in crate::shared) fn close<G: Game>(world: &mut World) {
    let snapshot = G::capture(world);
    let run = world.resource::<Run>().clone();
    let report = G::report(&run, &snapshot, world.resource::<Tuned<G>>());
    let best = world.resource::<Rivals<G>>().record(world.resource()).cloned();
    let mut is_new_best = false;
    if run.pilot != Pilot::Replay {
        let mut recording = world.resource_mut::<Recording<G>>();
        recording.header = Header {
            ticks: run.tick,
            over: run.over,
            score: report.score,
            merit: report.record.as_ref().map(|record| record.merit),
            state_hash: Some(state_hash(&snapshot)),
            ..recording.header.clone()
        };
        let replay = recording.0.clone();
        is_new_best = saves::file_run::<G>(world, &run, replay, report.record.clone());
    }
    world.insert_resource(Closed { report, is_new_best, best });
}

/// Files the run that is going on, if there is one.
pub(super) fn close_current(world: &mut World) {
    let is_open = **world.resource::<State<Screen>>() != Screen::Menu;
    if let Some(game) = current_game(world).filter(|_| is_open)
        && !world.contains_resource::<Closed>()
    {
        game.close(world);
    }
}

/// The process ends without waiting for the saver's thread.
pub(crate) fn finish(world: &mut World) {
    close_current(world);
    world.resource::<Saver>().wait();
}

/// Goes back to the menu.
pub fn leave(world: &mut World) {
    close_current(world);
    clear_run(world);
    world.remove_resource::<Closed>();
    world.remove_resource::<Unsaved>();
    enter(world, Screen::Menu);
}

/// Starts the game afresh, as it was last asked for.
pub(crate) fn retry(world: &mut World) {
    let request = world.resource::<Request>().clone();
    if let Some(Err(fault)) = current_game(world).map(|game| game.start(world, request)) {
        world.write_message(Notice(fault.to_string()));
    }
}

fn enter(world: &mut World, screen: Screen) {
    // Messages do not age during a pause, and this one was meant for the screen that is left.
    world.resource_mut::<Messages<FileDragAndDrop>>().clear();
    NextState::set_if_neq(&mut world.resource_mut(), screen);
    apply_transitions(world);
}

pub(in crate::shared) fn summary<G: Game>(world: &mut World) -> Value {
    let snapshot = G::capture(world);
    let run = world.resource::<Run>();
    let report = G::report(run, &snapshot, world.resource::<Tuned<G>>());
    let mut summary = json!({
        "game": run.game,
        "mode": run.mode,
        "seed": run.seed,
        "ticks": run.tick,
        "over": run.over,
        "score": report.score,
        "state_hash": format!("{:016x}", state_hash(&snapshot)),
        "entities": world.entities().count_spawned(),
    });
    for (field, value) in report.summary.as_object().into_iter().flatten() {
        summary[field] = value.clone();
    }
    summary["tuning"] = world.resource::<Tuned<G>>().values();
    summary
}
