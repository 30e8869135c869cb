//! The first-person view: columns drawn on the CPU into an image, at the window's own resolution.

use bevy::{
    asset::RenderAssetUsages,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    Frame, PLAYING, Raycaster, RaycasterState,
    editor::PREVIEW,
    enemies::{Bolt, Enemy},
    feedback::Puff,
    level::{Level, Stage},
    mouse::Glance,
    player::Player,
    skin::Skin,
};
use crate::{
    shared::prelude::*,
    sim::raycaster::{
        self as sim,
        render::{self, Picture, Renderer, Scene},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sight>().add_systems(OnEnter(PLAYING), spawn_view).add_systems(
        Update,
        (gather_sight.in_set(Frame::Prepare), draw_columns.in_set(Frame::Draw)),
    );
}

/// What there is to see in this frame, between two ticks. It only changes when the picture would.
#[derive(Resource, Default, PartialEq)]
pub struct Sight {
    pub pose: sim::Pose,
    sprites: Vec<render::Sprite>,
    level: (u64, sim::Doors),
    view: Option<sim::View>,
}

#[derive(Component, Deref, DerefMut)]
#[require(Sprite)]
struct View(Renderer);

fn spawn_view(mut commands: Commands) {
    commands.insert_resource(Sight::default());
    let mut renderer = Renderer::default();
    renderer.parallel = true;
    commands.spawn((Name::new("View"), DespawnOnExit(PLAYING), View(renderer)));
}

fn gather_sight(
    player: Single<&Pose, With<Player>>,
    level: Single<(&Level, &Stage)>,
    enemies: Query<(&Enemy, &Pose)>,
    bolts: Query<&Pose, With<Bolt>>,
    puffs: Query<(&Puff, &Lifetime)>,
    (blend, glance): (Res<Blend>, Res<Glance>),
    tuning: Res<Tuned<Raycaster>>,
    mut sight: ResMut<Sight>,
) {
    let ((level, stage), (position, angle)) = (*level, player.blended(*blend));
    let at = |pose: &Pose, picture| render::Sprite { position: pose.blended(*blend).0, picture };
    let sprites = (enemies.iter().map(|(enemy, pose)| at(pose, enemy.sprite(stage.ticks).picture)))
        .chain(bolts.iter().map(|pose| at(pose, Picture::Bolt)))
        .chain(puffs.iter().map(|(puff, lifetime)| puff.sprite(*lifetime)));
    sight.set_if_neq(Sight {
        pose: sim::Pose { position, heading: angle.to_degrees() - glance.lead(*blend) },
        sprites: sprites.collect(),
        level: (level.grid().hash(), level.doors.clone()),
        view: Some(tuning.view.clone()),
    });
}

fn draw_columns(
    view: Single<(&mut View, &mut Sprite, &mut Transform)>,
    level: Single<&Level>,
    (sight, skin): (Res<Sight>, Res<Skin>),
    (state, pixels): (Res<State<RaycasterState>>, Res<StagePixels>),
    tuning: Res<Tuned<Raycaster>>,
    mut images: ResMut<Assets<Image>>,
) {
    if !(sight.is_changed() || skin.is_changed() || state.is_changed() || pixels.is_changed()) {
        return;
    }
    let (mut renderer, mut sprite, mut transform) = view.into_inner();
    let place = match **state {
        RaycasterState::Exploring => Rect::from_corners(Vec2::ZERO, STAGE),
        RaycasterState::Editing => PREVIEW,
    };
    let size = (pixels.as_vec2() * place.size() / STAGE).round().as_uvec2().max(UVec2::ONE);
    *transform = Depth::Sky.at(to_world(place.center()));
    sprite.custom_size = Some(place.size());
    sprite.rect = Some(Rect::from_corners(Vec2::ZERO, size.as_vec2()));

    let scene = Scene {
        level: &level,
        skin: &skin,
        sprites: &sight.sprites,
        pose: sight.pose,
        view: &tuning.view,
    };
    paint_image(&mut sprite.image, &mut images, Renderer::padded(size), |rgba| {
        renderer.draw(scene, size, rgba);
    });
}

/// From UI pixels to the world, in which the camera never moves.
fn to_world(stage: Vec2) -> Vec2 {
    (stage - STAGE / 2.0) * Vec2::new(1.0, -1.0)
}

/// Hands `paint` the RGBA bytes of the handle's image, which is replaced if it is not of this size.
pub fn paint_image(
    handle: &mut Handle<Image>,
    images: &mut Assets<Image>,
    size: UVec2,
    paint: impl FnOnce(&mut [u8]),
) {
    if *handle == Handle::default() || images.get(&*handle).is_none_or(|it| it.size() != size) {
        *handle = images.add(Image::new_fill(
            Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            TextureDimension::D2,
            &[0; 4],
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        ));
    }
    if let Some(mut image) = images.get_mut(&*handle)
        && let Some(rgba) = &mut image.data
    {
        paint(rgba);
    }
}
