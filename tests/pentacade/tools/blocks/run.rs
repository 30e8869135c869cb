//! A game of blocks that a test plays by its buttons.

use std::path::Path;

use pentacade::{
    data::{Assets, Tuning as _, tuning::Layer},
    sim::blocks::{
        Action, Event, Field, Game, Intent, Lock, Mode, Outcome, Piece, Rules, Setup, Tally,
        Tuning,
        bot::{Bot, Skill},
    },
};

/// The built-in tuning with assignments such as `lock.delay=0.1`, which are split at spaces.
pub fn tuning(changes: &str) -> Tuning {
    let mut layer = Layer::default();
    changes.split_whitespace().for_each(|it| layer.assign(&Tuning::fields(), it).unwrap());
    Tuning::load(&Assets::BUILT_IN).unwrap().with(&layer).unwrap()
}

/// Rows from the top down, split at spaces.
pub fn field(rows: &str) -> Field {
    Field::parse(Path::new("board"), &rows.replace(' ', "\n")).unwrap()
}

#[derive(Clone)]
pub struct Run {
    pub game: Game,
    pub tuning: Tuning,
    pub events: Vec<Event>,
    before: Intent,
}

impl Run {
    pub fn new(mode: Mode, rows: &str, queue: &str) -> Self {
        Self::tuned(mode, rows, queue, "")
    }

    pub fn tuned(mode: Mode, rows: &str, queue: &str, changes: &str) -> Self {
        let queue = Setup::read_queue(queue).unwrap();
        Self::start(
            1,
            mode,
            &Setup { field: field(rows), queue, ..Setup::default() },
            tuning(changes),
        )
    }

    pub fn start(seed: u64, mode: Mode, setup: &Setup, tuning: Tuning) -> Self {
        let game = Game::new(seed, mode, &tuning, setup);
        Self { game, tuning, events: Vec::new(), before: Intent::default() }
    }

    pub fn step(&mut self, intent: Intent) -> &mut Self {
        let rules = self.game.rules(&self.tuning);
        self.game.step(rules, intent, &[], &mut |event| self.events.push(event));
        self.before = intent;
        self
    }

    /// Has exactly these buttons down for some ticks.
    pub fn hold(&mut self, buttons: &[Action], ticks: u32) -> &mut Self {
        let held = buttons.iter().fold(Intent::default(), |it, &button| it.with_held(button, true));
        for _ in 0..ticks {
            self.step(held.following(self.before));
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(&[], ticks)
    }

    /// Taps one button a tick.
    pub fn tap(&mut self, buttons: &[Action]) -> &mut Self {
        for &button in buttons {
            self.step(Intent::default().with_pressed(button, true));
        }
        self
    }

    /// Lets the bot play until the run ends or `pieces` have locked.
    pub fn autoplay(&mut self, pieces: u32) -> &mut Self {
        let mut bot = Bot::default();
        while self.outcome().is_none() && self.tally().pieces < pieces {
            let intent =
                bot.play(self.game.player.view(), Skill::of_player(&self.tuning), self.rules());
            self.step(intent);
        }
        self
    }

    pub fn rules(&self) -> Rules<'_> {
        self.game.rules(&self.tuning)
    }

    #[track_caller]
    pub fn piece(&self) -> Piece {
        self.game.player.falling.piece().unwrap()
    }

    pub fn tally(&self) -> &Tally {
        &self.game.player.tally
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(self.rules())
    }

    /// The locked cells, in the form that [`field`] takes.
    pub fn rows(&self) -> String {
        self.game.player.field.to_string().trim().replace('\n', " ")
    }

    pub fn locks(&self) -> Vec<Lock> {
        let lock = |event: &Event| if let Event::Locked(lock) = *event { Some(lock) } else { None };
        self.events.iter().filter_map(lock).collect()
    }
}
