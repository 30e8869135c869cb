//! Motion and sound in answer to each moment of play.

use super::{
    ViewSystems,
    debris::Shatter,
    hero::{self, Hero},
    items::flattened,
};
use crate::{
    games::world::{
        Breed,
        moment::{Happening, Moment},
    },
    shared::prelude::*,
};

/// The pentatonic scale, as pitches. A streak of coins or of stomps climbs it.
const SCALE: [f32; 6] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0];
/// Coins that are no farther apart than this many seconds are a streak.
const STREAK_SECONDS: f32 = 0.5;
/// A landing at this many pixels a second is as hard as they look.
const HARD_LANDING: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (answer_footwork, answer_rewards, answer_mishaps).chain().in_set(ViewSystems::React),
    );
}

fn step_of_scale(step: usize) -> f32 {
    SCALE[step.min(SCALE.len() - 1)]
}

fn dust(at: Vec2, count: u32, speed: f32) -> Burst {
    let drift = Drift { velocity: Vec2::Y * 14.0, gravity: 20.0 };
    Burst { drift, speed, seconds: 0.35, ..Burst::new(at, Ink::Mist, count) }
}

fn answer_footwork(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    mut squash: Single<&mut Squash, With<Hero>>,
    origin: Res<Origin>,
) {
    for moment in moments.read() {
        let at = moment.seen_from(&origin);
        match moment.what {
            Happening::Jumped => {
                squash.0 = -0.3;
                commands.trigger(dust(at - Vec2::Y * 6.0, 4, 40.0));
                commands.trigger(Sound::varied("world/jump.wav"));
            }
            Happening::Landed { speed } => {
                let force = (speed / HARD_LANDING).clamp(0.2, 1.0);
                squash.0 = 0.36 * force;
                commands.trigger(dust(at, (7.0 * force) as u32, 60.0 * force));
                commands.trigger(Sound::varied("world/land.wav").with_volume(force));
            }
            Happening::HitHead => {
                squash.0 = 0.2;
                commands.trigger(Burst::new(at + Vec2::Y * 20.0, Ink::Cream, 3));
                commands.trigger(Sound::varied("world/bump.wav"));
            }
            Happening::Sprang => {
                squash.0 = -0.5;
                commands.trigger(Burst::new(at, Ink::Cyan, 8));
                commands.trigger(Sound::varied("world/spring.wav"));
            }
            _ => {}
        }
    }
}

fn answer_rewards(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    mut squash: Single<&mut Squash, With<Hero>>,
    origin: Res<Origin>,
    time: Res<Time>,
    mut streak: Local<(usize, f32)>,
) {
    for moment in moments.read() {
        let at = moment.seen_from(&origin);
        let popup = |text: String, rise: f32, ink| Popup { at: at + Vec2::Y * rise, text, ink };
        match moment.what {
            Happening::Collected { is_gem: false, .. } => {
                let (length, last) = *streak;
                let goes_on = time.elapsed_secs() - last < STREAK_SECONDS;
                *streak = (if goes_on { length + 1 } else { 0 }, time.elapsed_secs());
                commands.trigger(Burst {
                    speed: 70.0,
                    seconds: 0.35,
                    ..Burst::new(at, Ink::Gold, 5)
                });
                commands.trigger(Sound::new("world/coin.wav").with_pitch(step_of_scale(streak.0)));
            }
            Happening::Collected { coins, .. } => {
                commands.trigger(Burst { speed: 120.0, ..Burst::new(at, Ink::Cyan, 16) });
                commands.trigger(popup(format!("+{coins} coins"), 12.0, Ink::Cyan));
                commands.trigger(Sound::new("world/gem.wav"));
            }
            Happening::WonLife => {
                commands.trigger(popup("+★".into(), 26.0, Ink::Gold));
                commands.trigger(Sound::new("world/life.wav"));
            }
            Happening::Stomped { breed, chain, points } => {
                squash.0 = -0.3;
                let ink = match breed {
                    Breed::Walker | Breed::Spiked => Ink::Red,
                    Breed::Bouncer => Ink::Pink,
                    Breed::Flier => Ink::Violet,
                };
                let remains = (flattened(breed), Squash(0.3), Lifetime::seconds(0.2));
                commands.spawn((InRun, Pose::at(at), Depth::Actors.transform(), remains));
                commands.trigger(Shatter { at, ink });
                commands.trigger(Burst { speed: 130.0, ..Burst::new(at, Ink::Cream, 8) });
                commands.trigger(popup(
                    points.to_string(),
                    16.0,
                    if chain > 0 { Ink::Gold } else { Ink::Cream },
                ));
                commands.trigger(Shake(1.5));
                commands.trigger(
                    Sound::new("world/stomp.wav").with_pitch(step_of_scale(chain as usize)),
                );
            }
            Happening::ReachedCheckpoint => {
                commands.trigger(Burst {
                    speed: 120.0,
                    ..Burst::new(at + Vec2::Y * 34.0, Ink::Cyan, 18)
                });
                commands.trigger(popup("Checkpoint".into(), 52.0, Ink::Cyan));
                commands.trigger(Sound::new("world/checkpoint.wav"));
            }
            Happening::TimeUp => commands.trigger(Sound::new("world/life.wav")),
            _ => {}
        }
    }
}

fn answer_mishaps(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    mut hero: Single<(&mut Hero, &mut Squash)>,
    mut camera: Single<&mut CameraFollow>,
    origin: Res<Origin>,
) {
    let (hero, squash) = &mut *hero;
    for moment in moments.read() {
        let at = moment.seen_from(&origin);
        let middle = at + Vec2::Y * 10.0;
        match moment.what {
            Happening::Hurt => {
                (hero.reeling, squash.0) = (0.3, 0.3);
                commands.trigger(Burst {
                    speed: 150.0,
                    size: 5.0,
                    ..Burst::new(middle, Ink::Gold, 16)
                });
                commands.trigger(Shake(4.0));
                commands.trigger(Sound::new("world/hurt.wav"));
            }
            Happening::Fell => {
                let drift = Drift { velocity: Vec2::Y * 260.0, gravity: 500.0 };
                commands.trigger(Burst {
                    drift,
                    seconds: 0.9,
                    size: 5.0,
                    ..Burst::new(middle, Ink::Gold, 18)
                });
                commands.trigger(Shake(3.0));
                commands.trigger(Sound::new("world/fall.wav"));
            }
            Happening::Respawned => {
                camera.snap();
                squash.0 = -0.6;
                commands.trigger(Burst::new(middle, Ink::Green, 14));
                commands.trigger(Sound::new("world/respawn.wav"));
            }
            Happening::Lost => {
                let tumble = Drift { velocity: Vec2::Y * 260.0, gravity: 900.0 };
                commands.spawn((
                    InRun,
                    hero::reeling(),
                    Pose::at(middle),
                    Depth::Particles.transform(),
                    tumble,
                    Lifetime::seconds(2.0),
                ));
                commands.trigger(Sound::new("world/lost.wav"));
            }
            _ => {}
        }
    }
}
