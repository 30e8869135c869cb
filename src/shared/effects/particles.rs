//! Sparks, dust and floating words.

use bevy::{prelude::*, text::FontSmoothing};
use rand::RngExt;

use super::DecorRng;
use crate::{
    shared::{
        assets::{Ink, Tint, picture},
        despawn::Lifetime,
        hud::TextSize,
        pose::Pose,
        run::InRun,
        saves::Settings,
        stage::Depth,
        tick::{Tick, TickSystems},
    },
    sim::TICK_SECONDS,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, drift.in_set(TickSystems::Decorate))
        .add_systems(Update, (shrink_sparks, fade_popups))
        .add_observer(spawn_burst)
        .add_observer(spawn_popup);
}

/// Moves decoration along, in pixels a second.
#[derive(Component, Clone, Copy, Default)]
#[require(Pose)]
pub struct Drift {
    pub velocity: Vec2,
    /// Downwards.
    pub gravity: f32,
}

/// Trigger this to throw sparks. Start from [`Burst::new`].
#[derive(Event, Clone, Copy)]
pub struct Burst {
    pub at: Vec2,
    pub ink: Ink,
    pub count: u32,
    /// Of the fastest, in any direction.
    pub speed: f32,
    /// What they all share.
    pub drift: Drift,
    pub seconds: f32,
    /// Pixels across, at birth.
    pub size: f32,
}

impl Burst {
    /// Small sparks that fall and last half a second.
    pub fn new(at: Vec2, ink: Ink, count: u32) -> Self {
        let drift = Drift { velocity: Vec2::ZERO, gravity: 240.0 };
        Self { at, ink, count, speed: 90.0, drift, seconds: 0.5, size: 4.0 }
    }
}

/// Trigger this to float a word or a number up from a place in the world.
#[derive(Event)]
pub struct Popup {
    pub at: Vec2,
    pub text: String,
    pub ink: Ink,
}

#[derive(Component)]
struct Spark {
    size: f32,
}

#[derive(Component)]
struct Fading;

fn drift(drifters: Query<(&mut Pose, &mut Drift)>) {
    for (mut pose, mut drift) in drifters {
        drift.velocity.y -= drift.gravity * TICK_SECONDS;
        pose.position += drift.velocity * TICK_SECONDS;
    }
}

fn spawn_burst(
    burst: On<Burst>,
    mut commands: Commands,
    settings: Res<Settings>,
    mut rng: ResMut<DecorRng>,
) {
    let count = if settings.reduced_motion { burst.count.div_ceil(3) } else { burst.count };
    for _ in 0..count {
        let direction = Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU));
        let velocity = burst.drift.velocity + direction * burst.speed * rng.random_range(0.3..1.0);
        let custom_size = Some(Vec2::splat(burst.size));
        commands.spawn((
            InRun,
            Spark { size: burst.size },
            Sprite { custom_size, ..Sprite::from_image(picture("shared/spark.png")) },
            Tint(burst.ink),
            Pose::at(burst.at),
            Depth::Particles.transform(),
            Drift { velocity, ..burst.drift },
            Lifetime::seconds(burst.seconds * rng.random_range(0.6..1.0)),
        ));
    }
}

fn spawn_popup(popup: On<Popup>, mut commands: Commands) {
    commands.spawn((
        InRun,
        Fading,
        Text2d::new(&popup.text),
        TextSize::Small.font().with_font_smoothing(FontSmoothing::None),
        Tint(popup.ink),
        Pose::at(popup.at),
        Depth::Overlay.transform(),
        Drift { velocity: Vec2::new(0.0, 50.0), gravity: 60.0 },
        Lifetime::seconds(0.8),
    ));
}

fn shrink_sparks(sparks: Query<(&Spark, &Lifetime, &mut Sprite)>) {
    for (spark, lifetime, mut sprite) in sparks {
        sprite.custom_size = Some(Vec2::splat((spark.size * lifetime.share_left()).ceil()));
    }
}

fn fade_popups(popups: Query<(&Lifetime, &mut TextColor), With<Fading>>) {
    for (lifetime, mut colour) in popups {
        colour.set_alpha((lifetime.share_left() * 3.0).min(1.0));
    }
}
