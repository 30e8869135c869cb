//! The broken line or the row of pipes that scrolls past.

use bevy::sprite::Anchor;

use super::{Flappy, FlappyState, PLAYING};
use crate::{
    shared::prelude::*,
    sim::flappy::{self as sim, Point},
};

/// A piece is made just off screen, and may be as long as the longest spacing.
const PIECE_RANGE: Vec2 = Vec2::new(sim::VIEW_AHEAD + 600.0, f32::INFINITY);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        scroll_path.in_set(TickSystems::Move).run_if(in_state(FlappyState::Flying)),
    )
    .add_systems(Update, (draw_new_pieces, fit_pipes).chain().run_if(in_state(PLAYING)));
}

#[derive(Component, Deref, DerefMut)]
#[require(InRun, DrawnUpTo(f64::MIN))]
pub struct Course(pub sim::Course);

/// The last point that has its sprites.
#[derive(Component)]
struct DrawnUpTo(f64);

/// Half of a pipe: 1 stands below its gap, and -1 hangs above.
#[derive(Component)]
struct PipeHalf(f32);

fn scroll_path(mut course: Single<&mut Course>, tuning: Res<Tuned<Flappy>>) {
    course.scroll(&tuning, tuning.course());
}

fn draw_new_pieces(
    mut commands: Commands,
    course: Single<(&Course, &mut DrawnUpTo)>,
    origin: Res<Origin>,
) {
    let (course, mut drawn) = course.into_inner();
    let place = |point: &Point| Vec2::new((point.x - origin.0.x) as f32, point.y);
    let segments = course.points().iter().zip(course.points().iter().skip(1));
    for (from, to) in segments.filter(|(_, to)| to.x > drawn.0) {
        if course.has_pipe_at(*to) {
            commands
                .spawn((piece(Pose::at(place(to))), children![pipe_half(1.0), pipe_half(-1.0)]));
        } else if course.mode() == sim::Mode::Line {
            let span = place(to) - place(from);
            let custom_size = Some(Vec2::new(span.length(), 5.0));
            let cord = Sprite { custom_size, ..Sprite::from_image(picture("flappy/line.png")) };
            let knot = (
                Sprite::from_image(picture("flappy/knot.png")),
                Transform::from_xyz(0.0, 0.0, 1.0),
            );
            let pose = Pose::new(place(from), span.to_angle());
            commands.spawn((piece(pose), cord, Anchor::CENTER_LEFT, children![knot]));
        }
    }
    drawn.0 = course.points().back().map_or(drawn.0, |last| last.x);
}

fn piece(pose: Pose) -> impl Bundle {
    (InRun, pose, Depth::Ground.transform(), Visibility::default(), StayNear(PIECE_RANGE))
}

fn pipe_half(side: f32) -> impl Bundle {
    (PipeHalf(side), Sprite::from_image(picture("flappy/pipe.png")), Anchor::TOP_CENTER)
}

/// Every frame, so that what is drawn is what is hit while the tuning changes.
fn fit_pipes(halves: Query<(&PipeHalf, &mut Sprite, &mut Transform)>, tuning: Res<Tuned<Flappy>>) {
    for (&PipeHalf(side), mut sprite, mut transform) in halves {
        sprite.custom_size = Some(Vec2::new(tuning.pipes.width, STAGE.y));
        transform.translation.y = -side * tuning.pipes.gap / 2.0;
        transform.scale.y = side;
    }
}
