//! The player's beams, or the leader's, each with its length.

use bevy::{
    sprite::{Anchor, Text2dShadow},
    text::FontSmoothing,
};

use super::{Lens, Livery, ViewSystems};
use crate::{
    games::car::racer::{Beams, Course, Player},
    shared::{camera::CameraSystems, prelude::*, widgets::shown_if},
    sim::car as sim,
};

/// A longer beam has its length beside it, and not at its tip, in stage pixels.
const LABEL_REACH: f32 = 96.0;
/// A beam of fewer car lengths turns red.
const DANGER: f32 = 0.7;
/// Of one digit of a label, in stage pixels.
const DIGIT: Vec2 = Vec2::new(6.0, 12.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_beams, aim_beams).chain().in_set(ViewSystems::Draw))
        .add_systems(
            PostUpdate,
            align_labels.after(CameraSystems).before(TransformSystems::Propagate),
        );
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
        commands.spawn((part(Kind::Label), Text2d::default(), Anchor::BOTTOM_LEFT, font, shadow));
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
        visibility.set_if_neq(shown_if(is_shown));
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

/// Centres each label on whole pixels of the screen. Between two, its letters would lose a column.
fn align_labels(
    labels: Query<(&Text2d, &mut Transform), (With<BeamPart>, Changed<Transform>)>,
    camera: Single<&Transform, (With<StageCamera>, Without<BeamPart>)>,
    pixels: Res<StagePixels>,
) {
    let (screen_corner, scale) =
        (camera.translation.truncate() - STAGE / 2.0, pixels.as_vec2() / STAGE);
    for (text, mut transform) in labels {
        let corner =
            transform.translation.truncate() - DIGIT * Vec2::new(text.len() as f32, 1.0) / 2.0;
        *transform =
            Depth::Front.at(screen_corner + ((corner - screen_corner) * scale).round() / scale);
    }
}
