//! Choosing where the cars start: a click and a drag, or the driving controls.

use super::{
    Car, CarState, Command,
    circuit::Circuit,
    commanded,
    garage::{Garage, restart_as},
    view::{Lens, car_sprite},
};
use crate::{
    shared::prelude::*,
    sim::car::{
        self as sim, Action, Start, Track,
        drawing::{Layout, Source},
    },
};

/// Stage pixels a second.
const MARKER_SPEED: f32 = 90.0;
/// Radians a second.
const MARKER_TURN: f32 = 3.0;
/// A shorter drag, in stage pixels, is a click: the cars then point along the road.
const LEAST_DRAG: f32 = 5.0;
const ARROW_LENGTH: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            ask_for_start.run_if(commanded(Command::MoveStart)),
            (spawn_marker, (drag_marker, steer_marker).run_if(has_attention), show_marker)
                .chain()
                .run_if(in_state(CarState::Placing)),
        ),
    );
}

#[derive(Component)]
#[require(InRun)]
struct Marker {
    pose: sim::Pose,
    is_dragged: bool,
}

/// The picture is read afresh, since it may have been redrawn with no road at the old start.
pub fn ask_for_start(
    mut commands: Commands,
    setup: Res<Setup<Car>>,
    mut garage: ResMut<Garage>,
    mut files: ResMut<Files>,
) {
    garage.keep(None, &mut files);
    garage.wants_new_start = true;
    commands.queue(restart_as(setup.event));
}

fn spawn_marker(mut commands: Commands, circuit: Single<&Circuit, Added<Circuit>>) {
    let arrow = Sprite::from_image(picture("car/arrow.png"));
    commands.spawn((
        Marker { pose: circuit.start(), is_dragged: false },
        car_sprite(0),
        Depth::Front.transform(),
        children![(arrow, Transform::from_xyz(ARROW_LENGTH * 0.7, 0.0, 0.0))],
    ));
}

fn drag_marker(
    mut commands: Commands,
    mut marker: Single<&mut Marker>,
    (controls, pointer, lens): (Res<Controls>, Res<Pointer>, Res<Lens>),
) {
    let Some(point) = pointer.world.map(|point| lens.to_track(point)) else { return };
    if controls.pressed(Command::Point) {
        (marker.pose.position, marker.is_dragged) = (point, true);
    }
    if !marker.is_dragged {
        return;
    }
    let drag = point - marker.pose.position;
    let has_direction = drag.length() * lens.zoom >= LEAST_DRAG;
    if has_direction {
        marker.pose.direction = drag.normalize();
    }
    if !controls.held(Command::Point) {
        marker.is_dragged = false;
        let heading = has_direction.then(|| marker.pose.heading());
        commands
            .run_system_cached_with(place_start, Start { position: marker.pose.position, heading });
    }
}

fn steer_marker(
    mut commands: Commands,
    mut marker: Single<&mut Marker>,
    (controls, lens, time): (Res<Controls>, Res<Lens>, Res<Time>),
) {
    let pose = &mut marker.pose;
    let push = Vec2::new(controls.axis(Action::Steer), -controls.axis(Action::Throttle));
    let turn =
        f32::from(controls.held(Command::Faster)) - f32::from(controls.held(Command::Slower));
    pose.position += push * MARKER_SPEED / lens.zoom * time.delta_secs();
    pose.direction = Rot2::radians(turn * MARKER_TURN * time.delta_secs()) * pose.direction;
    if controls.pressed(Command::Place) {
        let start = Start { position: pose.position, heading: Some(pose.heading()) };
        commands.run_system_cached_with(place_start, start);
    }
}

fn show_marker(marker: Single<(&Marker, &mut Transform)>, lens: Res<Lens>) {
    let (marker, mut transform) = marker.into_inner();
    let Pose { position, angle, .. } = lens.to_stage_pose(marker.pose);
    *transform = Depth::Front.at(position).with_rotation(Quat::from_rotation_z(angle));
}

/// Starts the run again from there, or says why it cannot.
fn place_start(
    In(start): In<Start>,
    mut commands: Commands,
    circuit: Single<&Circuit>,
    setup: Res<Setup<Car>>,
    (mut garage, mut files, mut flags): (ResMut<Garage>, ResMut<Files>, ResMut<Flags<Car>>),
    mut notices: MessageWriter<Notice>,
) {
    let Some(source) = garage.loaded.as_ref().map(|loaded| loaded.source.clone()) else { return };
    let start = Start { position: start.position.round(), ..start };
    let track = match Track::new(Layout { start: Some(start), ..circuit.layout().clone() }) {
        Ok(track) => track,
        Err(error) => {
            notices.write(Notice(format!("Not there: {error}")));
            return;
        }
    };
    let saved = source.save_start(files.assets(), track.start());
    // A start that is in its file is read from there, so that editing the file still moves it.
    flags.start = (saved.is_err() || !matches!(source, Source::File(_))).then_some(start);
    notices.write_batch(saved.err().map(|fault| Notice(fault.to_string())));
    garage.keep(None, &mut files);
    commands.queue(restart_as(setup.event));
}
