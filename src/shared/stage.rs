//! The 640 x 360 stage that everything is laid out on, scaled to fit the window.

use bevy::{
    camera::{ScalingMode, Viewport},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    ui::UiSystems,
    window::PrimaryWindow,
};

use super::camera::CameraFollow;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .insert_resource(StagePixels(STAGE.as_uvec2()))
        .add_systems(PreUpdate, (fit_stage, locate_pointer).chain().after(UiSystems::Focus));

    // Now and not at startup, since a game may be entered before that.
    app.world_mut().spawn((
        Name::new("Camera"),
        StageCamera,
        Camera2d,
        CameraFollow::default(),
        Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: STAGE.x, height: STAGE.y },
            ..OrthographicProjection::default_2d()
        }),
        Msaa::Off,
        Tonemapping::None,
    ));
}

/// The stage's size, in world units and in UI pixels alike.
pub const STAGE: Vec2 = Vec2::new(640.0, 360.0);

/// How many real pixels the stage covers.
#[derive(Resource, Clone, Copy, PartialEq, Deref)]
pub struct StagePixels(UVec2);

/// The one camera. It is never despawned.
#[derive(Component)]
pub struct StageCamera;

/// The draw order, from back to front.
#[derive(Clone, Copy)]
pub enum Depth {
    Sky,
    Far,
    Middle,
    Near,
    Behind,
    Ground,
    Actors,
    Front,
    Particles,
    Overlay,
}

impl Depth {
    /// Ten apart, which leaves room to order things within one.
    pub fn z(self) -> f32 {
        f32::from(self as u8) * 10.0
    }

    /// A transform at this depth.
    pub fn at(self, position: Vec2) -> Transform {
        Transform::from_translation(position.extend(self.z()))
    }

    /// For an entity that its `Pose` will place.
    pub fn transform(self) -> Transform {
        self.at(Vec2::ZERO)
    }
}

/// Where the mouse points, unless that is outside the window or on a menu.
#[derive(Resource, Default)]
pub struct Pointer {
    /// In UI pixels, from the stage's top left.
    pub stage: Option<Vec2>,
    /// Where a sprite under it would be.
    pub world: Option<Vec2>,
    pub(super) on_menu: bool,
}

/// A UI node that keeps the mouse from the game behind it.
#[derive(Component)]
#[require(bevy::ui::RelativeCursorPosition)]
pub struct CoversGame;

fn fit_stage(
    window: Single<&Window, (With<PrimaryWindow>, Changed<Window>)>,
    mut camera: Single<&mut Camera, With<StageCamera>>,
    mut pixels: ResMut<StagePixels>,
    mut ui_scale: ResMut<UiScale>,
    mut gizmos: ResMut<GizmoConfigStore>,
) {
    let room = window.physical_size();
    // A minimised window has no size.
    if room.min_element() < 16 {
        return;
    }
    let scale = (room.as_vec2() / STAGE).min_element();
    let size = (STAGE * scale).round().as_uvec2().min(room);
    pixels.set_if_neq(StagePixels(size));
    gizmos.config_mut::<DefaultGizmoConfigGroup>().0.line.width = scale;
    camera.viewport =
        Some(Viewport { physical_position: (room - size) / 2, physical_size: size, ..default() });
    ui_scale.reborrow().map_unchanged(|it| &mut it.0).set_if_neq(scale / window.scale_factor());
}

pub(super) fn locate_pointer(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform), With<StageCamera>>,
    covers: Query<&bevy::ui::RelativeCursorPosition, With<CoversGame>>,
    mut pointer: ResMut<Pointer>,
) {
    let (camera, transform) = *camera;
    let on_menu = covers.iter().any(|cover| cover.cursor_over);
    let cursor = window.cursor_position().filter(|_| !on_menu);
    let stage = cursor.zip(camera.logical_viewport_rect());
    *pointer = Pointer {
        stage: stage.map(|(cursor, view)| (cursor - view.min) / view.size() * STAGE),
        world: cursor.and_then(|cursor| camera.viewport_to_world_2d(transform, cursor).ok()),
        on_menu,
    };
}
