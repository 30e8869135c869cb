//! One pointer for the mouse, the keyboard and the pad, so that any of them can do everything.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};

use super::{EditorSystems, SHEET};
use crate::{
    games::raycaster::{Command, RaycasterState, overhead::Minimap},
    shared::prelude::*,
    sim::raycaster::Action,
};

/// UI pixels a second, by keys or pad: at first, and once they have been held for a second.
const SPEEDS: [f32; 2] = [70.0, 320.0];
/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH_PIXELS: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>()
        .add_systems(OnEnter(RaycasterState::Editing), spawn_arrow)
        .add_systems(Update, (move_cursor, zoom_and_pan).chain().in_set(EditorSystems::Point));
}

#[derive(Resource, Default)]
pub struct Cursor {
    /// In UI pixels.
    pub place: Vec2,
    /// How far it moved in this frame.
    pub(super) motion: Vec2,
    /// Where the mouse was last seen.
    mouse: Option<Vec2>,
    /// How long keys or a pad have been pushing it.
    pushed_seconds: f32,
    /// Whether it was clicked in this frame, and no button has taken the click.
    pub(super) is_clicked: bool,
}

/// Stands in for the mouse's own arrow while keys or a pad move the cursor.
#[derive(Component)]
pub(super) struct Arrow;

fn spawn_arrow(mut commands: Commands, mut cursor: ResMut<Cursor>) {
    *cursor = Cursor { place: SHEET.center(), ..default() };
    let arrow = ImageNode::new(picture("raycaster/arrow.png"));
    commands.spawn((
        Arrow,
        DespawnOnExit(RaycasterState::Editing),
        arrow,
        Visibility::Hidden,
        GlobalZIndex(3),
    ));
}

pub(super) fn move_cursor(
    mut cursor: ResMut<Cursor>,
    arrow: Single<(&mut Node, &mut Visibility), With<Arrow>>,
    (pointer, controls, time): (Res<Pointer>, Res<Controls>, Res<Time<Real>>),
) {
    let ((mut node, mut visibility), before) = (arrow.into_inner(), cursor.place);
    let push = Vec2::new(controls.axis(Command::PointX), controls.axis(Command::PointY));
    if let Some(mouse) = pointer.stage.filter(|&mouse| Some(mouse) != cursor.mouse) {
        (cursor.place, cursor.mouse) = (mouse, Some(mouse));
        visibility.set_if_neq(Visibility::Hidden);
    } else if push != Vec2::ZERO {
        let speed = SPEEDS[0].lerp(SPEEDS[1], cursor.pushed_seconds.min(1.0));
        cursor.place = (before + push * speed * time.delta_secs()).clamp(Vec2::ZERO, STAGE - 1.0);
        (*node, *visibility) =
            (pinned(cursor.place.x.floor(), cursor.place.y.floor()), Visibility::Inherited);
    }
    cursor.pushed_seconds =
        if push == Vec2::ZERO { 0.0 } else { cursor.pushed_seconds + time.delta_secs() };
    cursor.motion = cursor.place - before;
    cursor.is_clicked = controls.pressed(Action::Fire);
}

fn zoom_and_pan(
    mut minimap: Single<&mut Minimap>,
    cursor: Res<Cursor>,
    (scroll, buttons): (Res<AccumulatedMouseScroll>, Res<ButtonInput<MouseButton>>),
    mut notches: Local<f32>,
) {
    if !SHEET.contains(cursor.place) {
        return;
    }
    let is_wheel = scroll.unit == MouseScrollUnit::Line;
    *notches += if is_wheel { scroll.delta.y } else { scroll.delta.y / NOTCH_PIXELS };
    if notches.abs() >= 1.0 {
        minimap.zoom_by(std::mem::take(&mut *notches) as isize, cursor.place);
    }
    if buttons.pressed(MouseButton::Middle) {
        let pan = cursor.motion / minimap.zoom;
        minimap.centre -= pan;
    }
}
