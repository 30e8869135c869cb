//! What a flyer looks like: a ring in two halves, or a bird that tilts.

use std::f32::consts::PI;

use super::{Flappy, FlappyState, PLAYING, course::Course, flyer::Flyer, ghost::Ghost};
use crate::{shared::prelude::*, sim::flappy::Mode};

const RING_FRAME: Vec2 = Vec2::new(30.0, 90.0);
/// The opening of the ring as it is drawn.
const RING_OPENING: f32 = 76.0;
const BIRD_FRAME: Vec2 = Vec2::new(26.0, 22.0);
const BIRD_RADIUS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (dress_flyers, animate_parts, draw_colliders.run_if(debug_view))
            .chain()
            .run_if(in_state(PLAYING)),
    );
}

/// One of a flyer's sprites.
#[derive(Component)]
struct Part;

pub fn ink_of(flyer: &Flyer) -> Ink {
    if flyer.player == Some(1) { Ink::Pink } else { Ink::Gold }
}

fn dress_flyers(
    mut commands: Commands,
    flyers: Query<(Entity, Option<&Flyer>), Or<(Added<Flyer>, Added<Ghost>)>>,
    course: Single<&Course>,
) {
    for (entity, flyer) in flyers {
        let player = usize::from(flyer.and_then(|flyer| flyer.player).unwrap_or(0));
        let color = Color::WHITE.with_alpha(if flyer.is_some() { 1.0 } else { 0.35 });
        let sprite = |name, rect| Sprite { rect, color, ..Sprite::from_image(picture(name)) };
        let depth = Transform::from_xyz(
            0.0,
            0.0,
            Depth::Actors.z() + flyer.map_or(-2.0, |_| -(player as f32)),
        );
        let mut entity = commands.entity(entity);
        entity.insert((depth, Visibility::default(), Squash::default()));
        match course.mode() {
            Mode::Line => {
                // The line runs in front of the far half and behind the near one.
                let behind_line = Depth::Behind.z() - Depth::Actors.z();
                for (half, z) in [(0, behind_line), (1, 0.0)] {
                    let half = sprite("flappy/ring.png", frame(RING_FRAME, 2 * player + half));
                    entity.with_child((Part, half, Transform::from_xyz(0.0, 0.0, z)));
                }
            }
            Mode::Pipes => {
                let wings =
                    Flipbook { size: BIRD_FRAME, first: 3 * player, count: 3, per_second: 12.0 };
                entity.with_child((Part, sprite("flappy/hero.png", None), wings));
            }
        }
    }
}

fn animate_parts(
    parts: Query<(&ChildOf, &mut Transform), With<Part>>,
    owners: Query<AnyOf<(&Flyer, &Ghost)>>,
    course: Single<&Course>,
    state: Res<State<FlappyState>>,
    tuning: Res<Tuned<Flappy>>,
    time: Res<Time>,
) {
    let phase = 4.0 * time.elapsed_secs_wrapped();
    for (child_of, mut transform) in parts {
        let Ok((flyer, ghost)) = owners.get(child_of.parent()) else { continue };
        let flyer =
            flyer.map(|it| it.0).or(ghost.map(|it| it.flight.flyers[0])).unwrap_or_default();
        let (scale, tilt) = match course.mode() {
            Mode::Line => (Vec2::new(1.0, tuning.line.ring_opening / RING_OPENING), 0.0),
            Mode::Pipes => {
                (Vec2::splat(tuning.pipes.bird_radius / BIRD_RADIUS), flyer.speed / 380.0)
            }
        };
        let tilt = Quat::from_rotation_z(if flyer.crashed { -1.4 } else { tilt.clamp(-1.2, 0.5) });
        transform.rotation.smooth_nudge(&tilt, 16.0, time.delta_secs());
        transform.scale = scale.extend(1.0);
        // Two players circle each other, or one would hide the other.
        let bob = match flyer.player {
            None => Vec2::Y * 2.0 * ops::sin(phase),
            Some(player) => Vec2::from_angle(phase + PI * f32::from(player)) * Vec2::new(9.0, 4.0),
        };
        let bob = if *state == FlappyState::Hovering { bob } else { Vec2::ZERO };
        transform.translation = bob.extend(transform.translation.z);
    }
}

fn draw_colliders(
    flyers: Query<&Pose, With<Flyer>>,
    course: Single<&Course>,
    tuning: Res<Tuned<Flappy>>,
    (blend, origin, theme): (Res<Blend>, Res<Origin>, Res<Theme>),
    mut gizmos: Gizmos,
) {
    let colour = theme[Ink::Green];
    for (at, _) in flyers.iter().map(|pose| pose.blended(*blend)) {
        let reach = Vec2::Y * tuning.line.ring_opening / 2.0;
        match course.mode() {
            Mode::Line => gizmos.line_2d(at - reach, at + reach, colour),
            Mode::Pipes => drop(gizmos.circle_2d(at, tuning.pipes.bird_radius, colour)),
        }
    }
    for gap in course.points().iter().filter(|&&point| course.has_pipe_at(point)) {
        let centre = Vec2::new((gap.x - origin.0.x) as f32, gap.y);
        gizmos.rect_2d(centre, Vec2::new(tuning.pipes.width, tuning.pipes.gap), colour);
    }
}
