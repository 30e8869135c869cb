//! Where things are at each tick, and where they are drawn between two ticks.

use bevy::{math::DVec2, prelude::*};

use super::tick::{Tick, TickSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Blend>()
        .init_resource::<Origin>()
        .add_systems(Tick, remember_poses.in_set(TickSystems::Begin))
        .add_systems(
            RunFixedMainLoop,
            measure_blend.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(PostUpdate, interpolate_poses.before(TransformSystems::Propagate))
        .add_observer(rebase_poses);
}

/// Set this in the tick, and the `Transform` follows smoothly. Its depth and scale are left alone.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Pose {
    pub position: Vec2,
    /// Radians, anticlockwise.
    pub angle: f32,
    previous: (Vec2, f32),
}

impl Pose {
    /// A pose that has not moved, so nothing is drawn on the way to it.
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, angle, previous: (position, angle) }
    }

    /// The same, upright.
    pub fn at(position: Vec2) -> Self {
        Self::new(position, 0.0)
    }

    /// The position and the angle to draw in this frame.
    pub fn blended(&self, blend: Blend) -> (Vec2, f32) {
        let (position, angle) = self.previous;
        let shortest_turn = Rot2::radians(self.angle - angle).as_radians();
        (position.lerp(self.position, blend.0), angle + shortest_turn * blend.0)
    }
}

/// How far this frame lies between the last tick but one and the last, from 0 to 1.
#[derive(Resource, Clone, Copy, Default)]
pub struct Blend(pub f32);

/// Where the zero of all poses lies in the game's own, endless coordinates.
#[derive(Resource, Clone, Copy, Default)]
pub struct Origin(pub DVec2);

/// Moves the [`Origin`] by this much, so that poses stay small and exact. Nothing seems to move.
#[derive(Event)]
pub struct Rebase(pub Vec2);

fn remember_poses(poses: Query<&mut Pose>) {
    for mut pose in poses {
        pose.bypass_change_detection().previous = (pose.position, pose.angle);
    }
}

fn measure_blend(
    time: Res<Time<Fixed>>,
    virtual_time: Res<Time<Virtual>>,
    mut blend: ResMut<Blend>,
) {
    if !virtual_time.is_paused() {
        blend.0 = time.overstep_fraction();
    }
}

pub(super) fn interpolate_poses(blend: Res<Blend>, posed: Query<(&Pose, &mut Transform)>) {
    for (pose, mut transform) in posed {
        let (position, angle) = pose.blended(*blend);
        let translation = position.extend(transform.translation.z);
        let rotation = Quat::from_rotation_z(angle);
        transform.set_if_neq(Transform { translation, rotation, ..*transform });
    }
}

fn rebase_poses(rebase: On<Rebase>, mut origin: ResMut<Origin>, poses: Query<&mut Pose>) {
    origin.0 += rebase.0.as_dvec2();
    for mut pose in poses {
        pose.position -= rebase.0;
        pose.previous.0 -= rebase.0;
    }
}
