//! How flappy plugs into the shared plugin.

use serde_json::json;

use super::{
    FlappyPlugin, FlappyState,
    course::Course,
    flyer::Flyer,
    hud::{medal, score_text},
};
use crate::{
    shared::prelude::*,
    sim::flappy::{self as sim, Flight},
};

pub struct Flappy;

#[derive(clap::Args, Default)]
pub struct FlappyFlags {
    /// Two race on one course: keyboard against mouse, or a pad each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=2))]
    players: Option<u8>,
}

impl Game for Flappy {
    const INFO: Info = Info {
        name: "flappy",
        aliases: &[],
        title: "Flappy",
        blurb: "Keep the ring threaded on the line, one flap at a time.",
        accent: Ink::Gold,
        modes: &[
            Mode { name: "line", blurb: "Keep the line inside the ring." },
            Mode { name: "pipes", blurb: "Slip through the gaps." },
        ],
        has_bot: true,
        hints: &[(&["flap", "flap2"], "flap"), (&["retry"], "retry"), (&["tuning_panel"], "tune")],
        preferences: &[],
    };
    const CHOICES: &[Choice<FlappyFlags>] = &[Choice {
        label: "Players",
        values: &["1", "2"],
        get: |flags| usize::from(flags.players == Some(2)),
        set: |flags, choice| flags.players = Some(choice as u8 + 1),
    }];
    const STANDARD_TUNING: Option<u64> = Some(0x00177655a3e1138a);

    type Plugin = FlappyPlugin;
    type Action = sim::Action;
    type Command = ();
    type Tuning = sim::Tuning;
    type Flags = FlappyFlags;
    type Setup = sim::Setup;
    type Edit = ();
    type Snapshot = Flight;

    fn load(world: &mut World, _: &Run) -> Result<sim::Setup, Fault> {
        Ok(sim::Setup { two_players: world.resource::<Flags<Self>>().players == Some(2) })
    }

    fn start(run: &Run, setup: &sim::Setup, tuning: &sim::Tuning) -> Result<Flight, Fault> {
        let mode = sim::Mode::named(run.mode).unwrap_or(sim::Mode::Line);
        Ok(Flight { is_hovering: !run.immediate, ..Flight::new(mode, run.seed, *setup, tuning) })
    }

    fn capture(world: &mut World) -> Flight {
        let mut flyers: Vec<_> = world.query::<&Flyer>().iter(world).map(|it| it.0).collect();
        flyers.sort_by_key(|flyer| flyer.player);
        Flight {
            course: world.query::<&Course>().single(world).expect("a run has a course").0.clone(),
            flyers,
            is_hovering: *world.resource::<State<FlappyState>>() == FlappyState::Hovering,
        }
    }

    fn restore(world: &mut World, flight: Flight) {
        let state = if flight.is_hovering { FlappyState::Hovering } else { FlappyState::Flying };
        world.insert_resource(NextState::Pending(state));
        world.resource_mut::<Origin>().0.x = flight.course.distance();
        world.spawn((Name::new("Course"), Course(flight.course)));
        for flyer in flight.flyers {
            let pose = Pose::at(Vec2::new(0.0, flyer.y));
            let mut entity = world.spawn((Name::new("Flyer"), Flyer(flyer), pose));
            if flyer.player != Some(1) {
                entity.insert(CameraTarget);
            }
        }
    }

    fn report(_: &Run, flight: &Flight, tuning: &sim::Tuning) -> Report {
        let (course, first) = (&flight.course, flight.flyers[0]);
        let (score, text) = (i64::from(course.score()), score_text(course));
        let headline = match (&flight.flyers[..], course.mode()) {
            ([one, two], _) if one.crashed == two.crashed => "A draw",
            ([one, _], _) if one.crashed => "Pink wins",
            ([_, _], _) => "Gold wins",
            (_, sim::Mode::Line) => "Off the line",
            (_, sim::Mode::Pipes) => "Grounded",
        };
        Report {
            score,
            record: (score > 0).then(|| Record { merit: score, text: text.clone() }),
            headline: headline.into(),
            figures: vec![("Score", text), ("Flaps", first.flaps.to_string())],
            badge: medal(course, tuning),
            summary: json!({ "flaps": first.flaps, "y": first.y }),
        }
    }

    fn category(_: &Run, setup: &sim::Setup) -> Option<String> {
        (!setup.two_players).then(String::new)
    }
}
