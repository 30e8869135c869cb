//! Settles what each tick is given, writes that down, and takes a checkpoint every second.

use bevy::prelude::*;

use super::{Checkpoint, Edits, Input, Pilot, Run, playing, tape::Tape, tweak_loop};
use crate::{
    data::replay::TuningInForce,
    shared::{
        game::{Game, ReplayOf},
        tick::{Tick, TickSystems},
        tuning::{Tuned, Wanted},
    },
    sim::TICKS_PER_SECOND,
};

/// A replay keeps a checkpoint this often, to seek from.
pub(super) const CHECKPOINT_TICKS: u32 = 10 * TICKS_PER_SECOND;

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let is_recorded = |run: Res<Run>| run.pilot != Pilot::Replay;
    app.add_systems(
        Tick,
        (
            (swap_tuning::<G>, record_inputs::<G>)
                .chain()
                .in_set(TickSystems::Record)
                .run_if(is_recorded),
            count_tick::<G>.in_set(TickSystems::Count),
        )
            .run_if(playing::<G>),
    );
}

/// The run so far.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Recording<G: Game>(pub ReplayOf<G>);

/// Checkpoints in the order of their ticks.
#[derive(Resource)]
pub(super) struct History<G: Game>(pub Vec<Checkpoint<G>>);

impl<G: Game> History<G> {
    /// The last checkpoint at or before `tick`, or else the first that there is.
    pub fn latest(&self, tick: u32) -> &Checkpoint<G> {
        &self.0[self.0.partition_point(|it| it.tick <= tick).saturating_sub(1)]
    }

    fn keep(&mut self, checkpoint: Checkpoint<G>, pilot: Pilot) {
        let now = checkpoint.tick;
        if pilot == Pilot::Replay {
            if now.is_multiple_of(CHECKPOINT_TICKS) && self.latest(u32::MAX).tick < now {
                self.0.push(checkpoint);
            }
        } else {
            let needed = self.latest(now.saturating_sub(tweak_loop::TICKS)).tick;
            self.0.retain(|it| (needed..now).contains(&it.tick));
            self.0.push(checkpoint);
        }
    }
}

fn swap_tuning<G: Game>(
    wanted: Res<Wanted<G>>,
    mut tuned: ResMut<Tuned<G>>,
    mut recording: ResMut<Recording<G>>,
    mut run: ResMut<Run>,
) {
    let course = if run.pilot == Pilot::Loop { &tuned.0.course } else { &wanted.tuning };
    if (&tuned.0.play, &tuned.0.course) != (&wanted.tuning, course) {
        tuned.0 = TuningInForce { play: wanted.tuning.clone(), course: course.clone() };
        recording.inputs.tunings.insert(run.tick, tuned.0.clone());
        run.counts &= wanted.is_standard;
    }
}

fn record_inputs<G: Game>(
    run: Res<Run>,
    input: Res<Input<G>>,
    mut edits: ResMut<Edits<G>>,
    mut recording: ResMut<Recording<G>>,
) {
    recording.inputs.intents.set(run.tick, input.0);
    edits.current = std::mem::take(&mut edits.waiting);
    for edit in &edits.current {
        recording.inputs.edits.insert(run.tick, edit.clone());
    }
}

fn count_tick<G: Game>(world: &mut World) {
    let mut run = world.resource_mut::<Run>();
    run.tick += 1;
    let run = run.clone();
    let is_whole_second = run.tick.is_multiple_of(TICKS_PER_SECOND);
    if !is_whole_second && run.is_live() {
        return;
    }
    let checkpoint = Checkpoint::<G>::capture(world);
    let hash = checkpoint.state_hash();
    if run.pilot == Pilot::Replay && !world.resource::<Tape<G>>().agrees(&run, hash) {
        world.resource_mut::<Run>().diverged_at.get_or_insert(run.tick);
    }
    if is_whole_second && run.pilot != Pilot::Replay {
        world.resource_mut::<Recording<G>>().hashes.push(hash);
    }
    if is_whole_second && !run.over {
        world.resource_mut::<History<G>>().keep(checkpoint, run.pilot);
    }
}
