//! The camera follows its target: locked on, easing after it, or on a spring.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    pose::{Rebase, interpolate_poses},
    run::Screen,
    saves::Settings,
    stage::{STAGE, StageCamera},
};
use crate::sim::TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), reset_camera)
        .add_systems(
            PostUpdate,
            (follow_target, place_camera)
                .chain()
                .in_set(CameraSystems)
                .after(interpolate_poses)
                .before(TransformSystems::Propagate),
        )
        .add_observer(add_tremor)
        .add_observer(rebase_camera);
}

/// After these, the camera is where this frame is drawn from.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraSystems;

/// The player, as the camera sees it. The camera jumps to a new one.
#[derive(Component, Default)]
pub struct CameraTarget;

/// How the stage's camera follows the [`CameraTarget`]. It is reset in the menu.
#[derive(Component, Clone, Default)]
#[require(Tremor)]
pub struct CameraFollow {
    pub mode: FollowMode,
    /// From the target to the point that is looked at.
    pub offset: Vec2,
    /// Seconds of the target's velocity to look ahead by, along each axis.
    pub look_ahead: Vec2,
    /// What the view stays inside. It is centred along an axis where it does not fit.
    pub bounds: Option<Rect>,
    position: Vec2,
    velocity: Vec2,
    last_target: Option<Vec2>,
}

/// How the gap to the target closes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowMode {
    /// There is never a gap.
    Locked,
    /// Closes this share of the gap each 1/60 s.
    Eased { share: f32 },
    /// `frequency` is in hertz. A `damping` ratio of 1 settles fastest without overshooting.
    Spring { frequency: f32, damping: f32 },
}

impl Default for FollowMode {
    fn default() -> Self {
        Self::Spring { frequency: 1.2, damping: 1.0 }
    }
}

impl CameraFollow {
    /// Jumps to the target in the next frame, as after a teleport.
    pub fn snap(&mut self) {
        self.last_target = None;
    }

    /// Follows a target that has moved steadily to `target` over the last `seconds`.
    ///
    /// Each mode is solved in closed form, for the gap to a goal that is itself moving. So the
    /// path is the same at any frame rate, and no frame is too long.
    pub fn advance(&mut self, target: Vec2, seconds: f32) -> Vec2 {
        let Some(from) = self.last_target.replace(target) else {
            (self.position, self.velocity) = (target + self.offset, Vec2::ZERO);
            return self.position;
        };
        if seconds <= 0.0 {
            self.position += target - from;
            return self.position;
        }
        let pace = (target - from) / seconds;
        let lead = self.offset + pace * self.look_ahead;
        let gap = self.position - (from + lead);
        let (gap, gap_rate) = match self.mode {
            FollowMode::Eased { share } if share < 1.0 => {
                let rate = -ops::ln(1.0 - share.max(0.001)) * TICKS_PER_SECOND as f32;
                let lag = -pace / rate;
                let excess = (gap - lag) * ops::exp(-rate * seconds);
                (lag + excess, -rate * excess)
            }
            FollowMode::Spring { frequency, damping } => {
                let omega = TAU * frequency.max(0.001);
                let lag = -pace * 2.0 * damping / omega;
                let (excess, rate) =
                    spring(gap - lag, self.velocity - pace, omega, damping, seconds);
                (lag + excess, rate)
            }
            FollowMode::Locked | FollowMode::Eased { .. } => (self.offset - lead, Vec2::ZERO),
        };
        (self.position, self.velocity) = (target + lead + gap, pace + gap_rate);
        self.position
    }
}

/// A damped spring's stretch and its rate of change, `seconds` later.
fn spring(stretch: Vec2, rate: Vec2, omega: f32, damping: f32, seconds: f32) -> (Vec2, Vec2) {
    let decay = damping * omega;
    let swing = omega * (1.0 - damping * damping).abs().sqrt();
    let fade = ops::exp(-decay * seconds);
    let (even, odd) = if swing < 0.01 * omega {
        (fade, fade * seconds)
    } else if damping < 1.0 {
        let (sin, cos) = ops::sin_cos(swing * seconds);
        (fade * cos, fade * sin / swing)
    } else {
        // Not `fade * cosh`, which is zero times infinity on a long frame.
        let [slow, fast] = [swing, -swing].map(|swing| ops::exp((swing - decay) * seconds));
        ((slow + fast) / 2.0, (slow - fast) / (2.0 * swing))
    };
    (
        stretch * even + (rate + decay * stretch) * odd,
        rate * even - (decay * rate + omega * omega * stretch) * odd,
    )
}

/// Shakes the screen by this many pixels, unless motion is reduced.
#[derive(Event)]
pub struct Shake(pub f32);

#[derive(Component, Default)]
struct Tremor(f32);

fn add_tremor(shake: On<Shake>, settings: Res<Settings>, mut tremor: Single<&mut Tremor>) {
    if !settings.reduced_motion {
        tremor.0 = tremor.0.max(shake.0);
    }
}

fn follow_target(
    target: Single<(&Transform, Ref<CameraTarget>)>,
    mut follow: Single<&mut CameraFollow>,
    time: Res<Time>,
) {
    let (transform, target) = target.into_inner();
    if target.is_added() {
        follow.snap();
    }
    follow.advance(transform.translation.truncate(), time.delta_secs());
}

fn place_camera(camera: Single<(&mut Transform, &CameraFollow, &mut Tremor)>, time: Res<Time>) {
    let (mut transform, follow, mut tremor) = camera.into_inner();
    let mut centre = follow.position;
    if let Some(bounds) = follow.bounds {
        let slack = ((bounds.size() - STAGE * transform.scale.truncate()) / 2.0).max(Vec2::ZERO);
        centre = centre.clamp(bounds.center() - slack, bounds.center() + slack);
    }
    tremor.0 *= ops::exp(-9.0 * time.delta_secs());
    let now = time.elapsed_secs_wrapped();
    let wobble = Vec2::new(ops::sin(now * 71.0), ops::sin(now * 53.0)) * tremor.0;
    transform.translation = (centre + wobble).extend(0.0);
}

fn rebase_camera(rebase: On<Rebase>, mut follow: Single<&mut CameraFollow>) {
    follow.position -= rebase.0;
    follow.last_target = follow.last_target.map(|target| target - rebase.0);
}

fn reset_camera(mut commands: Commands, camera: Single<Entity, With<StageCamera>>) {
    commands.entity(*camera).insert((Transform::default(), CameraFollow::default(), Tremor(0.0)));
}
