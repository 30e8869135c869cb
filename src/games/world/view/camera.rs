//! The camera follows on both axes, in the way that the player picks.

use super::ViewSystems;
use crate::{
    games::world::{PLAYING, Runner, STREET, WorldGame},
    shared::prelude::*,
};

/// The view rests this far above the feet, which leaves the deepest drop in sight.
const HEADROOM: f32 = 16.0;
/// Poses never stray this far from the origin.
const FAR: f32 = 50_000.0;

crate::actions! {
    pub enum Command {
        buttons { Camera = "camera" }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Following>()
        .add_systems(OnEnter(PLAYING), aim_camera)
        .add_systems(Update, (cycle_camera, tune_camera).chain().in_set(ViewSystems::Animate));
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Following {
    Locked,
    Eased,
    #[default]
    Spring,
}

fn aim_camera(mut camera: Single<&mut CameraFollow>) {
    camera.offset = Vec2::Y * HEADROOM;
    // A runner is out of sight by the time that it reaches the street.
    camera.bounds = Some(Rect::new(-FAR, STREET + Runner::SIZE.y, FAR, FAR));
}

fn cycle_camera(
    mut commands: Commands,
    controls: Res<Controls>,
    player: Single<&Pose, With<Runner>>,
    mut following: ResMut<Following>,
) {
    if controls.pressed(Command::Camera) {
        let (next, blurb) = match *following {
            Following::Spring => (Following::Locked, "locked on"),
            Following::Locked => (Following::Eased, "eased"),
            Following::Eased => (Following::Spring, "on a spring"),
        };
        *following = next;
        let at = player.position + Vec2::Y * 2.0 * Runner::SIZE.y;
        commands.trigger(Popup { at, text: format!("Camera {blurb}"), ink: Ink::Cream });
    }
}

fn tune_camera(
    mut camera: Single<&mut CameraFollow>,
    following: Res<Following>,
    runner: Single<&Runner>,
    tuning: Res<Tuned<WorldGame>>,
) {
    // In a long fall it looks down as well. If it always did, it would bob with every jump.
    let plummets = runner.velocity.y <= -tuning.max_fall_speed;
    let tuning = &tuning.camera;
    (camera.mode, camera.look_ahead) = match *following {
        Following::Locked => (FollowMode::Locked, Vec2::ZERO),
        Following::Eased => (FollowMode::Eased { share: tuning.ease }, Vec2::ZERO),
        Following::Spring => (
            FollowMode::Spring { frequency: tuning.frequency, damping: tuning.damping },
            Vec2::new(1.0, if plummets { 0.5 } else { 0.0 }) * tuning.look_ahead,
        ),
    };
}
