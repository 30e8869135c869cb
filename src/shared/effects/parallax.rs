//! Backdrop layers that repeat for ever, and move the less the farther away they are.

use bevy::{prelude::*, sprite::Anchor};

use crate::shared::{
    assets::picture,
    camera::CameraSystems,
    pose::Origin,
    stage::{STAGE, StageCamera},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        slide_layers.after(CameraSystems).before(TransformSystems::Propagate),
    );
}

#[derive(Component)]
struct Parallax {
    share: Vec2,
    bottom: f32,
}

/// A layer whose picture is as wide as the stage.
///
/// It moves by `share` of the camera's motion: 0 is the sky, and 1 the ground. While the camera
/// is at height 0, its lower edge is `bottom` above the stage's.
pub fn parallax(name: &str, z: f32, share: Vec2, bottom: f32) -> impl Bundle + use<> {
    let copy = |x| {
        (Sprite::from_image(picture(name)), Anchor::BOTTOM_LEFT, Transform::from_xyz(x, 0.0, 0.0))
    };
    let copies = children![copy(-STAGE.x), copy(0.0), copy(STAGE.x)];
    (Parallax { share, bottom }, Transform::from_xyz(0.0, 0.0, z), Visibility::default(), copies)
}

fn slide_layers(
    camera: Single<&Transform, With<StageCamera>>,
    origin: Res<Origin>,
    layers: Query<(&Parallax, &mut Transform), Without<StageCamera>>,
) {
    let centre = camera.translation.truncate();
    for (layer, mut transform) in layers {
        let slid = (origin.0 + centre.as_dvec2()) * layer.share.as_dvec2();
        let slid =
            Vec2::new(slid.x.rem_euclid(STAGE.x.into()) as f32, slid.y as f32 - layer.bottom);
        transform.translation = (centre - STAGE / 2.0 - slid).extend(transform.translation.z);
    }
}
