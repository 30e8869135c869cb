//! The engine's note, tyre marks, and motion and sound in answer to laps and crashes.

use super::{Lens, Livery, ViewSystems};
use crate::{
    games::car::{
        CarState,
        ghost::BestLap,
        racer::{Body, Course, Player},
        swarm::{NewGeneration, Swarm},
        timing::{Moment, MomentKind, Timesheet},
    },
    shared::prelude::*,
};

const BURST_FRAME: Vec2 = Vec2::splat(32.0);
/// Tyres mark the road above this share of the hardest cornering, or of the top speed a second.
const SKID_CORNERING: f32 = 0.4;
const SKID_BRAKING: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        leave_marks.in_set(TickSystems::Decorate).run_if(in_state(CarState::Driving)),
    )
    .add_systems(
        Update,
        (start_engine, rev_engine, answer_moments, cheer_champions, fade_marks)
            .in_set(ViewSystems::Draw),
    );
}

/// Lies on the road at this opacity, and fades.
#[derive(Component)]
#[require(InRun)]
struct Mark(f32);

fn start_engine(mut commands: Commands, cars: Query<(Entity, &Livery), Added<Livery>>) {
    for (car, _) in cars.iter().filter(|(_, livery)| **livery == Livery::Player) {
        commands.entity(car).insert(SoundLoop(Sound::new("car/engine.wav")));
    }
}

fn rev_engine(player: Single<(&Body, &Course, &mut SoundLoop)>, run: Res<Run>) {
    let (body, course, mut engine) = player.into_inner();
    let share = (body.speed / course.chassis.top_speed).abs().min(1.0);
    engine.pitch = 0.8 + 1.6 * share;
    engine.volume = if body.crash.is_some() || run.over { 0.0 } else { 0.45 + 0.55 * share };
}

fn leave_marks(
    mut commands: Commands,
    cars: Query<(Ref<Body>, &Pose, &Course), With<Livery>>,
    (lens, theme): (Res<Lens>, Res<Theme>),
) {
    for (body, pose, course) in
        cars.iter().filter(|(body, ..)| body.is_changed() && !lens.shows_all)
    {
        let chassis = &course.chassis;
        let share = body.speed / chassis.top_speed;
        let cornering = share * share * (body.steering / chassis.steering_limit).abs();
        let braking = -body.acceleration * share.signum() / chassis.top_speed;
        if cornering < SKID_CORNERING && braking < SKID_BRAKING {
            continue;
        }
        let size = Vec2::new((body.speed * TICK_SECONDS * lens.zoom).abs(), 2.0);
        for side in [-0.35, 0.35] {
            let wheel =
                Rot2::radians(pose.angle) * (chassis.size * lens.zoom * Vec2::new(-0.3, side));
            let place = Depth::Ground
                .at(pose.position + wheel)
                .with_rotation(Quat::from_rotation_z(pose.angle));
            commands.spawn((
                Mark(0.45),
                Sprite::from_color(theme[Ink::Night], size),
                place,
                Lifetime::seconds(2.0),
            ));
        }
    }
}

fn fade_marks(marks: Query<(&Mark, &Lifetime, &mut Sprite)>) {
    for (mark, lifetime, mut sprite) in marks {
        sprite.color.set_alpha(mark.0 * (3.0 * lifetime.share_left()).min(1.0));
    }
}

fn answer_moments(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    cars: Query<(&Pose, &Livery, &Timesheet, Has<Player>)>,
    (lens, best): (Res<Lens>, Res<BestLap>),
) {
    for &Moment { car, kind } in moments.read() {
        let Ok((pose, livery, sheet, is_player)) = cars.get(car) else { continue };
        let sparks = |at, ink, count| Burst { drift: default(), ..Burst::new(at, ink, count) };
        match kind {
            MomentKind::Crashed(point) => {
                let at = lens.to_stage(point);
                let flames = Flipbook { size: BURST_FRAME, first: 0, count: 4, per_second: 14.0 };
                let sprite = |name| Sprite::from_image(picture(name));
                commands.spawn((
                    InRun,
                    sprite("car/burst.png"),
                    flames,
                    Depth::Front.at(at),
                    Lifetime::seconds(0.3),
                ));
                commands.trigger(Burst { speed: 130.0, ..sparks(at, Ink::Orange, 18) });
                commands.trigger(sparks(at, livery.ink(), 8));
                if is_player {
                    commands.spawn((
                        Mark(1.0),
                        sprite("car/cross.png"),
                        Depth::Front.at(at),
                        Lifetime::seconds(20.0),
                    ));
                    commands.trigger(Shake(6.0));
                    commands.trigger(Sound::varied("car/crash.wav"));
                }
            }
            MomentKind::PutBack => commands.trigger(sparks(pose.position, Ink::Mist, 10)),
            MomentKind::Lapped { ticks } if is_player => {
                let is_best = best.ticks().or(sheet.best_lap) >= Some(ticks);
                let ink = if is_best { Ink::Gold } else { Ink::Cream };
                commands.trigger(Popup {
                    at: pose.position + Vec2::Y * 16.0,
                    text: clock(ticks),
                    ink,
                });
                commands.trigger(Burst {
                    speed: 150.0,
                    seconds: 0.8,
                    ..sparks(pose.position, ink, 24)
                });
                commands.trigger(Sound::new(if is_best { "car/best.wav" } else { "car/lap.wav" }));
            }
            MomentKind::Lapped { .. } => {}
        }
    }
}

/// A fanfare for the first clean trial, and a chime for each quicker one.
fn cheer_champions(
    mut commands: Commands,
    mut generations: MessageReader<NewGeneration>,
    swarm: Single<Ref<Swarm>>,
    mut last: Local<Option<f32>>,
) {
    let lap = swarm.champion().and_then(|champion| champion.lap_seconds);
    let before = std::mem::replace(&mut *last, lap);
    if generations.read().count() > 0 && !swarm.is_added() {
        match (before, lap) {
            (None, Some(_)) => commands.trigger(Sound::new("car/best.wav")),
            (Some(before), Some(lap)) if lap < before => {
                commands.trigger(Sound::varied("car/generation.wav"))
            }
            _ => {}
        }
    }
}
