//! The one schedule in which games advance. The window, headless runs and seeking all just run it.

use bevy::{
    ecs::{
        message::message_update_system,
        schedule::{ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
    state::state::StateTransition,
};

use super::run::Run;
use crate::sim::TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    use TickSystems::*;

    let in_order = (Begin, Listen, Decide, Record, Edit, Move, Collide, Resolve);
    let of_the_run = (Listen, Decide, Record, Edit, Move, Collide, Resolve, Count);
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .configure_sets(Tick, (in_order.chain(), Decorate, Sweep, Transition, Count).chain())
        .configure_sets(Tick, of_the_run.in_set(LiveSystems))
        .configure_sets(Tick, LiveSystems.run_if(|run: Res<Run>| run.is_live()))
        .add_systems(Tick, apply_transitions.in_set(Transition))
        .add_systems(FixedUpdate, tick.run_if(|time: Res<Time<Virtual>>| !time.is_paused()));

    // One thread has one order.
    app.edit_schedule(Tick, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// One sixtieth of a second of play.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The phases of a tick, in order. Once a run is over, only those that tidy and decorate go on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    /// Poses are remembered, to be interpolated from.
    Begin,
    /// The devices or the tape give the intent.
    Listen,
    /// A game's bot may replace the intent.
    Decide,
    /// The intent, the edits and the tuning are final, and are recorded.
    Record,
    /// A game applies its edits.
    Edit,
    /// Things move.
    Move,
    /// What they have run into is found.
    Collide,
    /// A game draws the consequences: scores, deaths, the end of the run.
    Resolve,
    /// What only looks on moves: particles, ghosts, birds.
    Decorate,
    /// What has been marked is despawned.
    Sweep,
    /// States change here and not once a frame, so that the frame rate cannot matter.
    Transition,
    /// The tick is counted, and the state checked.
    Count,
}

/// Its condition is read once a tick, so the tick that ends a run is still counted.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct LiveSystems;

fn tick(world: &mut World) {
    world.run_schedule(Tick);
}

pub(super) fn apply_transitions(world: &mut World) {
    world.run_schedule(StateTransition);
}

/// Runs ticks with no frames at all, until the run reaches `tick` or stops.
pub fn fast_forward(world: &mut World, tick: u32) {
    while is_short_of(world, tick) {
        skip_to(world, tick.min(world.resource::<Run>().tick + TICKS_PER_SECOND));
        // With no frames to do it, the lists of removed components would grow for ever.
        world.clear_trackers();
    }
}

/// Runs ticks inside one frame, unseen and unheard, until the run reaches `tick` or stops.
pub(super) fn skip_to(world: &mut World, tick: u32) {
    while is_short_of(world, tick) {
        world.run_schedule(Tick);
        drop_old_messages(world);
    }
    drop_old_messages(world);
}

pub(super) fn is_short_of(world: &World, tick: u32) -> bool {
    let run = world.resource::<Run>();
    run.is_live() && run.tick < tick
}

fn drop_old_messages(world: &mut World) {
    world.run_system_cached(message_update_system).ok();
}
