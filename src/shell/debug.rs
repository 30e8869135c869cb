//! The debug view: frame times and the camera's target. Each game adds its colliders.

use std::{collections::VecDeque, time::Instant};

use bevy::prelude::*;

use super::{Layer, ShellAction, ShellSystems, pressed};
use crate::shared::prelude::*;

/// The figures are over this many frames.
const WINDOW: usize = 240;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(FrameTimes { started: Instant::now(), frames: default() })
        .add_systems(First, |mut times: ResMut<FrameTimes>| times.started = Instant::now())
        .add_systems(
            PreUpdate,
            toggle_view.in_set(ShellSystems::Shortcuts).run_if(pressed(ShellAction::Debug)),
        )
        .add_systems(Update, (write_times, mark_camera).run_if(debug_view))
        .add_systems(Last, measure_frame.run_if(debug_view));
}

#[derive(Resource)]
struct FrameTimes {
    started: Instant,
    /// Milliseconds from frame to frame, and of that in systems, Bevy's own included.
    frames: VecDeque<[f32; 2]>,
}

#[derive(Component)]
struct Readout;

fn toggle_view(
    mut commands: Commands,
    mut view: ResMut<DebugView>,
    readouts: Query<Entity, With<Readout>>,
) {
    view.0 ^= true;
    readouts.iter().for_each(|readout| commands.entity(readout).despawn());
    if view.0 {
        let text = label("", TextSize::Small, Ink::Green);
        commands.spawn((
            Readout,
            text,
            pinned(-4.0, -44.0),
            Fill(Ink::Night, 1.0),
            Layer::Panel.z(),
        ));
    }
}

fn measure_frame(mut times: ResMut<FrameTimes>, time: Res<Time<Real>>) {
    let frame = [time.delta(), times.started.elapsed()].map(|it| it.as_secs_f32() * 1000.0);
    times.frames.push_front(frame);
    times.frames.truncate(WINDOW);
}

fn write_times(
    times: Res<FrameTimes>,
    run: Res<Run>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let [frame, systems] = [0, 1].map(|column| {
        let mut sorted: Vec<f32> = times.frames.iter().map(|frame| frame[column]).collect();
        sorted.sort_by(f32::total_cmp);
        let at = |percent: usize| sorted.get(sorted.len() * percent / 100).copied().unwrap_or(0.0);
        format!("{:.1} ms, 99% within {:.1}", at(50), at(99))
    });
    readout.0 = format!("frame {frame}\nsystems {systems}\ntick {}", run.tick);
}

fn mark_camera(
    camera: Single<&Transform, With<StageCamera>>,
    targets: Query<&Pose, With<CameraTarget>>,
    blend: Res<Blend>,
    theme: Res<Theme>,
    mut gizmos: Gizmos,
) {
    let centre = camera.translation.truncate();
    for (target, _) in targets.iter().map(|pose| pose.blended(*blend)) {
        gizmos.cross_2d(centre, 5.0, theme[Ink::Pink]);
        gizmos.circle_2d(target, 3.0, theme[Ink::Pink]);
        gizmos.line_2d(centre, target, theme[Ink::Pink].with_alpha(0.4));
    }
}
