//! Inputs that are known beforehand: a script's, a replay's or the tweak loop's.

use bevy::prelude::*;

use super::{
    Closed, Edits, Input, Pilot, Run, playing,
    recording::{CHECKPOINT_TICKS, History},
};
use crate::{
    shared::{
        game::{Game, InputsOf},
        tick::{Tick, TickSystems, is_short_of, skip_to},
        tuning::Tuned,
    },
    sim::TICKS_PER_SECOND,
};

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let is_taped = |run: Res<Run>| matches!(run.pilot, Pilot::Script | Pilot::Replay | Pilot::Loop);
    app.init_resource::<Tape<G>>().add_systems(
        Tick,
        play_tape::<G>.in_set(TickSystems::Listen).run_if(playing::<G>.and_then(is_taped)),
    );
}

#[derive(Resource)]
pub(super) struct Tape<G: Game> {
    pub inputs: InputsOf<G>,
    /// What a replay's state hashed to after each second, and at its end.
    pub hashes: Vec<u64>,
    pub last_hash: Option<u64>,
    /// The tick that each pass of the tweak loop begins at.
    pub loop_start: u32,
}

impl<G: Game> Default for Tape<G> {
    fn default() -> Self {
        Self { inputs: default(), hashes: Vec::new(), last_hash: None, loop_start: 0 }
    }
}

impl<G: Game> Tape<G> {
    /// Whether the recording allows for this state, at a whole second or at the run's end.
    pub fn agrees(&self, run: &Run, hash: u64) -> bool {
        if run.tick_limit == Some(run.tick) {
            return self.last_hash.is_none_or(|recorded| recorded == hash);
        }
        let recorded = || self.hashes.get((run.tick / TICKS_PER_SECOND) as usize - 1);
        !run.over && recorded().is_none_or(|&recorded| recorded == hash)
    }
}

fn play_tape<G: Game>(
    run: Res<Run>,
    mut tape: ResMut<Tape<G>>,
    mut input: ResMut<Input<G>>,
    mut edits: ResMut<Edits<G>>,
    mut tuned: ResMut<Tuned<G>>,
) {
    input.0 = tape.inputs.intents.get(run.tick);
    match run.pilot {
        Pilot::Replay => {
            edits.current = tape.inputs.edits.at(run.tick).cloned().collect();
            if let Some(tuning) = tape.inputs.tunings.at(run.tick).last() {
                tuned.0 = tuning.clone();
            }
        }
        Pilot::Loop => {
            let Tape { inputs, loop_start, .. } = &mut *tape;
            let taped: Vec<_> = inputs.edits.at(run.tick).cloned().collect();
            // A new edit also opens every later pass, which would otherwise undo it.
            edits.waiting.iter().for_each(|edit| inputs.edits.insert(*loop_start, edit.clone()));
            edits.waiting.splice(..0, taped);
        }
        _ => {}
    }
}

/// Takes a replay towards `tick`, from the nearest checkpoint. True once it can get no nearer.
///
/// One call plays no more than the ticks between two checkpoints, which is all of any way back.
pub(in crate::shared) fn seek<G: Game>(world: &mut World, tick: u32) -> bool {
    let now = world.resource::<Run>().tick;
    let checkpoint = world.resource::<History<G>>().latest(tick);
    if !(checkpoint.tick..=tick).contains(&now) {
        checkpoint.clone().restore(world);
        world.remove_resource::<Closed>();
    }
    skip_to(world, tick.min(world.resource::<Run>().tick + CHECKPOINT_TICKS));
    !is_short_of(world, tick)
}
