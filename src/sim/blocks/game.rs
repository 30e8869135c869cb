//! A whole run: the player, the clock, the rival if there is one, and how it ends.

use serde::{Deserialize, Serialize};

use super::{
    Edit, Event, Falling, Garbage, History, Intent, Mode, Player, Rules, Setup, Stage, Tally,
    Tuning,
    bot::{Bot, Skill},
};
use crate::sim::ticks;

/// In ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub countdown: u32,
    pub played: u32,
}

impl Clock {
    #[inline]
    pub fn tick(&mut self) {
        match self.countdown {
            0 => self.played = self.played.saturating_add(1),
            _ => self.countdown -= 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal was reached, the time ran out or the rival topped out.
    Finished,
    ToppedOut,
}

impl Outcome {
    /// How the run has ended, if it has.
    #[inline(always)]
    pub fn of(
        falling: &Falling,
        tally: &Tally,
        garbage: &Garbage,
        rival: Option<&Falling>,
        clock: Clock,
        rules: Rules,
    ) -> Option<Self> {
        let goals = &rules.tuning.goals;
        let topped_out = matches!(falling.stage, Stage::ToppedOut);
        let finished = match rules.mode {
            Mode::Marathon => tally.lines >= goals.marathon_lines,
            Mode::Sprint => tally.lines >= goals.sprint_lines,
            Mode::Ultra => clock.played >= ticks(goals.ultra_time),
            Mode::Dig => garbage.dug() >= goals.dig_rows,
            Mode::Versus => rival.is_some_and(|it| it.stage == Stage::ToppedOut) && !topped_out,
            Mode::Endless | Mode::Practice | Mode::Classic => false,
        };
        if finished { Some(Self::Finished) } else { topped_out.then_some(Self::ToppedOut) }
    }
}

/// The other side in versus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub player: Player,
    pub bot: Bot,
    pub strength: u8,
}

impl Rival {
    fn play(&mut self, rules: Rules) {
        let skill = Skill::of_rival(self.strength, rules.tuning);
        let intent = self.bot.play(self.player.view(), skill, rules);
        self.player.step(intent, rules, &mut |_| {});
    }
}

/// All the state of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub mode: Mode,
    pub clock: Clock,
    pub player: Player,
    /// In versus.
    pub rival: Option<Box<Rival>>,
    /// In practice.
    pub history: Option<Box<History>>,
}

impl Game {
    pub fn new(seed: u64, mode: Mode, tuning: &Tuning, setup: &Setup) -> Self {
        let counts_down = setup.countdown && mode != Mode::Practice;
        let countdown = if counts_down { ticks(tuning.countdown) } else { 0 };
        let player = Player::new(seed, setup, countdown, Rules { mode, tuning });
        let rival = || {
            Box::new(Rival {
                player: player.clone(),
                bot: Bot::default(),
                strength: setup.strength,
            })
        };
        Self {
            mode,
            clock: Clock { countdown, played: 0 },
            rival: (mode == Mode::Versus).then(rival),
            history: (mode == Mode::Practice).then(|| Box::new(History::new(&player))),
            player,
        }
    }

    pub fn rules<'a>(&self, tuning: &'a Tuning) -> Rules<'a> {
        Rules { mode: self.mode, tuning }
    }

    /// One tick. It reports what happens on the player's side.
    ///
    /// The mode comes with the [`rules`](Self::rules), so that a caller can have it compiled in.
    #[inline(always)]
    pub fn step(
        &mut self,
        rules: Rules,
        intent: Intent,
        edits: &[Edit],
        report: &mut impl FnMut(Event),
    ) {
        if rules.mode == Mode::Practice
            && let Some(history) = &mut self.history
        {
            history.revise(&mut self.player, intent, edits, rules);
        }
        self.player.step(intent, rules, report);
        if rules.mode == Mode::Versus
            && let Some(rival) = &mut self.rival
        {
            rival.play(rules);
            self.player.garbage.receive(&mut rival.player.garbage, rules, report);
            rival.player.garbage.receive(&mut self.player.garbage, rules, &mut |_| {});
        }
        self.clock.tick();
    }

    #[inline(always)]
    pub fn outcome(&self, rules: Rules) -> Option<Outcome> {
        let Player { falling, tally, garbage, .. } = &self.player;
        let rival = self.rival.as_ref().map(|rival| &rival.player.falling);
        Outcome::of(falling, tally, garbage, rival, self.clock, rules)
    }
}
