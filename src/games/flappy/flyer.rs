//! The ring or the bird, from its first flap to its crash.

use super::{Flappy, FlappyState, course::Course};
use crate::{shared::prelude::*, sim::flappy as sim};

/// Poses are kept within this many pixels of the origin.
const REBASE_DISTANCE: f32 = 4096.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Moment>()
        .add_systems(
            Tick,
            take_off.in_set(TickSystems::Move).run_if(in_state(FlappyState::Hovering)),
        )
        .add_systems(
            Tick,
            (
                fly_bot.in_set(TickSystems::Decide).run_if(bot_plays),
                apply_gravity.in_set(TickSystems::Move),
                detect_crashes.in_set(TickSystems::Collide),
                (place_flyers, end_flight).in_set(TickSystems::Resolve),
            )
                .run_if(in_state(FlappyState::Flying)),
        );
}

#[derive(Component, Deref, DerefMut)]
#[require(InRun)]
pub struct Flyer(pub sim::Flyer);

/// What has just happened to a flyer, for sound and effects.
#[derive(Message, Clone, Copy)]
pub enum Moment {
    Flapped(Entity),
    Crashed(Entity),
}

fn take_off(
    flyers: Query<(Entity, &mut Flyer)>,
    input: Res<Input<Flappy>>,
    tuning: Res<Tuned<Flappy>>,
    mut state: ResMut<NextState<FlappyState>>,
    mut moments: MessageWriter<Moment>,
) {
    if !input.any_pressed() {
        return;
    }
    state.set(FlappyState::Flying);
    for (entity, mut flyer) in flyers {
        flyer.fly(true, &tuning);
        moments.write(Moment::Flapped(entity));
    }
}

fn fly_bot(
    flyers: Query<&Flyer>,
    course: Single<&Course>,
    tuning: Res<Tuned<Flappy>>,
    mut input: ResMut<Input<Flappy>>,
) {
    for flyer in flyers {
        input.0 = input.with_pressed(flyer.button(), flyer.needs_to_flap(&course, &tuning));
    }
}

fn apply_gravity(
    flyers: Query<(Entity, &mut Flyer)>,
    input: Res<Input<Flappy>>,
    tuning: Res<Tuned<Flappy>>,
    mut moments: MessageWriter<Moment>,
) {
    for (entity, mut flyer) in flyers {
        let flaps = flyer.is_asked_to_flap(input.0);
        flyer.fly(flaps, &tuning);
        if flaps {
            moments.write(Moment::Flapped(entity));
        }
    }
}

fn detect_crashes(flyers: Query<&mut Flyer>, course: Single<&Course>, tuning: Res<Tuned<Flappy>>) {
    for mut flyer in flyers {
        flyer.collide(&course, &tuning);
    }
}

fn place_flyers(
    mut commands: Commands,
    flyers: Query<(&Flyer, &mut Pose)>,
    course: Single<&Course>,
    origin: Res<Origin>,
) {
    let x = (course.distance() - origin.0.x) as f32;
    for (flyer, mut pose) in flyers {
        pose.position = Vec2::new(x, flyer.y);
    }
    if x > REBASE_DISTANCE {
        commands.trigger(Rebase(Vec2::X * REBASE_DISTANCE));
    }
}

fn end_flight(
    flyers: Query<(Entity, &Flyer)>,
    mut run: ResMut<Run>,
    mut state: ResMut<NextState<FlappyState>>,
    mut moments: MessageWriter<Moment>,
) {
    for (entity, _) in flyers.iter().filter(|(_, flyer)| flyer.crashed) {
        run.over = true;
        state.set(FlappyState::Fallen);
        moments.write(Moment::Crashed(entity));
    }
}
