//! Turning with the mouse, which is held captive meanwhile.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};

use super::{PLAYING, Raycaster, RaycasterState};
use crate::{
    shared::{prelude::*, stage::CoversGame},
    sim::raycaster::{Action, rules::LOOK_DEGREES},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Glance>()
        .add_systems(Update, capture_mouse)
        .add_systems(
            RunFixedMainLoop,
            gather_motion.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(Tick, turn_by_mouse.in_set(TickSystems::Decide).run_if(in_state(PLAYING)));
}

/// The mouse's turning, in degrees to the right.
#[derive(Resource, Default)]
pub struct Glance {
    is_captive: bool,
    /// What no tick has taken yet.
    waiting: f32,
    /// What the last tick took.
    taken: f32,
}

impl Glance {
    /// How far the mouse is ahead of the interpolated heading. Adding it makes turning instant.
    pub fn lead(&self, blend: Blend) -> f32 {
        if self.is_captive { self.waiting + self.taken * (1.0 - blend.0) } else { 0.0 }
    }
}

fn capture_mouse(
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    state: Option<Res<State<RaycasterState>>>,
    panels: Query<(&Node, &Visibility), With<CoversGame>>,
    attention: Res<Attention>,
    run: Res<Run>,
    mut glance: ResMut<Glance>,
) {
    let (window, mut cursor) = window.into_inner();
    let is_captive = state.is_some_and(|state| **state == RaycasterState::Exploring)
        && (*attention, run.pilot) == (Attention::Game, Pilot::Player)
        && window.focused
        && run.is_live()
        && panels
            .iter()
            .all(|(node, it)| node.display == Display::None || it == Visibility::Hidden);
    if is_captive != glance.is_captive {
        *glance = Glance { is_captive, ..default() };
        cursor.grab_mode = if is_captive { CursorGrabMode::Locked } else { CursorGrabMode::None };
        cursor.visible = !is_captive;
    }
}

fn gather_motion(
    motion: Res<AccumulatedMouseMotion>,
    tuning: Option<Res<Tuned<Raycaster>>>,
    settings: Res<Settings>,
    mut glance: ResMut<Glance>,
) {
    if let Some(tuning) = tuning.filter(|_| glance.is_captive) {
        glance.waiting += motion.delta.x * tuning.player.mouse_speed * settings.mouse_sensitivity;
    }
}

fn turn_by_mouse(run: Res<Run>, mut glance: ResMut<Glance>, mut input: ResMut<Input<Raycaster>>) {
    if run.pilot == Pilot::Player {
        input.0 = input.with_axis(Action::Look, glance.waiting / LOOK_DEGREES);
        glance.taken = input.axis(Action::Look) * LOOK_DEGREES;
        glance.waiting -= glance.taken;
    }
}
