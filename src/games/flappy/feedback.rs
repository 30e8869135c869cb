//! Motion and sound in answer to flaps, points, medals and crashes.

use super::{
    Flappy, PLAYING,
    course::Course,
    flyer::{Flyer, Moment},
    hud::medals_won,
    looks::ink_of,
};
use crate::{shared::prelude::*, sim::flappy::Mode};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (answer_moments, cheer_progress).run_if(in_state(PLAYING)));
}

fn answer_moments(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    mut flyers: Query<(&Flyer, &Pose, &mut Squash)>,
) {
    for &moment in moments.read() {
        let (Moment::Flapped(entity) | Moment::Crashed(entity)) = moment;
        let Ok((flyer, pose, mut squash)) = flyers.get_mut(entity) else { continue };
        match moment {
            Moment::Flapped(_) => {
                squash.0 = -0.08;
                let drift = Drift { velocity: Vec2::new(20.0, -50.0), gravity: 60.0 };
                let puff = Burst::new(pose.position - Vec2::new(6.0, 8.0), ink_of(flyer), 4);
                commands.trigger(Burst { drift, speed: 35.0, size: 3.0, ..puff });
                commands.trigger(Sound::varied("flappy/flap.wav"));
            }
            Moment::Crashed(_) => {
                squash.0 = 0.35;
                // A moment's lift, and then it tumbles out of sight.
                let tumble = Drift { velocity: Vec2::Y * 120.0, gravity: 700.0 };
                commands.entity(entity).insert(tumble);
                let sparks = Burst::new(pose.position, ink_of(flyer), 26);
                commands.trigger(Burst { speed: 170.0, seconds: 0.8, size: 5.0, ..sparks });
                commands.trigger(Shake(5.0));
                commands.trigger(Sound::new("flappy/crash.wav"));
            }
        }
    }
}

fn cheer_progress(
    mut commands: Commands,
    course: Single<Ref<Course>>,
    player: Single<&Pose, With<CameraTarget>>,
    tuning: Res<Tuned<Flappy>>,
    mut last: Local<(u32, usize)>,
) {
    let stride = if course.mode() == Mode::Line { 50 } else { 1 };
    let now = (course.score() / stride, medals_won(&course, &tuning));
    let (milestones, medals) = std::mem::replace(&mut *last, now);
    let at = player.position + Vec2::new(30.0, 30.0);
    if course.is_added() {
        // A new run, or a jump in a replay, is no progress.
    } else if now.1 > medals {
        commands.trigger(Popup { at, text: "Medal!".into(), ink: Ink::Gold });
        commands.trigger(Burst { speed: 130.0, ..Burst::new(at, Ink::Cream, 20) });
        commands.trigger(Sound::new("flappy/medal.wav"));
    } else if now.0 > milestones {
        let text = if stride == 1 { "+1".into() } else { format!("{} m", now.0 * stride) };
        commands.trigger(Popup { at, text, ink: Ink::Cream });
        commands.trigger(Sound::varied("flappy/pass.wav"));
    }
}
