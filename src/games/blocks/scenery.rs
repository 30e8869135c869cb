//! The night skyline, the pieces that drift down behind it, and the camera, which stands still.

use rand::RngExt;

use super::{
    PLAYING, Show,
    layout::centre_of,
    player::{Falling, You},
};
use crate::{shared::prelude::*, sim::blocks::Kind};

const DRIFTER_FRAME: Vec2 = Vec2::splat(32.0);
/// In each tick.
const DRIFTER_CHANCE: f64 = 0.008;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), (spawn_backdrop, fix_camera))
        .add_systems(Update, spawn_focus.in_set(Show::Dress))
        .add_systems(
            Tick,
            (release_drifters, move_focus).in_set(TickSystems::Decorate).run_if(in_state(PLAYING)),
        );
}

fn spawn_backdrop(mut commands: Commands) {
    let layers = [
        ("blocks/sky.png", Depth::Sky),
        ("blocks/far.png", Depth::Middle),
        ("blocks/near.png", Depth::Near),
    ];
    for (name, depth) in layers {
        commands.spawn((DespawnOnExit(PLAYING), parallax(name, depth.z(), Vec2::ZERO, 0.0)));
    }
}

fn fix_camera(mut camera: Single<&mut CameraFollow>) {
    camera.bounds = Some(Rect::from_center_size(Vec2::ZERO, STAGE));
}

/// It follows the player's piece, so that the tweak loop can draw the piece's trail.
fn spawn_focus(mut commands: Commands, side: Single<&Transform, Added<You>>) {
    commands.spawn((
        Name::new("Focus"),
        InRun,
        CameraTarget,
        Pose::at(side.translation.truncate()),
    ));
}

fn move_focus(
    mut focus: Single<&mut Pose, With<CameraTarget>>,
    you: Single<(&Transform, &Falling), With<You>>,
) {
    let (side, falling) = *you;
    if let Some(piece) = falling.piece() {
        focus.position = side.translation.truncate() + centre_of((piece.x, piece.y));
    }
}

fn release_drifters(mut commands: Commands, mut rng: ResMut<DecorRng>, settings: Res<Settings>) {
    if settings.reduced_motion || !rng.random_bool(DRIFTER_CHANCE) {
        return;
    }
    let rect = frame(DRIFTER_FRAME, rng.random_range(0..Kind::ALL.len()));
    let (start, speed) = (STAGE / 2.0 + DRIFTER_FRAME / 2.0, rng.random_range(10.0..22.0));
    commands.spawn((
        Name::new("Drifter"),
        InRun,
        Sprite { rect, ..picture("blocks/drifters.png").into() },
        Pose::at(start * Vec2::new(rng.random_range(-1.0..1.0), 1.0)),
        Depth::Far.transform(),
        Drift { velocity: Vec2::NEG_Y * speed, gravity: 0.0 },
        Lifetime::seconds(STAGE.y / speed),
    ));
}
