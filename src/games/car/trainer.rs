//! The player's hand in training: its speed, saving the champion, and going to race it and back.

use std::{path::PathBuf, time::Duration};

use super::{
    Car, CarState, Command, PLAYING, commanded,
    garage::{Garage, Graduate, restart_as},
    placing::ask_for_start,
    swarm::{Effort, FLAT_OUT, Swarm},
};
use crate::{
    shared::prelude::*,
    sim::car::{Driver, Edit, Event, Pace, Seat, drawing::Source},
};

const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 64, FLAT_OUT];
/// Of each tick's 16.7 ms. The rest is for drawing.
const TIME_TO_TRAIN: Duration = Duration::from_millis(9);
/// How many ticks to time before judging the machine by them.
const TICKS_TO_JUDGE: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChosenSpeed>()
        .add_systems(OnExit(PLAYING), |mut chosen: ResMut<ChosenSpeed>| chosen.0 = None)
        .add_systems(
            Update,
            (
                choose_pace.run_if(in_state(CarState::Training).and_then(has_attention)),
                save_champion.run_if(commanded(Command::SaveDriver)),
                keep_champion
                    .before(ask_for_start)
                    .run_if(commanded(Command::Train).or_else(commanded(Command::MoveStart))),
                switch_event.after(keep_champion).run_if(commanded(Command::Train)),
            ),
        );
}

/// The speed that the player last asked for. It outlasts a race and a retry.
#[derive(Resource, Default)]
struct ChosenSpeed(Option<u32>);

fn choose_pace(
    swarm: Single<&Swarm>,
    controls: Res<Controls>,
    run: Res<Run>,
    (mut chosen, mut effort): (ResMut<ChosenSpeed>, ResMut<Effort>),
    mut edits: ResMut<Edits<Car>>,
) {
    if run.pilot == Pilot::Replay {
        return;
    }
    for command in controls.presses() {
        let speed = chosen.0.unwrap_or(swarm.pace.speed);
        chosen.0 = match command {
            Command::Faster => SPEEDS.into_iter().find(|&it| it > speed),
            Command::Slower => SPEEDS.into_iter().rfind(|&it| it < speed),
            _ => None,
        }
        .or(chosen.0);
    }
    let mut pace = Pace { speed: chosen.0.unwrap_or(swarm.pace.speed), ..swarm.pace };
    // A run of so many ticks is to end the same everywhere.
    if effort.ticks >= TICKS_TO_JUDGE && run.tick_limit.is_none() {
        let Effort { steps, time, .. } = std::mem::take(&mut *effort);
        let affordable = (steps as f32 * TIME_TO_TRAIN.div_duration_f32(time)) as u32;
        // Each change goes into the replay, so small ones are let pass.
        if affordable.abs_diff(pace.steps) > pace.steps / 5 {
            pace.steps = affordable.min(Pace::MOST_STEPS);
        }
    }
    if pace != swarm.pace {
        edits.send(Edit::Pace(pace));
    }
}

/// Before there is a champion, the leader stands in.
fn best_driver(swarm: &Swarm, setup: &Setup<Car>, tuning: &Tuned<Car>) -> Option<Driver> {
    let leader = swarm.leader().map(|leader| swarm.evolution.network(leader));
    let network = swarm.champion().map(|it| &it.network).or(leader)?.clone();
    Some(Driver { generations: swarm.generations(), rig: setup.rig(Seat::Player, tuning), network })
}

fn save_champion(
    swarm: Single<&Swarm>,
    (setup, tuning): (Res<Setup<Car>>, Res<Tuned<Car>>),
    garage: Res<Garage>,
    mut notices: MessageWriter<Notice>,
) {
    let Some((driver, loaded)) = best_driver(&swarm, &setup, &tuning).zip(garage.loaded.as_ref())
    else {
        return;
    };
    let beside = match &loaded.source {
        Source::File(picture) => picture.clone(),
        other => PathBuf::from(other.name().replace(' ', "-")),
    };
    // Numbered, so that no earlier champion is lost.
    let mut files = (1..).map(|number| beside.with_extension(format!("driver-{number}.json")));
    let file = files.find(|file| !file.exists()).unwrap_or_default();
    let saved = driver.save(&file).map(|()| format!("Saved {}", file.display()));
    notices.write(Notice(saved.unwrap_or_else(|fault| fault.to_string())));
}

/// So that it outlasts the run, which is about to be left.
fn keep_champion(
    swarm: Single<&Swarm>,
    (setup, tuning): (Res<Setup<Car>>, Res<Tuned<Car>>),
    mut garage: ResMut<Garage>,
) {
    let history = garage.history(&swarm);
    garage.champion =
        best_driver(&swarm, &setup, &tuning).map(|driver| Graduate { driver, history });
}

fn switch_event(mut commands: Commands, setup: Res<Setup<Car>>) {
    let event = if setup.event == Event::Training { Event::Race } else { Event::Training };
    commands.queue(restart_as(event));
}
