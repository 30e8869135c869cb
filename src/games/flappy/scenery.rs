//! The evening sky, the hills, the birds in the distance, and the camera that passes them.

use rand::RngExt;

use super::{Flappy, PLAYING};
use crate::{
    shared::prelude::*,
    sim::{TICKS_PER_SECOND, flappy as sim},
};

const BIRD_FRAME: Vec2 = Vec2::new(15.0, 11.0);
const BIRD_FRAMES: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), (spawn_backdrop, aim_camera))
        .add_systems(Tick, release_birds.in_set(TickSystems::Decorate).run_if(in_state(PLAYING)));
}

fn spawn_backdrop(mut commands: Commands) {
    let layers = [
        ("flappy/sky.png", Depth::Sky.z(), 0.0, 0.0),
        ("flappy/clouds.png", Depth::Sky.z() + 1.0, 0.04, 130.0),
        ("flappy/far.png", Depth::Far.z(), 0.08, 0.0),
        ("flappy/middle.png", Depth::Middle.z(), 0.2, 0.0),
        ("flappy/near.png", Depth::Near.z(), 0.45, 12.0),
        ("flappy/turf.png", Depth::Front.z(), 1.0, 0.0),
    ];
    for (name, z, share, bottom) in layers {
        commands.spawn((DespawnOnExit(PLAYING), parallax(name, z, Vec2::X * share, bottom)));
    }
}

/// The ring holds its place across the screen, and the view never rises.
fn aim_camera(mut camera: Single<&mut CameraFollow>) {
    camera.mode = FollowMode::Locked;
    camera.offset = Vec2::X * (STAGE.x / 2.0 - sim::VIEW_BEHIND);
    camera.bounds = Some(Rect::from_center_size(Vec2::ZERO, Vec2::new(1e6, STAGE.y)));
}

fn release_birds(
    mut commands: Commands,
    player: Single<&Pose, With<CameraTarget>>,
    tuning: Res<Tuned<Flappy>>,
    mut rng: ResMut<DecorRng>,
    mut ticks: Local<u32>,
) {
    *ticks = (*ticks + 1) % TICKS_PER_SECOND;
    if *ticks != 0 || !rng.random_bool(tuning.birds.chance.into()) {
        return;
    }
    let place =
        Vec2::new(player.position.x + sim::VIEW_AHEAD + 10.0, rng.random_range(-20.0..150.0));
    commands.spawn((
        Name::new("Bird"),
        InRun,
        Sprite::from_image(picture("flappy/bird.png")),
        Flipbook {
            size: BIRD_FRAME,
            first: 0,
            count: BIRD_FRAMES,
            per_second: rng.random_range(9.0..14.0),
        },
        Pose::at(place),
        Depth::Far.transform(),
        Drift { velocity: Vec2::X * rng.random_range(-45.0..-10.0), gravity: 0.0 },
        StayNear(Vec2::new(sim::VIEW_AHEAD + 20.0, f32::INFINITY)),
    ));
}
