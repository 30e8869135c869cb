//! `BlocksPlacement-v0`: choose where each piece comes to rest, with or without a hold first.

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use super::blocks::{
    self,
    observation::{self, ROWS},
};
use crate::{
    python::{
        actions::Choice,
        env::{Env, Outcomes, Recording, Space},
        options::Options,
        pictures,
        rows::Views,
    },
    sim::blocks::{
        Board, Intent, Kind, Mode, Player, Rules, Setup, Stage, Tuning, WIDTH,
        movegen::{Generator, Key, Moves, Placement, Routes},
    },
};

/// By rotation, row and column.
const PLACES: usize = 4 * ROWS * WIDTH;
/// The places of the falling piece, and then those of the one that a hold brings in.
type Move = Choice<{ 2 * PLACES as u16 }>;
/// In a replay, so that the eye can follow.
const TICKS_BETWEEN_KEYS: usize = 3;

thread_local! {
    static GENERATOR: RefCell<Generator> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
pub struct BlocksPlacement {
    tuning: Tuning,
    setup: Setup,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Position {
    player: Player,
    /// Each with its action. There are none once the episode has ended.
    moves: Vec<(u16, Placement)>,
}

impl BlocksPlacement {
    /// Those of practice, where nothing falls or locks by itself.
    fn rules(&self) -> Rules<'_> {
        Rules { mode: Mode::Practice, tuning: &self.tuning }
    }

    /// Plays a move unless it is masked, and leaves none to choose from. `steer` gives the keys
    /// that lock the piece at its placement.
    fn make_move(
        &self,
        Position { player, moves }: &mut Position,
        Choice(action): Move,
        mut tick: impl FnMut(&mut Player, Intent),
        steer: impl FnOnce(&mut Player, Placement) -> Vec<Key>,
    ) {
        let chosen = moves.iter().find(|it| it.0 == action).map(|it| it.1);
        moves.clear();
        let Some(placement) = chosen else { return };
        if usize::from(action) >= PLACES {
            tick(player, Key::Hold.tap());
        }
        steer(player, placement).into_iter().for_each(|key| tick(player, key.tap()));
        while matches!(player.falling.stage(), Stage::Locking | Stage::Entering(_)) {
            tick(player, Intent::default());
        }
    }

    /// Lists the moves of each position whose piece is waiting for one.
    ///
    /// The generator searches many boards at once, if they are for the same kind of piece.
    fn find_moves<'a>(&self, positions: impl Iterator<Item = &'a mut Position>) {
        let mut positions = Vec::from_iter(positions);
        let mut searches: [(Vec<Board>, Vec<(usize, bool)>); Kind::ALL.len()] = Default::default();
        for (index, Position { player, .. }) in positions.iter().map(|it| &**it).enumerate() {
            let Some(piece) = player.falling.piece() else { continue };
            // With no previews, what a first hold would bring in is a secret.
            let other = player.queue.held.or(player.queue.next(self.rules()));
            for (kind, holds) in [(piece.kind, false)].into_iter().chain(other.zip(Some(true))) {
                let (boards, owners) = &mut searches[kind as usize];
                boards.push(*player.field.board());
                owners.push((index, holds));
            }
        }
        GENERATOR.with_borrow_mut(|generator| {
            for (kind, (boards, owners)) in Kind::ALL.into_iter().zip(&searches) {
                generator.visit(boards, kind, Moves::Player, |board, placement| {
                    let (index, holds) = owners[board];
                    positions[index].moves.extend(action(holds, placement).zip(Some(placement)));
                });
            }
        });
    }
}

/// `None` above the rows that an agent sees, where a lock would end the game anyway.
fn action(holds: bool, Placement { piece, .. }: Placement) -> Option<u16> {
    let (rotation, x, y) = (piece.rotation as usize, piece.x as usize, piece.y as usize);
    (y < ROWS).then(|| (usize::from(holds) * PLACES + (rotation * ROWS + y) * WIDTH + x) as u16)
}

impl Env for BlocksPlacement {
    type State = Position;
    type States = Vec<Position>;
    type Action = Move;
    type Value = u8;

    const COUNTS: &[&str] = &["lines"];
    const MASK_LENGTH: usize = 2 * PLACES;
    const BLOCK: usize = 64;
    const LEAST_SHARE: usize = 64;

    fn new(options: &mut Options) -> PyResult<Self> {
        let mut tuning: Tuning = options.tuning()?;
        // The way to a place must not matter, and in a replay a soft drop must be one row.
        (tuning.score.soft_drop, tuning.score.hard_drop) = (0, 0);
        (tuning.gravity.first_row_time, tuning.gravity.top_level) = (1.0, 1);
        tuning.handling.soft_drop_factor = 1.0;
        Ok(Self { tuning, setup: Setup::default() })
    }

    fn space(&self) -> Space<u8> {
        observation::space()
    }

    fn start(&self, seed: u64) -> Position {
        let player = Player::new(seed, &self.setup, 0, self.rules());
        let mut position = Position { player, moves: Vec::with_capacity(96) };
        self.find_moves([&mut position].into_iter());
        position
    }

    fn step(&self, positions: &mut Vec<Position>, moves: &[Move], mut outcomes: Outcomes<u8>) {
        let before = Vec::from_iter(positions.iter().map(|it| it.player.tally.clone()));
        for (position, &action) in positions.iter_mut().zip(moves) {
            let tick = |player: &mut Player, intent| player.step(intent, self.rules(), &mut |_| {});
            self.make_move(position, action, tick, |player, placement| {
                player.falling.place(placement);
                Vec::new()
            });
        }
        let played = positions.iter_mut().zip(&before);
        let played = played.filter(|(it, before)| it.player.tally.pieces > before.pieces);
        self.find_moves(played.map(|(position, _)| position));
        for (index, (Position { player, moves }, before)) in
            positions.iter().zip(before).enumerate()
        {
            outcomes.set(index, blocks::reward(player, before.score), moves.is_empty());
        }
    }

    fn show(&self, positions: &Vec<Position>, first: usize, mut views: Views<u8>) {
        let rows = views.observations.as_chunks_mut().0.iter_mut();
        let rows =
            rows.zip(views.masks.chunks_exact_mut(Self::MASK_LENGTH)).zip(&mut *views.counts[0]);
        for (Position { player, moves }, ((row, mask), lines)) in
            positions[first..].iter().zip(rows)
        {
            let waiting = observation::waiting(player, self.rules());
            dispatch!(Level::new(), simd => observation::observe(simd, player, &waiting, row));
            moves.iter().for_each(|&(action, _)| mask[usize::from(action)] = 1);
            *lines = player.tally.lines.into();
        }
    }

    fn render(&self, _: u64, position: &Position) -> RgbaImage {
        pictures::blocks(&position.player, self.rules())
    }

    /// Each move becomes the keys that a player would press.
    fn replay(&self, seed: u64, moves: &[Move]) -> Recording {
        let (mut position, mut intents) = (self.start(seed), Vec::new());
        for &action in moves {
            let tick = |player: &mut Player, intent: Intent| {
                let pause = if intent.is_idle() { 0 } else { TICKS_BETWEEN_KEYS };
                for intent in std::iter::repeat_n(Intent::default(), pause).chain([intent]) {
                    player.step(intent, self.rules(), &mut |_| {});
                    intents.push(intent);
                }
            };
            self.make_move(&mut position, action, tick, |player, placement| {
                let board = player.field.board();
                let routes = player.falling.piece().map(|piece| Routes::by_taps(board, piece));
                routes.and_then(|routes| Some(routes.to(placement)?.keys())).unwrap_or_default()
            });
            self.find_moves([&mut position].into_iter());
        }
        let over = position.player.falling.stage() == Stage::ToppedOut;
        blocks::recording(seed, &position.player, over, self.rules(), intents)
    }
}
