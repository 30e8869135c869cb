//! The player's beams, or the leader's, each with its length.

use bevy::{
    sprite::{Anchor, Text2dShadow},
    text::FontSmoothing,
};

use super::{Lens, Livery, ViewSystems};
use crate::{
    games::car::racer::{Beams, Course, Player},
    shared::prelude::*,
    sim::car as sim,
};

/// A longer beam has its length beside it, and not at its tip, in stage pixels.
const LABEL_REACH: f32 = 96.0;
/// A beam of fewer car lengths turns red.
const DANGER: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_beams, aim_beams).chain().in_set(ViewSystems::Draw));
}

#[derive(Component, Clone, Copy)]
#[require(InRun)]
struct BeamPart {
    beam: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ray,
    Tip,
    Label,
}

fn spawn_beams(
    mut commands: Commands,
    beams: Single<&Beams, (With<Player>, With<Livery>)>,
    parts: Query<&BeamPart>,
) {
    for beam in parts.iter().filter(|part| part.kind == Kind::Ray).count()..beams.len() {
        let part = |kind| (BeamPart { beam, kind }, Tint(Ink::Cyan));
        let sprite =
            |alpha, side| Sprite::from_color(Color::WHITE.with_alpha(alpha), Vec2::splat(side));
        commands.spawn((part(Kind::Ray), sprite(0.35, 1.0), Anchor::CENTER_LEFT));
        commands.spawn((part(Kind::Tip), sprite(1.0, 3.0)));
        let font = TextSize::Small.font().with_font_smoothing(FontSmoothing::None);
        let shadow = Text2dShadow { offset: Vec2::new(1.0, -1.0), color: Color::BLACK };
        commands.spawn((part(Kind::Label), Text2d::default(), font, shadow));
    }
}

fn aim_beams(
    player: Single<(&Pose, &Beams, &Course, &Livery), With<Player>>,
    parts: Query<(&BeamPart, &mut Transform, &mut Visibility, &mut Tint, Option<&mut Text2d>)>,
    (blend, lens): (Res<Blend>, Res<Lens>),
) {
    let (pose, beams, course, livery) = *player;
    let (origin, angle) = pose.blended(*blend);
    let facing = sim::Pose::new(Vec2::ZERO, angle.to_degrees());
    for (part, mut transform, mut visibility, mut tint, text) in parts {
        let beam = course.sensors.directions(facing).zip(beams.iter()).nth(part.beam);
        let is_shown = beam.is_some_and(|(_, &length)| match part.kind {
            Kind::Ray => true,
            Kind::Tip => length < course.sensors.range(),
            Kind::Label => !lens.shows_all,
        });
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        let Some((direction, &length)) = beam.filter(|_| is_shown) else { continue };
        let (direction, reach) = (direction * Vec2::new(1.0, -1.0), length * lens.zoom);
        *transform = match part.kind {
            Kind::Ray => Depth::Ground
                .at(origin)
                .with_rotation(Quat::from_rotation_z(direction.to_angle()))
                .with_scale(Vec3::new(reach, 1.0, 1.0)),
            Kind::Tip => Depth::Front.at(origin + direction * reach),
            Kind::Label if reach > LABEL_REACH => {
                Depth::Front.at(origin + direction * LABEL_REACH + direction.perp() * 11.0)
            }
            Kind::Label => Depth::Front.at(origin + direction * (reach + 17.0).max(30.0)),
        };
        tint.set_if_neq(Tint(if length < DANGER * course.chassis.size.x {
            Ink::Red
        } else {
            livery.ink()
        }));
        if let Some(text) = text {
            text.map_unchanged(|text| &mut text.0).set_if_neq(format!("{length:.0}"));
        }
    }
}
