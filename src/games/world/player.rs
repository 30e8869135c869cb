//! The player: running, falling, coming back, and the end of the run.

use serde::Serialize;

use super::{
    Runner, STREET, Tuning, WorldGame, WorldState, WorldSystems,
    chunks::{Surroundings, Town},
    game::RUSH,
    moment::{Happening, Moment},
    town::doorstep,
};
use crate::{shared::prelude::*, sim::ticks};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            run_and_jump.in_set(WorldSystems::MoveActors),
            (count_time, fall_to_street, respawn, end_run).chain().in_set(WorldSystems::Judge),
            place_player.in_set(WorldSystems::Place),
        ),
    );
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
#[require(InRun, Stride)]
pub struct Vitals {
    pub lives: u32,
    /// Ticks for which no enemy hurts.
    pub safe_ticks: u32,
    /// Ticks until it comes back from a fall.
    pub lost_ticks: u32,
    /// The chunk on whose doorstep it does.
    pub checkpoint: i32,
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub points: u32,
    pub coins: u32,
    pub stomps: u32,
    /// Stomps since it last stood on something.
    pub chain: u32,
    pub best_chain: u32,
    /// Pixels from the middle of town.
    pub start_x: f64,
    /// Pixels from there, at most.
    pub farthest: u32,
    /// Since the first press.
    pub ticks: u32,
}

/// The runner as it was before this tick's move.
#[derive(Component, Default, Deref)]
pub struct Stride(Runner);

impl Vitals {
    pub fn is_lost(&self) -> bool {
        self.lost_ticks > 0
    }
}

impl Tally {
    pub fn add_points(&mut self, points: u32) {
        self.points = self.points.saturating_add(points);
    }

    /// Ticks that are left of a rush.
    pub fn rush_left(&self, tuning: &Tuning) -> u32 {
        ticks(tuning.rush_seconds).saturating_sub(self.ticks)
    }
}

fn run_and_jump(
    player: Single<(&mut Runner, &mut Stride, &mut Tally, &Vitals)>,
    town: Single<&Town>,
    surroundings: Surroundings,
    input: Res<Input<WorldGame>>,
    tuning: Res<Tuned<WorldGame>>,
    mut moments: MessageWriter<Moment>,
) {
    let (mut runner, mut stride, mut tally, vitals) = player.into_inner();
    stride.0 = *runner;
    if vitals.is_lost() {
        return;
    }
    if runner.is_grounded {
        tally.chain = 0;
    }
    let footwork = runner.advance(input.0, &surroundings.terrain_near(stride.feet, &town), &tuning);
    let happenings = [
        footwork.jumped.then_some(Happening::Jumped),
        footwork.hit_head.then_some(Happening::HitHead),
        footwork.landed.map(|speed| Happening::Landed { speed }),
        footwork.sprang.then_some(Happening::Sprang),
    ];
    moments
        .write_batch(happenings.into_iter().flatten().map(|it| it.at(town.absolute(runner.feet))));
}

fn count_time(
    player: Single<(&Runner, &mut Tally, &mut Vitals)>,
    town: Single<&Town>,
    input: Res<Input<WorldGame>>,
    state: Res<State<WorldState>>,
    mut next: ResMut<NextState<WorldState>>,
) {
    let (runner, mut tally, mut vitals) = player.into_inner();
    if *state == WorldState::Ready {
        if input.is_idle() {
            return;
        }
        next.set(WorldState::Running);
    }
    tally.ticks += 1;
    tally.farthest =
        tally.farthest.max((town.absolute(runner.feet).x - tally.start_x).abs() as u32);
    vitals.safe_ticks = vitals.safe_ticks.saturating_sub(1);
}

fn fall_to_street(
    player: Single<(&Runner, &mut Vitals)>,
    town: Single<&Town>,
    tuning: Res<Tuned<WorldGame>>,
    mut moments: MessageWriter<Moment>,
) {
    let (runner, mut vitals) = player.into_inner();
    if runner.feet.y < STREET && !vitals.is_lost() {
        vitals.lives = vitals.lives.saturating_sub(1);
        vitals.lost_ticks = ticks(tuning.lives.respawn_seconds);
        moments.write(Happening::Fell.at(town.absolute(runner.feet)));
    }
}

fn respawn(
    player: Single<(&mut Runner, &mut Vitals, &mut Pose)>,
    town: Single<&Town>,
    tuning: Res<Tuned<WorldGame>>,
    mut moments: MessageWriter<Moment>,
) {
    let (mut runner, mut vitals, mut pose) = player.into_inner();
    if vitals.lost_ticks == 1 {
        let feet = town.offset(vitals.checkpoint) + doorstep(town.seed, vitals.checkpoint);
        (*runner, *pose) = (Runner::standing(feet), Pose::at(feet));
        vitals.safe_ticks = ticks(tuning.lives.safe_seconds);
        moments.write(Happening::Respawned.at(town.absolute(feet)));
    }
    vitals.lost_ticks = vitals.lost_ticks.saturating_sub(1);
}

fn end_run(
    player: Single<(&Runner, &Vitals, &Tally)>,
    town: Single<&Town>,
    tuning: Res<Tuned<WorldGame>>,
    mut run: ResMut<Run>,
    mut state: ResMut<NextState<WorldState>>,
    mut moments: MessageWriter<Moment>,
) {
    let (runner, vitals, tally) = *player;
    let ending = match vitals.lives {
        0 => Happening::Lost,
        _ if run.mode == RUSH && tally.rush_left(&tuning) == 0 => Happening::TimeUp,
        _ => return,
    };
    run.over = true;
    state.set(WorldState::Over);
    moments.write(ending.at(town.absolute(runner.feet)));
}

fn place_player(mut player: Single<(&Runner, &mut Pose)>) {
    player.1.position = player.0.feet;
}
