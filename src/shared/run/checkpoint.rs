//! A moment between two ticks, which a run can be put back to.

use bevy::prelude::*;

use super::{InRun, Run};
use crate::{
    data::replay::{TuningInForce, state_hash},
    shared::{game::Game, pose::Origin, tick::apply_transitions, tuning::Tuned},
};

/// A game's snapshot, with its tick and the tuning then in force.
pub struct Checkpoint<G: Game> {
    pub tick: u32,
    pub(super) tuning: TuningInForce<G::Tuning>,
    pub(super) snapshot: G::Snapshot,
}

impl<G: Game> Clone for Checkpoint<G> {
    fn clone(&self) -> Self {
        Self { tick: self.tick, tuning: self.tuning.clone(), snapshot: self.snapshot.clone() }
    }
}

impl<G: Game> Checkpoint<G> {
    pub fn capture(world: &mut World) -> Self {
        Self {
            tick: world.resource::<Run>().tick,
            tuning: world.resource::<Tuned<G>>().0.clone(),
            snapshot: G::capture(world),
        }
    }

    pub fn state_hash(&self) -> u64 {
        state_hash(&self.snapshot)
    }

    /// Despawns all that is `InRun`, and puts the run back to this moment.
    pub fn restore(self, world: &mut World) {
        clear_run(world);
        let mut run = world.resource_mut::<Run>();
        (run.tick, run.over) = (self.tick, false);
        world.insert_resource(Tuned::<G>(self.tuning));
        G::restore(world, self.snapshot);
        world.flush();
        apply_transitions(world);
    }
}

pub(super) fn clear_run(world: &mut World) {
    let entities: Vec<_> = world.query_filtered::<Entity, With<InRun>>().iter(world).collect();
    for entity in entities {
        // It may have gone already, with its parent.
        world.try_despawn(entity).ok();
    }
    world.insert_resource(Origin::default());
}
