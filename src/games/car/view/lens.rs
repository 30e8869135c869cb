//! From the track's pixels to the stage's: close behind the car, or the whole track at once.

use super::ViewSystems;
use crate::{
    games::car::{
        Car, CarState, Command, PLAYING, commanded,
        hud::LAB_WIDTH,
        racer::{Course, Player},
    },
    shared::prelude::*,
    sim::car::{self as sim, drawing::Spans},
};

/// The length of the car in its picture.
pub const CAR_PIXELS: f32 = 20.0;
/// Round the whole track: room for a prompt above it, and for the strip of hints below.
const MARGIN: Vec2 = Vec2::new(10.0, 24.0);
/// A car that moves further than this in one tick, in stage pixels, was put there.
const LONGEST_MOVE: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lens>().add_systems(
        Update,
        (
            reset_view.run_if(state_changed::<CarState>),
            toggle_view.run_if(commanded(Command::View)),
            aim_lens,
        )
            .chain()
            .in_set(ViewSystems::Aim),
    );
    app.add_systems(OnExit(PLAYING), |mut lens: ResMut<Lens>| *lens = default());
}

/// The world is in stage pixels, so that the art has one density on a track of any scale.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Lens {
    /// Stage pixels to one of the track's.
    pub zoom: f32,
    pub shows_all: bool,
    /// Whether this is a state that opens on the whole track.
    is_survey: bool,
}

impl Default for Lens {
    fn default() -> Self {
        Self { zoom: 1.0, shows_all: false, is_survey: false }
    }
}

impl Lens {
    pub fn to_stage(self, point: Vec2) -> Vec2 {
        point * Vec2::new(self.zoom, -self.zoom)
    }

    pub fn to_track(self, point: Vec2) -> Vec2 {
        point / Vec2::new(self.zoom, -self.zoom)
    }

    pub fn to_stage_pose(self, pose: sim::Pose) -> Pose {
        Pose::new(self.to_stage(pose.position), pose.heading().to_radians())
    }

    /// Moves a pose on by a tick. Says whether that was a jump, which is not to be smoothed.
    pub fn carry(self, pose: &mut Pose, to: sim::Pose) -> bool {
        let next = self.to_stage_pose(to);
        let is_jump = next.position.distance(pose.position) > LONGEST_MOVE;
        if is_jump {
            *pose = next;
        } else {
            (pose.position, pose.angle) = (next.position, next.angle);
        }
        is_jump
    }
}

fn reset_view(state: Res<State<CarState>>, mut lens: ResMut<Lens>) {
    let is_survey = matches!(**state, CarState::Placing | CarState::Training);
    if is_survey != lens.is_survey || **state == CarState::Placing {
        (lens.is_survey, lens.shows_all) = (is_survey, is_survey);
    }
}

fn toggle_view(state: Res<State<CarState>>, mut lens: ResMut<Lens>) {
    lens.shows_all ^= **state != CarState::Placing;
}

fn aim_lens(
    course: Single<Ref<Course>, With<Player>>,
    mut camera: Single<&mut CameraFollow>,
    (state, tuning): (Res<State<CarState>>, Res<Tuned<Car>>),
    mut lens: ResMut<Lens>,
) {
    if !course.is_changed() && !lens.is_changed() {
        return;
    }
    let (settings, is_training) = (&tuning.camera, **state == CarState::Training);
    let hidden = Vec2::X * if is_training { LAB_WIDTH } else { 0.0 };
    let area = match **state {
        CarState::Placing => bounds(&course.track.layout().free),
        _ => bounds(course.track.road()),
    };
    let zoom = match lens.shows_all {
        true => ((STAGE - hidden - 2.0 * MARGIN) / area.size()).min_element(),
        false => settings.zoom * CAR_PIXELS / course.chassis.size.x,
    };
    if zoom != lens.zoom {
        lens.zoom = zoom;
        camera.snap();
    }
    // Bounds with no size hold the camera still.
    let centre = lens.to_stage(area.center()) + hidden / 2.0;
    camera.bounds = lens.shows_all.then(|| Rect::from_center_size(centre.round(), Vec2::ZERO));
    camera.offset = hidden / 2.0;
    (camera.mode, camera.look_ahead) = match is_training {
        true => (FollowMode::Eased { share: 0.25 }, Vec2::ZERO),
        false => (
            FollowMode::Spring { frequency: settings.frequency, damping: settings.damping },
            Vec2::splat(settings.look_ahead),
        ),
    };
}

pub fn bounds(spans: &Spans) -> Rect {
    let ends = spans.list.iter().flat_map(|it| [(it.start, it.y), (it.end, it.y + 1)]);
    ends.fold(Rect::EMPTY, |area, (x, y)| area.union_point(Vec2::new(x.into(), y.into())))
}
