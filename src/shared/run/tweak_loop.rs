//! Repeats the last five seconds of input, from the same state, under the tuning of the moment.

use bevy::prelude::*;

use super::{
    Checkpoint, Closed, Pilot, Request, Run, playing,
    recording::{History, Recording},
    tape::Tape,
};
use crate::{data::replay::Inputs, shared::game::Game, sim::TICKS_PER_SECOND};

/// How long a pass lasts.
pub const TICKS: u32 = 5 * TICKS_PER_SECOND;

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let pass_is_done = |run: Res<Run>, span: Option<Res<Span<G>>>| {
        run.pilot == Pilot::Loop && span.is_some_and(|span| run.over || run.tick >= span.end)
    };
    app.add_systems(FixedPostUpdate, begin_pass::<G>.run_if(playing::<G>.and_then(pass_is_done)));
}

/// Triggered as the run is put back.
#[derive(Event)]
pub struct NewPass {
    /// How long the pass before it lasted.
    pub ticks_before: u32,
}

#[derive(Resource)]
struct Span<G: Game> {
    start: Checkpoint<G>,
    end: u32,
}

pub(in crate::shared) fn start<G: Game>(world: &mut World) {
    let Run { tick: end, pilot, .. } = *world.resource::<Run>();
    if end == 0 || matches!(pilot, Pilot::Replay | Pilot::Script | Pilot::Loop) {
        return;
    }
    // The run so far is filed, since the loop is about to rewrite its end.
    super::lifecycle::close_current(world);
    world.remove_resource::<Closed>();

    world.trigger(NewPass { ticks_before: end.min(TICKS) });

    // Checkpoints fall on whole seconds, so the run is briefly its own replay, to seek in.
    let inputs = world.resource::<Recording<G>>().inputs.clone();
    world.insert_resource(Tape::<G> { inputs, ..default() });
    world.resource_mut::<Run>().pilot = Pilot::Replay;
    super::tape::seek::<G>(world, end.saturating_sub(TICKS));

    let start = Checkpoint::<G>::capture(world);
    world.resource_mut::<Tape<G>>().loop_start = start.tick;
    world.insert_resource(Span { start, end });
    let mut run = world.resource_mut::<Run>();
    (run.pilot, run.counts) = (Pilot::Loop, false);
    rewind::<G>(world);
}

/// Hands the run back to whoever played it, from the state that it is in.
pub fn stop(mut run: ResMut<Run>, request: Res<Request>) {
    if run.pilot == Pilot::Loop {
        run.pilot = if request.bot { Pilot::Bot } else { Pilot::Player };
    }
}

fn begin_pass<G: Game>(world: &mut World) {
    let ticks_before = world.resource::<Run>().tick - world.resource::<Span<G>>().start.tick;
    world.trigger(NewPass { ticks_before });
    rewind::<G>(world);
}

fn rewind<G: Game>(world: &mut World) {
    let start = world.resource::<Span<G>>().start.clone();
    // Each pass is recorded over the last, so the run's replay stays true.
    let mut recording = world.resource_mut::<Recording<G>>();
    let Inputs { intents, tunings, edits } = &mut recording.inputs;
    intents.truncate(start.tick);
    tunings.truncate(start.tick);
    edits.truncate(start.tick);
    recording.hashes.truncate((start.tick / TICKS_PER_SECOND) as usize);
    world.insert_resource(History(vec![start.clone()]));
    start.restore(world);
}
