//! How blocks plugs into the shared plugin.

use serde_json::json;

use super::{
    BlocksPlugin, BlocksState,
    figures::Figure,
    hints, layout,
    player::{Bot, Clock, History, Rival, Side, You, can_end, mode_of, side},
    practice::{Painted, Tool},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{self as sim, Outcome},
};

pub struct Blocks;

#[derive(clap::Args, Default)]
pub struct BlocksFlags {
    /// The starting field: a fumen, or a file of rows with the top one first and `.` for empty
    #[arg(long, value_name = "FILE_OR_FUMEN")]
    pub(super) board: Option<String>,
    /// The first pieces, such as TIOL
    // By its full path, or clap would take the flag for one that repeats.
    #[arg(long, value_name = "PIECES", value_parser = sim::Setup::read_queue)]
    pub(super) queue: Option<std::vec::Vec<sim::Kind>>,
    /// How well the rival in versus plays, from 1 to 5 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    strength: Option<u8>,
}

const STRENGTHS: &[&str] = &["Novice", "Steady", "Sharp", "Expert", "Master"];

impl Game for Blocks {
    const INFO: Info = Info {
        name: "blocks",
        aliases: &["tetris"],
        title: "Blocks",
        blurb: "Stack, spin and clear, alone or against the bot.",
        accent: Ink::Violet,
        modes: &[
            Mode { name: "marathon", blurb: "Clear 150 lines as the pace rises." },
            Mode { name: "endless", blurb: "Last as long as you can." },
            Mode { name: "sprint", blurb: "Clear 40 lines against the clock." },
            Mode { name: "ultra", blurb: "Score all you can in two minutes." },
            Mode { name: "dig", blurb: "Clear 18 rows of garbage." },
            Mode { name: "versus", blurb: "Bury the bot before it buries you." },
            Mode { name: "practice", blurb: "No gravity. Undo, paint and get hints." },
            Mode { name: "classic", blurb: "No bag, no hold, no kicks." },
        ],
        has_bot: true,
        hints: hints::MODERN,
        preferences: &[
            ("handling.auto_shift_delay", "Auto-shift delay (s)"),
            ("handling.auto_shift_repeat", "Auto-shift repeat (s)"),
            ("handling.soft_drop_factor", "Soft drop factor"),
            ("handling.act_at_spawn", "Held keys act at spawn"),
        ],
    };
    const CHOICES: &[Choice<BlocksFlags>] = &[Choice {
        label: "Rival",
        values: STRENGTHS,
        get: |flags| usize::from(flags.strength.unwrap_or(1) - 1),
        set: |flags, choice| flags.strength = Some(choice as u8 + 1),
    }];
    const STANDARD_TUNING: Option<u64> = Some(0x5b5c1b8b9526db72);

    type Plugin = BlocksPlugin;
    type Action = sim::Action;
    type Command = Tool;
    type Tuning = sim::Tuning;
    type Flags = BlocksFlags;
    type Setup = sim::Setup;
    type Edit = sim::Edit;
    type Snapshot = sim::Game;

    fn load(world: &mut World, run: &Run) -> Result<sim::Setup, Fault> {
        let BlocksFlags { board, queue, strength } = &world.resource::<Flags<Self>>().0;
        let field = match world.get_resource::<Painted>() {
            Some(Painted(field)) => field.clone(),
            None => board.as_deref().map(sim::Setup::read_board).transpose()?.unwrap_or_default(),
        };
        Ok(sim::Setup {
            field,
            queue: queue.clone().unwrap_or_default(),
            countdown: !run.immediate,
            strength: strength.unwrap_or(1),
        })
    }

    fn start(run: &Run, setup: &sim::Setup, tuning: &sim::Tuning) -> Result<sim::Game, Fault> {
        Ok(sim::Game::new(run.seed, mode_of(run), tuning, setup))
    }

    fn capture(world: &mut World) -> sim::Game {
        let mut rivals = world.query::<(Side, &Bot, &Rival)>();
        let rival = rivals.iter(world).next().map(|(side, bot, &Rival { strength })| {
            Box::new(sim::Rival { player: side.to_player(), bot: bot.0.clone(), strength })
        });
        let mut you = world.query::<(Side, &Clock, Option<&History>)>();
        let (side, clock, history) = you.single(world).expect("a run has a player");
        let (mode, history) = (mode_of(world.resource()), history.map(|it| it.0.clone()));
        sim::Game { mode, clock: clock.0, player: side.to_player(), rival, history }
    }

    fn restore(world: &mut World, game: sim::Game) {
        // A starting board can leave no room for the first piece.
        let outcome = game.outcome(game.rules(world.resource::<Tuned<Self>>()));
        let is_over = outcome.is_some() && can_end(world.resource());
        world.resource_mut::<Run>().over = is_over;
        world.insert_resource(NextState::Pending(match game.clock.countdown {
            _ if is_over => BlocksState::Ended,
            0 => BlocksState::Stacking,
            _ => BlocksState::Countdown,
        }));
        let place = if game.rival.is_some() { layout::LEFT } else { layout::ALONE };
        let extras = (You, Clock(game.clock), Bot::default(), Depth::Ground.at(place));
        let mut you = world.spawn((Name::new("Player"), side(game.player), extras));
        if let Some(history) = game.history {
            you.insert(History(history));
        }
        if let Some(sim::Rival { player, bot, strength }) = game.rival.map(|rival| *rival) {
            let extras = (Rival { strength }, Bot(bot), Depth::Ground.at(layout::RIGHT));
            world.spawn((Name::new("Rival"), side(player), extras));
        }
    }

    fn report(_: &Run, game: &sim::Game, tuning: &sim::Tuning) -> Report {
        let sim::Game { mode, player, .. } = game;
        let rules = game.rules(tuning);
        let figure = |it: &Figure| (it.name(), it.text(player.view(), game.clock, rules));
        let finished = game.outcome(rules) == Some(Outcome::Finished);
        let score = i64::try_from(player.tally.score).unwrap_or(i64::MAX);
        let time = game.clock.played;
        let record = match mode {
            sim::Mode::Sprint | sim::Mode::Dig | sim::Mode::Versus => {
                finished.then(|| Record { merit: -i64::from(time), text: clock(time) })
            }
            _ => (score > 0).then(|| Record { merit: score, text: score.to_string() }),
        };
        let headline = match (mode, finished) {
            (sim::Mode::Versus, true) => "You win",
            (sim::Mode::Versus, false) => "The bot wins",
            (sim::Mode::Ultra, true) => "Time is up",
            (_, true) => "Finished",
            (_, false) => "Topped out",
        };
        Report {
            score,
            record,
            headline: headline.into(),
            figures: Figure::of_mode(*mode).concat().iter().map(figure).collect(),
            badge: None,
            summary: json!({
                "lines": player.tally.lines,
                "pieces": player.tally.pieces,
                "board": Vec::from_iter(player.field.to_string().lines()),
                "level": player.tally.level,
                "attack": player.tally.attack,
                "finesse_faults": player.tally.finesse_faults,
                "finished": finished,
                "fumen": sim::fumen::encode(&player.field),
            }),
        }
    }

    fn category(run: &Run, setup: &sim::Setup) -> Option<String> {
        let is_standard = setup.queue.is_empty() && setup.field == default();
        match mode_of(run) {
            sim::Mode::Practice => None,
            sim::Mode::Versus => is_standard.then(|| rival_name(setup.strength).to_lowercase()),
            _ => is_standard.then(String::new),
        }
    }
}

pub fn rival_name(strength: u8) -> &'static str {
    STRENGTHS[usize::from(strength).clamp(1, STRENGTHS.len()) - 1]
}
