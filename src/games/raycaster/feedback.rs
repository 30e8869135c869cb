//! Sound, flashes and sparks in answer to what happens.

use super::{Frame, PLAYING, Raycaster, player::Player};
use crate::{
    shared::prelude::*,
    sim::raycaster::{
        Cell,
        render::{self, Picture},
        rules::Event,
    },
};

/// Cells over which a sound falls to half its volume.
const HALF_VOLUME_DISTANCE: f32 = 6.0;
/// Where words about the player's own deeds float up from: just above the crosshair.
const POPUP_PLACE: Vec2 = Vec2::new(0.0, 22.0);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Moment>().add_systems(OnEnter(PLAYING), spawn_flash).add_systems(
        Update,
        (play_sounds, spawn_puffs, show_gains, flash_screen).in_set(Frame::Prepare),
    );
}

/// What has just happened.
#[derive(Message, Clone, Copy, Deref)]
pub struct Moment(pub Event);

impl Moment {
    /// The `report` that the rules' phases take.
    pub fn to(writer: &mut MessageWriter<Self>) -> impl FnMut(Event) {
        |event| {
            writer.write(Self(event));
        }
    }
}

/// A spark or a blast in the level, which shows its pictures one after another.
#[derive(Component)]
#[require(InRun)]
pub struct Puff {
    position: Vec2,
    pictures: &'static [Picture],
}

impl Puff {
    pub fn sprite(&self, lifetime: Lifetime) -> render::Sprite {
        let shown = ((1.0 - lifetime.share_left()) * self.pictures.len() as f32) as usize;
        let picture = self.pictures[shown.min(self.pictures.len() - 1)];
        render::Sprite { position: self.position, picture }
    }
}

/// A wash of colour over the whole view.
#[derive(Component)]
struct Flash;

fn spawn_flash(mut commands: Commands) {
    // Large enough to cover the stage while it shakes.
    let sprite = Sprite::from_color(Color::NONE, 1.2 * STAGE);
    commands.spawn((
        Flash,
        DespawnOnExit(PLAYING),
        sprite,
        Tint(Ink::Red),
        Depth::Front.transform(),
    ));
}

fn play_sounds(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    player: Single<&Player>,
) {
    for moment in moments.read() {
        let from = |name, at: Vec2| {
            let distance = at.distance(player.pose.position);
            Sound::varied(name).with_volume(1.0 / (1.0 + distance / HALF_VOLUME_DISTANCE))
        };
        commands.trigger(match **moment {
            Event::Missed(_) => continue,
            Event::Fired => Sound::varied("raycaster/fire.wav"),
            Event::Wounded(at) => from("raycaster/hit.wav", at),
            Event::Killed(at) => from("raycaster/kill.wav", at),
            Event::Alerted(at) => from("raycaster/alert.wav", at),
            Event::Attacked(at) => from("raycaster/attack.wav", at),
            Event::DoorOpened(at) => from("raycaster/door.wav", at),
            Event::Hurt(_) if player.health == 0 => {
                Sound::new("raycaster/kill.wav").with_pitch(0.5)
            }
            Event::Hurt(_) => Sound::varied("raycaster/hurt.wav"),
            Event::Took(Cell::Key) => Sound::new("raycaster/key.wav"),
            Event::Took(Cell::Health) => Sound::new("raycaster/health.wav"),
            Event::Took(_) => Sound::varied("raycaster/gem.wav"),
            Event::Unlocked => Sound::new("raycaster/door.wav").with_pitch(0.75),
            Event::NeedsKey => Sound::new("raycaster/locked.wav"),
            Event::Exited => Sound::new("raycaster/exit.wav"),
        });
    }
}

fn spawn_puffs(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    player: Single<&Player>,
) {
    for moment in moments.read() {
        let (at, pictures, seconds): (_, &[_], _) = match **moment {
            Event::Missed(at) | Event::Wounded(at) => (at, &[Picture::Spark], 0.1),
            Event::Killed(at) => (at, &[Picture::Burst, Picture::Smoke], 0.3),
            _ => continue,
        };
        // A little nearer, or the wall that it is on would hide half of it.
        let position = at.move_towards(player.pose.position, 0.15);
        commands.spawn((Puff { position, pictures }, Lifetime::seconds(seconds)));
    }
}

fn show_gains(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    tuning: Res<Tuned<Raycaster>>,
) {
    for moment in moments.read() {
        let (text, ink) = match **moment {
            Event::Took(Cell::Key) => ("A key!".into(), Ink::Gold),
            Event::Took(Cell::Health) => ("Health".into(), Ink::Green),
            Event::Took(_) => (format!("+{}", tuning.rewards.gem), Ink::Cyan),
            Event::Unlocked => ("Unlocked".into(), Ink::Gold),
            _ => continue,
        };
        commands.trigger(Burst { speed: 110.0, ..Burst::new(Vec2::new(0.0, -50.0), ink, 14) });
        commands.trigger(Popup { at: POPUP_PLACE, text, ink });
    }
}

fn flash_screen(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    flash: Single<(&mut Sprite, &mut Tint), With<Flash>>,
    player: Single<&Player>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (mut sprite, mut tint) = flash.into_inner();
    let rest = if player.health == 0 { 0.12 } else { 0.0 };
    let mut opacity = (sprite.color.alpha() * ops::exp(-7.0 * time.delta_secs()) - 1e-4).max(rest);
    for moment in moments.read() {
        (tint.0, opacity) = match **moment {
            Event::Hurt(from) => {
                // Sparks on the side of the screen that the blow came from.
                let way = (from - player.pose.position).normalize_or_zero();
                let forward = player.pose.forward();
                let side = Vec2::new(forward.perp_dot(way), forward.dot(way)) * 0.4 * STAGE;
                commands.trigger(Burst {
                    speed: 140.0,
                    size: 6.0,
                    ..Burst::new(side, Ink::Red, 18)
                });
                commands.trigger(Shake(4.0));
                (Ink::Red, 0.14)
            }
            Event::Exited => (Ink::Green, 0.5),
            _ => continue,
        };
        opacity *= if settings.reduced_motion { 0.3 } else { 1.0 };
    }
    sprite.color.set_alpha(opacity);
}
