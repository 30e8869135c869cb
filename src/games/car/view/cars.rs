//! The cars' sprites: the player's, the rivals', the ghost's and the swarm's.

use super::{Lens, ViewSystems, lens::CAR_PIXELS};
use crate::{
    games::car::{
        CarState, PLAYING,
        racer::{self, Body, Course, Player},
        swarm::Swarm,
    },
    shared::prelude::*,
    sim::car::{Seat, training::Status},
};

/// The car with its rim.
const CAR_FRAME: Vec2 = Vec2::new(22.0, 12.0);
/// The colour of each frame of `cars.png`.
const INKS: [Ink; 6] = [Ink::Cyan, Ink::Gold, Ink::Pink, Ink::Orange, Ink::Violet, Ink::Green];
/// However far out the view is, a car is drawn this long.
const LEAST_PIXELS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (follow_bodies, follow_swarm).in_set(TickSystems::Decorate).run_if(in_state(PLAYING)),
    )
    .add_systems(
        Update,
        (
            (choose_liveries, muster_swarm).run_if(not(in_state(CarState::Placing))),
            dress_cars,
            (follow_bodies, follow_swarm)
                .run_if(resource_changed::<Lens>.or_else(any_match_filter::<Added<Livery>>)),
            size_cars,
            draw_colliders.run_if(debug_view),
        )
            .chain()
            .in_set(ViewSystems::Draw),
    );
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Livery {
    Player,
    Champion,
    Rival(usize),
    Ghost,
    /// One of the swarm, by its place among the entries.
    Learner(usize),
}

impl Livery {
    fn frame(self) -> usize {
        match self {
            Self::Player | Self::Ghost | Self::Learner(_) => 0,
            Self::Champion => 1,
            Self::Rival(index) => 2 + index % (INKS.len() - 2),
        }
    }

    pub fn ink(self) -> Ink {
        if self == Self::Ghost { Ink::Mist } else { INKS[self.frame()] }
    }

    /// Above [`Depth::Actors`].
    fn height(self) -> f32 {
        match self {
            Self::Player => 4.0,
            Self::Champion => 3.0,
            Self::Rival(index) => 2.0 + index as f32 / 100.0,
            Self::Learner(index) => 1.0 + index as f32 / 5000.0,
            Self::Ghost => 0.0,
        }
    }
}

pub fn car_sprite(index: usize) -> Sprite {
    Sprite { rect: frame(CAR_FRAME, index), ..Sprite::from_image(picture("car/cars.png")) }
}

fn choose_liveries(
    mut commands: Commands,
    cars: Query<(Entity, &racer::Seat), Without<Livery>>,
    state: Res<State<CarState>>,
) {
    for (car, seat) in cars {
        commands.entity(car).insert(match seat.0 {
            Seat::Player if **state != CarState::Training => Livery::Player,
            Seat::Player | Seat::Guest => Livery::Champion,
            Seat::Rival(index) => Livery::Rival(index),
        });
    }
}

/// Adds sprites until each entry has one.
fn muster_swarm(mut commands: Commands, swarm: Single<&Swarm>, liveries: Query<&Livery>) {
    let mustered = liveries.iter().filter(|it| matches!(it, Livery::Learner(_))).count();
    for index in mustered..swarm.evolution.entries().count() {
        commands.spawn((InRun, Livery::Learner(index), Pose::default()));
    }
}

fn dress_cars(mut commands: Commands, cars: Query<(Entity, &Livery), Added<Livery>>) {
    for (car, &livery) in cars {
        let color = Color::WHITE.with_alpha(if livery == Livery::Ghost { 0.3 } else { 1.0 });
        let depth = Transform::from_xyz(0.0, 0.0, Depth::Actors.z() + livery.height());
        commands.entity(car).insert((Sprite { color, ..car_sprite(livery.frame()) }, depth));
    }
}

fn follow_bodies(
    cars: Query<(&Body, &mut Pose, Has<CameraTarget>)>,
    mut camera: Single<&mut CameraFollow>,
    lens: Res<Lens>,
) {
    for (body, mut pose, is_followed) in cars {
        if lens.carry(&mut pose, body.pose) && is_followed {
            camera.snap();
        }
    }
}

fn follow_swarm(
    swarm: Single<&Swarm>,
    cars: Query<(&Livery, &mut Pose, &mut Sprite)>,
    (lens, theme): (Res<Lens>, Res<Theme>),
) {
    let entries: Vec<_> = swarm.evolution.entries().collect();
    for (&livery, mut pose, mut sprite) in cars {
        let Livery::Learner(index) = livery else { continue };
        let entry = entries.get(index);
        if let Some(entry) = entry {
            lens.carry(&mut pose, entry.car.body.pose);
        }
        let (index, colour) = match entry.map(|entry| entry.status) {
            Some(Status::Driving) => (0, Color::WHITE.with_alpha(0.8)),
            Some(Status::Crashed) => (3, theme[Ink::Red].with_alpha(0.55)),
            Some(Status::Stalled) => (0, theme[Ink::Steel].with_alpha(0.4)),
            Some(Status::Finished) => (5, Color::WHITE),
            None => (0, Color::NONE),
        };
        (sprite.rect, sprite.color) = (frame(CAR_FRAME, index), colour);
    }
}

/// A car with no course of its own has the player's.
fn size_cars(
    cars: Query<(Option<&Course>, &mut Transform), With<Livery>>,
    standard: Single<&Course, With<Player>>,
    lens: Res<Lens>,
) {
    for (course, transform) in cars {
        let size = course.unwrap_or(*standard).chassis.size;
        let size = size * lens.zoom.max(LEAST_PIXELS / size.x);
        let scale = size / Vec2::new(CAR_PIXELS, CAR_PIXELS / 2.0);
        transform.map_unchanged(|it| &mut it.scale).set_if_neq(scale.extend(1.0));
    }
}

fn draw_colliders(
    cars: Query<(&Pose, &Course)>,
    (blend, lens, theme): (Res<Blend>, Res<Lens>, Res<Theme>),
    mut gizmos: Gizmos,
) {
    for (pose, course) in cars {
        let (position, angle) = pose.blended(*blend);
        let place = Isometry2d::new(position, Rot2::radians(angle));
        gizmos.rect_2d(place, course.chassis.size * lens.zoom, theme[Ink::Green]);
    }
}
