//! The bot: a beam search over the previews and hold, played out as key presses.

mod beam;
mod judge;
mod pilot;

pub use pilot::{Advice, Bot};

use super::{Board, Falling, Garbage, Player, Queue, Tally, Tuning, tuning::entry};
use crate::sim::ticks;

/// What the bot looks at: nothing that a player cannot see.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub falling: &'a Falling,
    pub queue: &'a Queue,
    pub tally: &'a Tally,
    pub garbage: &'a Garbage,
}

impl Player {
    pub fn view(&self) -> View<'_> {
        let Self { field, falling, queue, tally, garbage, .. } = self;
        View { board: field.board(), falling, queue, tally, garbage }
    }
}

/// How well and how fast the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// The boards that it searches in a tick.
    pub nodes: usize,
    /// The least ticks before a piece's first key.
    pub pause: u32,
    /// The ticks from one key to the next.
    pub key_time: u32,
}

impl Skill {
    /// For the bot that stands in for the player.
    pub fn of_player(tuning: &Tuning) -> Self {
        let bot = &tuning.bot;
        Self { nodes: bot.nodes as usize, pause: ticks(bot.pause), key_time: ticks(bot.key_time) }
    }

    /// Strengths count from 1.
    pub fn of_rival(strength: u8, tuning: &Tuning) -> Self {
        let versus = &tuning.versus;
        let [nodes, pause, key_time] = [&versus.nodes, &versus.pause, &versus.key_time]
            .map(|list| entry(list, strength.saturating_sub(1).into()));
        Self { nodes: nodes as usize, pause: ticks(pause), key_time: ticks(key_time) }
    }
}
