//! The weapon in the player's hand, which sways, kicks, and is put away on a peaceful map.

use bevy::sprite::Anchor;

use super::{Frame, RaycasterState, enemies::Enemy, feedback::Moment, player::Player, view::Sight};
use crate::{shared::prelude::*, sim::raycaster::rules::Event};

const FRAME: Vec2 = Vec2::splat(72.0);
/// Its picture has the pixels of a wall that is two or three cells away.
const SCALE: f32 = 2.0;
/// Radians of sway for each cell walked.
const SWAY_RATE: f32 = 2.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(RaycasterState::Exploring), spawn_weapon)
        .add_systems(Update, move_weapon.in_set(Frame::Draw));
}

#[derive(Component, Default)]
struct Weapon {
    /// 1 at a shot, and falling to 0.
    kick: f32,
    /// From 0, in hand, to 1, out of sight.
    lowered: f32,
    sway: f32,
    /// Where the player was in the last frame.
    place: Vec2,
}

fn spawn_weapon(mut commands: Commands) {
    commands.spawn((
        Name::new("Weapon"),
        DespawnOnExit(RaycasterState::Exploring),
        Weapon { lowered: 1.0, ..default() },
        Sprite {
            custom_size: Some(FRAME * SCALE),
            ..Sprite::from_image(picture("raycaster/weapon.png"))
        },
        Anchor::BOTTOM_CENTER,
        Depth::Actors.at(-STAGE),
    ));
}

fn move_weapon(
    weapon: Single<(&mut Weapon, &mut Sprite, &mut Transform)>,
    player: Single<&Player>,
    enemies: Query<(), With<Enemy>>,
    mut moments: MessageReader<Moment>,
    (sight, settings, time): (Res<Sight>, Res<Settings>, Res<Time>),
) {
    let (mut weapon, mut sprite, mut transform) = weapon.into_inner();
    let is_needed = !enemies.is_empty() || player.kills > 0 || player.reload > 0;
    let lowered = if is_needed && player.health > 0 { 0.0 } else { 1.0 };
    weapon.lowered.smooth_nudge(&lowered, 9.0, time.delta_secs());
    weapon.kick.smooth_nudge(&0.0, 12.0, time.delta_secs());
    if moments.read().filter(|moment| ***moment == Event::Fired).count() > 0 {
        (weapon.kick, weapon.lowered) = (1.0, 0.0);
    }
    let walked =
        std::mem::replace(&mut weapon.place, sight.pose.position).distance(sight.pose.position);
    if !settings.reduced_motion {
        weapon.sway = (weapon.sway + SWAY_RATE * walked) % std::f32::consts::TAU;
    }
    let (sin, cos) = ops::sin_cos(weapon.sway);
    let drop = 6.0 + 5.0 * cos.abs() + 10.0 * weapon.kick + FRAME.y * SCALE * weapon.lowered;
    *transform = Depth::Actors.at(Vec2::new(7.0 * sin, -STAGE.y / 2.0 - drop));
    sprite.rect = frame(FRAME, usize::from(weapon.kick > 0.4));
}
