//! Who works each car's pedals: the player, a network, or chance.

use rand::{RngExt, SeedableRng};

use super::{
    Car, CarState,
    racer::{Beams, Body, Course, DriverSystems, Pedals, Player, Seat},
    timing::Timesheet,
};
use crate::{
    shared::prelude::*,
    sim::{
        PlayRng,
        car::{Action, Intent, Sensors},
    },
};

/// How long the random driver keeps to one whim.
const WHIM_TICKS: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, set_off.in_set(TickSystems::Move).run_if(in_state(CarState::Ready)))
        .add_systems(
            Tick,
            (
                drive_for_player.in_set(TickSystems::Decide).run_if(bot_plays),
                take_controls.in_set(TickSystems::Move).in_set(DriverSystems),
            )
                .run_if(in_state(CarState::Driving)),
        );
}

pub fn sets_off(intent: Intent) -> bool {
    intent.axis(Action::Throttle) != 0.0
}

fn set_off(input: Res<Input<Car>>, mut state: ResMut<NextState<CarState>>) {
    if sets_off(input.0) {
        state.set(CarState::Driving);
    }
}

fn drive_for_player(
    player: Single<(&Body, &Course), With<Player>>,
    setup: Res<Setup<Car>>,
    run: Res<Run>,
    mut input: ResMut<Input<Car>>,
) {
    let (body, course) = *player;
    input.0 = if setup.drives_at_random {
        // Nothing is kept between ticks, so a replay, which has no driver, has the same state.
        let mut rng =
            PlayRng::seed_from_u64(run.seed.rotate_left(32) ^ u64::from(run.tick / WHIM_TICKS));
        let intent = Intent::default().with_axis(Action::Throttle, rng.random_range(-0.3..1.0));
        intent.with_axis(Action::Steer, rng.random_range(-1.0..1.0))
    } else {
        // It looks with the beams that it learnt with, whatever the car's are tuned to.
        let driver = setup.chauffeur().unwrap_or(&setup.bot);
        let beams = Sensors::new(&driver.rig.beams).cast_one(course.track.walls(), body.pose);
        driver.network.drive(&beams, body.speed, &course.chassis)
    };
}

fn take_controls(
    cars: Query<(&Seat, &Body, &Beams, &Course, &Timesheet, &mut Pedals)>,
    setup: Res<Setup<Car>>,
    input: Res<Input<Car>>,
) {
    for (seat, body, beams, course, timesheet, mut pedals) in cars {
        let network = setup.network(seat.0);
        pedals.0 = network.map_or(input.0, |it| it.drive(beams, body.speed, &course.chassis));
        // Past the finish of an open course, the road runs out.
        if timesheet.finished && !course.track.is_loop() {
            pedals.0 =
                pedals.with_axis(Action::Throttle, if body.speed > 0.0 { -1.0 } else { 0.0 });
        }
    }
}
