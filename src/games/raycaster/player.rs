//! The player: walking, doors, pickups and the weapon.

use super::{
    Phase, Raycaster,
    enemies::Crowd,
    feedback::Moment,
    level::{Level, Paths, find_paths},
};
use crate::{shared::prelude::*, sim::raycaster::rules};

/// A move longer than this, in cells, is a jump to another place, and is not smoothed.
const LONGEST_STEP: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (walk, use_doors).chain().in_set(Phase::Walk),
            (pick_up, find_paths, shoot).chain().in_set(Phase::Fight),
            place_player.in_set(TickSystems::Decorate),
        ),
    );
}

#[derive(Component, Deref, DerefMut)]
#[require(InRun)]
pub struct Player(pub rules::Player);

impl Player {
    /// Its `Pose` is in cells, and is only there to be drawn from.
    pub fn bundle(player: rules::Player) -> impl Bundle {
        let pose = Pose::new(player.pose.position, player.pose.heading.to_radians());
        (Name::new("Player"), Self(player), pose)
    }
}

pub fn walk(
    mut player: Single<&mut Player>,
    level: Single<&Level>,
    input: Res<Input<Raycaster>>,
    tuning: Res<Tuned<Raycaster>>,
) {
    player.pose.walk(input.0, &level, &tuning.player);
}

pub fn use_doors(
    mut player: Single<&mut Player>,
    mut level: Single<&mut Level>,
    input: Res<Input<Raycaster>>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    moments.write_batch(player.use_door(input.0, &mut level, &tuning).map(Moment));
}

fn pick_up(
    mut player: Single<&mut Player>,
    mut level: Single<&mut Level>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    moments.write_batch(player.pick_up(&mut level, &tuning).map(Moment));
}

pub fn shoot(
    mut player: Single<&mut Player>,
    mut crowd: Crowd,
    level: Single<(&Level, &Paths)>,
    input: Res<Input<Raycaster>>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    let (level, paths) = *level;
    player.shoot(input.0, &mut crowd.in_turn(), (level, paths), &tuning, Moment::to(&mut moments));
}

fn place_player(player: Single<(&Player, &mut Pose)>) {
    let (player, mut pose) = player.into_inner();
    let (position, angle) = (player.pose.position, player.pose.heading.to_radians());
    if pose.position.distance(position) > LONGEST_STEP {
        *pose = Pose::new(position, angle);
    }
    (pose.position, pose.angle) = (position, angle);
}
