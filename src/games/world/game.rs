//! How the world plugs into the shared plugin.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Action, CHUNK_WIDTH, Enemy, Layout, Runner, Tuning, WorldPlugin, WorldState,
    chunks::{Chunk, Home, Town},
    player::{Tally, Vitals},
    town::doorstep,
    view::Command,
};
use crate::shared::prelude::*;

pub const RUSH: &str = "rush";
pub const PIXELS_A_METRE: u32 = 10;
/// A run starts no farther out than this many pixels.
const FARTHEST_START: i64 = 1_000_000_000;

pub struct WorldGame;

#[derive(clap::Args, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Departure {
    /// Start on the first roof of the chunk that is this many pixels east, or west if negative
    #[arg(
        long,
        value_name = "PIXELS",
        allow_negative_numbers = true,
        value_parser = clap::value_parser!(i64).range(-FARTHEST_START..=FARTHEST_START),
    )]
    distance: Option<i64>,
}

#[derive(Clone, Serialize)]
pub struct Snapshot {
    pub town: Town,
    /// The chunks that exist, from west to east.
    pub chunks: Vec<i32>,
    pub enemies: Vec<(Home, Enemy)>,
    pub runner: Runner,
    pub vitals: Vitals,
    pub tally: Tally,
    pub is_waiting: bool,
}

impl Game for WorldGame {
    const INFO: Info = Info {
        name: "world",
        aliases: &[],
        title: "World",
        blurb: "Run, jump and stomp across the roofs of an endless town.",
        accent: Ink::Green,
        modes: &[
            Mode { name: "explore", blurb: "Go as far as three stars take you." },
            Mode { name: RUSH, blurb: "The most coins in two minutes." },
        ],
        has_bot: false,
        hints: &[
            (&["left", "right"], "run"),
            (&["jump"], "jump"),
            (&["camera"], "camera"),
            (&["retry"], "retry"),
            (&["tuning_panel"], "tune"),
        ],
        preferences: &[],
    };
    const STANDARD_TUNING: Option<u64> = Some(0x2db9dfca1c92bdb0);

    type Plugin = WorldPlugin;
    type Action = Action;
    type Command = Command;
    type Tuning = Tuning;
    type Flags = Departure;
    type Setup = Departure;
    type Edit = ();
    type Snapshot = Snapshot;

    fn load(world: &mut World, _: &Run) -> Result<Departure, Fault> {
        Ok(world.resource::<Flags<Self>>().0)
    }

    fn start(run: &Run, departure: &Departure, tuning: &Tuning) -> Result<Snapshot, Fault> {
        let distance = departure.distance.unwrap_or(0).clamp(-FARTHEST_START, FARTHEST_START);
        let origin = distance.div_euclid(CHUNK_WIDTH as i64) as i32;
        let mut town = Town { seed: run.seed, origin, ..default() };
        let runner = Runner::standing(doorstep(run.seed, origin));
        let chunks: Vec<_> = town.chunks_near(runner.feet.x).collect();
        let layouts: Vec<_> = chunks.iter().map(|&chunk| town.layout(chunk, tuning)).collect();
        Ok(Snapshot {
            enemies: layouts.iter().flat_map(|layout| town.enemies_of(layout)).collect(),
            tally: Tally { start_x: town.absolute(runner.feet).x, ..default() },
            town,
            chunks,
            runner,
            vitals: Vitals { lives: tuning.lives.start, checkpoint: origin, ..default() },
            is_waiting: !run.immediate,
        })
    }

    fn capture(world: &mut World) -> Snapshot {
        let mut chunks: Vec<_> = world.query::<&Chunk>().iter(world).map(|it| it.index).collect();
        chunks.sort();
        let mut enemies = world.query::<(&Home, &Enemy)>();
        let enemies = enemies.iter(world).sort::<&Home>().map(|(&home, &it)| (home, it)).collect();
        let mut player = world.query::<(&Runner, &Vitals, &Tally)>();
        let (&runner, &vitals, &tally) = player.single(world).expect("a run has a player");
        Snapshot {
            town: world.query::<&Town>().single(world).expect("a run has a town").clone(),
            chunks,
            enemies,
            runner,
            vitals,
            tally,
            is_waiting: *world.resource::<State<WorldState>>() == WorldState::Ready,
        }
    }

    fn restore(world: &mut World, snapshot: Snapshot) {
        let Snapshot { town, chunks, enemies, runner, vitals, tally, is_waiting } = snapshot;
        let state = if is_waiting { WorldState::Ready } else { WorldState::Running };
        world.insert_resource(NextState::Pending(state));
        world.insert_resource(Origin(town.absolute(Vec2::ZERO)));
        let mut commands = world.commands();
        for chunk in chunks {
            if let Some(tuning) = town.atlas.tuning_of(chunk) {
                let its_enemies = enemies.iter().copied().filter(|(home, _)| home.chunk == chunk);
                let layout = Layout::generate(town.seed, chunk, tuning);
                town.spawn_chunk(&mut commands, &layout, its_enemies);
            }
        }
        let pose = Pose::at(runner.feet);
        commands.spawn((Name::new("Player"), runner, vitals, tally, pose, CameraTarget));
        commands.spawn((Name::new("Town"), town));
        world.flush();
    }

    fn report(run: &Run, snapshot: &Snapshot, _: &Tuning) -> Report {
        let Snapshot { town, runner, vitals, tally, .. } = snapshot;
        let (score, unit) =
            if run.mode == RUSH { (tally.coins, "coin") } else { (tally.points, "point") };
        let text = format!("{score} {unit}{}", if score == 1 { "" } else { "s" });
        let place = town.absolute(runner.feet);
        Report {
            score: score.into(),
            record: (score > 0).then_some(Record { merit: score.into(), text }),
            headline: if vitals.lives == 0 { "Out of stars" } else { "Time!" }.into(),
            figures: vec![
                ("Points", tally.points.to_string()),
                ("Coins", tally.coins.to_string()),
                ("Stomps", tally.stomps.to_string()),
                ("Most in a row", tally.best_chain.to_string()),
                ("Farthest", format!("{} m", tally.farthest / PIXELS_A_METRE)),
            ],
            badge: None,
            summary: json!({
                "x": place.x,
                "y": place.y,
                "lives": vitals.lives,
                "coins": tally.coins,
                "stomps": tally.stomps,
            }),
        }
    }

    fn category(_: &Run, departure: &Departure) -> Option<String> {
        departure.distance.is_none().then(String::new)
    }
}
