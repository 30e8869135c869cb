//! The best run on this seed, flown again beside the player.

use std::sync::Arc;

use super::{Flappy, FlappyState, PLAYING, course::Course};
use crate::{
    shared::{game::ReplayOf, prelude::*},
    sim::flappy::Flight,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn_ghost.run_if(in_state(PLAYING))).add_systems(
        Tick,
        fly_ghost.in_set(TickSystems::Decorate).run_if(in_state(FlappyState::Flying)),
    );
}

#[derive(Component)]
#[require(InRun)]
pub struct Ghost {
    pub flight: Flight,
    replay: Arc<ReplayOf<Flappy>>,
    tick: u32,
}

fn spawn_ghost(
    mut commands: Commands,
    _new: Single<(), Added<Course>>,
    rivals: Res<Rivals<Flappy>>,
    run: Res<Run>,
) {
    let Some(replay) = rivals.best_on_seed(run.seed).filter(|_| run.pilot == Pilot::Player) else {
        return;
    };
    let its_run = Run { immediate: replay.header.immediate, ..run.clone() };
    if let Ok(flight) = Flappy::start(&its_run, &replay.setup, &replay.tuning) {
        commands.spawn((Ghost { flight, replay: replay.clone(), tick: 0 }, Pose::default()));
    }
}

/// By distance and not by tick, since the two runs hovered for different times.
fn fly_ghost(
    mut commands: Commands,
    ghost: Single<(Entity, &mut Ghost, &mut Pose)>,
    course: Single<&Course>,
    origin: Res<Origin>,
    mut swept: ResMut<SweptList>,
) {
    let (entity, ghost, mut pose) = ghost.into_inner();
    let Ghost { flight, replay, tick } = ghost.into_inner();
    while flight.course.distance() < course.distance() && *tick < replay.header.ticks {
        flight.step(replay.inputs.intents.get(*tick), &replay.tuning);
        *tick += 1;
    }
    pose.position = Vec2::new((flight.course.distance() - origin.0.x) as f32, flight.flyers[0].y);
    if *tick >= replay.header.ticks && swept.mark(entity) {
        commands.trigger(Burst::new(pose.position, Ink::Mist, 12));
    }
}
