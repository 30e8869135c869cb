//! In the tweak loop, the player's path on the previous pass.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};

use crate::shared::{
    prelude::*,
    run::tweak_loop::{self, NewPass},
};

pub(super) fn plugin(app: &mut App) {
    let is_looping = |run: Res<Run>| run.pilot == Pilot::Loop;
    app.init_resource::<Trail>()
        .add_observer(start_trail)
        .add_systems(
            Tick,
            extend_trail
                .in_set(TickSystems::Count)
                .run_if(|run: Res<Run>| run.pilot != Pilot::Replay),
        )
        .add_systems(Update, draw_trail.run_if(is_looping.and_then(not(in_state(Screen::Menu)))));
}

/// Positions in the game's own coordinates, since the origin may move between passes.
#[derive(Resource, Default)]
struct Trail {
    previous: Vec<DVec2>,
    /// Outside the loop this holds the last five seconds, ready to be the first trail.
    current: VecDeque<DVec2>,
}

fn extend_trail(
    player: Single<&Pose, With<CameraTarget>>,
    origin: Res<Origin>,
    mut trail: ResMut<Trail>,
) {
    if trail.current.len() >= tweak_loop::TICKS as usize {
        trail.current.pop_front();
    }
    trail.current.push_back(origin.0 + player.position.as_dvec2());
}

fn start_trail(pass: On<NewPass>, mut trail: ResMut<Trail>) {
    let mut path: Vec<_> = trail.current.drain(..).collect();
    trail.previous = path.split_off(path.len().saturating_sub(pass.ticks_before as usize));
}

fn draw_trail(trail: Res<Trail>, origin: Res<Origin>, theme: Res<Theme>, mut gizmos: Gizmos) {
    let points = trail.previous.iter().map(|&point| (point - origin.0).as_vec2());
    gizmos.linestrip_2d(points, theme[Ink::Cyan]);
}
