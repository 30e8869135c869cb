//! The level: its edits, its doors and its exit.

use super::{
    PLAYING, Phase, Raycaster, RaycasterState,
    enemies::{Cast, Enemy},
    feedback::Moment,
    player::{Player, use_doors, walk},
};
use crate::{
    shared::prelude::*,
    sim::raycaster::{
        self as sim, cell_at,
        rules::{self, Edit, Event},
    },
};

/// Cells that the player may stray with the large map open before the score stops counting.
const TRUCE_REACH: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            apply_edits.in_set(TickSystems::Edit),
            (keep_time.before(walk), slide_doors.after(use_doors)).in_set(Phase::Walk),
            (take_exit.run_if(is_exploring), follow_stage, watch_truce)
                .chain()
                .in_set(TickSystems::Resolve),
        )
            .run_if(in_state(PLAYING)),
    );
}

#[derive(Component, Deref, DerefMut)]
#[require(InRun, Paths)]
pub struct Level(pub sim::Level);

#[derive(Component, Deref, DerefMut)]
pub struct Stage(pub rules::Stage);

#[derive(Component, Default, Deref, DerefMut)]
pub struct Paths(rules::Paths);

impl RaycasterState {
    pub fn of(stage: &rules::Stage) -> Self {
        if stage.is_editing { Self::Editing } else { Self::Exploring }
    }
}

/// Unlike the state, this changes within the tick in which the map is opened.
pub fn is_exploring(stage: Query<&Stage>) -> bool {
    stage.iter().any(|stage| !stage.is_editing)
}

/// One at a time, so that each edit finds the enemies that the last one spawned.
fn apply_edits(world: &mut World) {
    for edit in world.resource::<Edits<Raycaster>>().current().to_vec() {
        world.resource_mut::<Run>().counts = false;
        world.run_system_cached_with(apply_edit, edit).ok();
    }
}

fn apply_edit(
    In(edit): In<Edit>,
    level: Single<(&mut Stage, &mut Level)>,
    mut player: Single<&mut Player>,
    mut cast: Cast,
) {
    let (mut stage, mut level) = level.into_inner();
    let arrivals = edit.apply(&mut stage, (&mut level, &mut player), cast.enemies_alive());
    cast.admit(arrivals, &level);
}

fn keep_time(mut stage: Single<&mut Stage>, input: Res<Input<Raycaster>>) {
    stage.keep_time(input.0);
}

fn slide_doors(
    mut level: Single<&mut Level>,
    player: Single<&Player>,
    enemies: Query<(Entity, &Enemy)>,
    swept: Res<SweptList>,
    tuning: Res<Tuned<Raycaster>>,
) {
    let enemies = enemies.iter().filter(|it| !swept.contains(it.0)).map(|it| &it.1.0);
    rules::slide_doors(&mut level, &player, enemies, &tuning);
}

pub fn find_paths(level: Single<(&Level, &mut Paths)>, player: Single<&Player>) {
    let (level, mut paths) = level.into_inner();
    paths.update(cell_at(player.pose.position), level.grid());
}

fn take_exit(
    level: Single<(&mut Stage, &mut Level)>,
    mut player: Single<&mut Player>,
    mut cast: Cast,
    setup: Res<Setup<Raycaster>>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    let (mut stage, mut level) = level.into_inner();
    let arrivals = stage.leave((&mut level, &mut player), &setup, &tuning);
    moments.write_batch(arrivals.is_some().then_some(Moment(Event::Exited)));
    cast.admit(arrivals.unwrap_or_default(), &level);
}

fn follow_stage(
    stage: Single<&Stage>,
    player: Single<&Player>,
    mut run: ResMut<Run>,
    mut state: ResMut<NextState<RaycasterState>>,
) {
    run.over = stage.is_over(&player);
    NextState::set_if_neq(&mut state, RaycasterState::of(&stage));
}

/// Enemies wait while the large map is open, so walking past them then is no feat.
fn watch_truce(
    stage: Single<&Stage>,
    player: Single<&Player>,
    mut run: ResMut<Run>,
    mut opened_at: Local<Vec2>,
) {
    if !stage.is_editing || stage.ticks <= 1 {
        *opened_at = player.pose.position;
    }
    run.counts &= player.pose.position.distance(*opened_at) <= TRUCE_REACH;
}
