//! How the car plugs into the shared plugin.

use serde::Serialize;
use serde_json::json;

use super::{
    CarPlugin, CarState, Command,
    circuit::Circuit,
    flags::{CarFlags, TRACK_CHOICE},
    garage,
    racer::{Player, Racer, RacerParts},
    swarm::Swarm,
    timing::{ordinal, place},
};
use crate::{
    shared::prelude::*,
    sim::car::{self as sim, Event, Seat},
};

pub struct Car;

#[derive(Clone, Serialize)]
pub struct Snapshot {
    state: CarState,
    event: Event,
    circuit: Circuit,
    /// By seat, so the player's comes first.
    racers: Vec<Racer>,
    swarm: Option<Swarm>,
}

impl Game for Car {
    const INFO: Info = Info {
        name: "car",
        aliases: &[],
        title: "Car",
        blurb: "Draw any track, race it, and watch a swarm learn it in seconds.",
        accent: Ink::Cyan,
        modes: &[
            Mode { name: Event::TimeTrial.mode(), blurb: "Beat the ghost of your best lap." },
            Mode { name: Event::Race.mode(), blurb: "Race against trained drivers." },
            Mode {
                name: Event::Training.mode(),
                blurb: "Watch a swarm learn. Drop a picture here to teach it yours.",
            },
        ],
        has_bot: true,
        hints: &[
            (&["accelerate", "brake"], "drive"),
            (&["left", "right"], "steer"),
            (&["view"], "view"),
            (&["train"], "train"),
            (&["move_start"], "start"),
            (&["retry"], "retry"),
        ],
        preferences: &[],
    };
    const CHOICES: &[Choice<CarFlags>] = &[TRACK_CHOICE];
    const STANDARD_TUNING: Option<u64> = Some(0x96d0681aa821c550);

    type Plugin = CarPlugin;
    type Action = sim::Action;
    type Command = Command;
    type Tuning = sim::Tuning;
    type Flags = CarFlags;
    type Setup = sim::Setup;
    type Edit = sim::Edit;
    type Snapshot = Snapshot;

    fn load(world: &mut World, run: &Run) -> Result<sim::Setup, Fault> {
        garage::load(world, run)
    }

    fn start(run: &Run, setup: &sim::Setup, tuning: &sim::Tuning) -> Result<Snapshot, Fault> {
        let mut drivers = setup.guest.iter().chain([&setup.bot]);
        drivers.try_for_each(sim::Driver::verify).map_err(|it| Fault::new("a driver", it))?;
        let racer = |seat| Racer::new(seat, setup.course(seat, &setup.track, tuning));
        let racers: Vec<Racer> = setup.seats(tuning).into_iter().map(racer).collect();
        let state = match setup.event {
            _ if setup.is_placing => CarState::Placing,
            Event::Training => CarState::Training,
            _ if run.immediate || setup.plays_itself() => CarState::Driving,
            _ => CarState::Ready,
        };
        let swarm = (state == CarState::Training)
            .then(|| Swarm::new(&racers[0].course, tuning, run.seed, setup.guest.as_ref()));
        Ok(Snapshot {
            state,
            event: setup.event,
            circuit: Circuit(setup.track.clone()),
            racers,
            swarm,
        })
    }

    fn capture(world: &mut World) -> Snapshot {
        let mut racers: Vec<_> = world.query::<RacerParts>().iter(world).map(Racer::of).collect();
        racers.sort_by_key(|racer| racer.seat.0);
        Snapshot {
            state: **world.resource::<State<CarState>>(),
            event: world.resource::<Setup<Self>>().event,
            circuit: world.query::<&Circuit>().single(world).expect("a run has a circuit").clone(),
            racers,
            swarm: world.query::<&Swarm>().single(world).ok().cloned(),
        }
    }

    fn restore(world: &mut World, snapshot: Snapshot) {
        world.insert_resource(NextState::Pending(snapshot.state));
        world.spawn((Name::new("Circuit"), snapshot.circuit));
        for racer in snapshot.racers {
            let is_player = racer.seat.0 == Seat::Player;
            let mut car = world.spawn((Name::new("Car"), racer));
            if is_player {
                car.insert((Player, CameraTarget));
            }
        }
        if let Some(swarm) = snapshot.swarm {
            world.spawn((Name::new("Swarm"), swarm));
        }
        // As for a bot, nothing pauses when the player leaves to repaint the track.
        let is_watched = world.resource::<Setup<Self>>().plays_itself();
        let mut run = world.resource_mut::<Run>();
        if is_watched && run.pilot == Pilot::Player && snapshot.state != CarState::Placing {
            (run.pilot, run.counts) = (Pilot::Bot, false);
        }
    }

    fn report(_: &Run, snapshot: &Snapshot, _: &sim::Tuning) -> Report {
        let Racer { body, odometer, beams, timesheet, .. } = &snapshot.racers[0];
        let (headline, time) = match snapshot.event {
            Event::Race if timesheet.finished => {
                let field = snapshot.racers.iter().map(|it| (&it.timesheet, &it.odometer));
                (
                    format!("{} place", ordinal(place((timesheet, odometer), field))),
                    Some(timesheet.ticks),
                )
            }
            Event::Race => ("Crashed".into(), None),
            _ => {
                (if timesheet.finished { "Finished" } else { "Crashed" }.into(), timesheet.best_lap)
            }
        };
        let mut summary = json!({
            "x": body.pose.position.x,
            "y": body.pose.position.y,
            "heading": body.pose.heading(),
            "speed": body.speed,
            "beams": beams.0,
            "laps": odometer.laps,
            "crashes": timesheet.crashes,
            "finished": timesheet.finished,
            "best_lap_ticks": timesheet.best_lap,
        });
        if let Some(swarm) = &snapshot.swarm {
            summary["generations"] = swarm.generations().into();
            summary["champion_lap_seconds"] = swarm.champion().and_then(|it| it.lap_seconds).into();
        }
        Report {
            score: odometer.laps.into(),
            record: time.map(|ticks| Record { merit: -i64::from(ticks), text: clock(ticks) }),
            headline,
            figures: vec![
                ("Time", clock(timesheet.ticks)),
                ("Best lap", timesheet.best_lap.map_or("-".into(), clock)),
                ("Crashes", timesheet.crashes.to_string()),
            ],
            badge: None,
            summary,
        }
    }

    /// By the track's content as well as its name: a repainted track is another one.
    fn category(_: &Run, setup: &sim::Setup) -> Option<String> {
        let competes = !setup.plays_itself() && !setup.name.starts_with("random ");
        competes.then(|| format!("{}-{:08x}", setup.name, setup.track.hash() as u32))
    }
}
