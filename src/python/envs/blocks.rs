//! `Blocks-v0`: one key a tick. Its observation serves `BlocksPlacement-v0` too.

use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::{
    data::replay::Header,
    python::{
        actions::Choice,
        env::{Env, Outcome, Recording, Space},
        options::Options,
        pictures,
    },
    sim::blocks::{
        Action, Cell, Edit, Game, HEIGHT, Intent, Kind, Mode, Player, Rules, SHOWN_HEIGHT, Setup,
        Tuning, WIDTH,
    },
};

/// The rows that an agent sees: those that are shown, and those in which a piece appears.
pub const ROWS: usize = SHOWN_HEIGHT + 2;
const CELLS: usize = ROWS * WIDTH;
const PREVIEWS: usize = 5;
/// What the falling piece's cells read as.
const FALLING: u8 = Cell::Garbage as u8 + 1;
/// A reward of 1: a single line at the first level.
const POINTS: f32 = 100.0;

/// Action 0 presses nothing, and these follow.
const KEYS: [Action; 9] = [
    Action::Left,
    Action::Right,
    Action::SoftDrop,
    Action::SonicDrop,
    Action::HardDrop,
    Action::Clockwise,
    Action::Anticlockwise,
    Action::HalfTurn,
    Action::Hold,
];
type Key = Choice<{ KEYS.len() as u16 + 1 }>;

#[derive(Serialize, Deserialize)]
pub struct Blocks {
    mode: Mode,
    tuning: Tuning,
    setup: Setup,
}

impl Blocks {
    #[inline]
    fn rules(&self) -> Rules<'_> {
        Rules { mode: self.mode, tuning: &self.tuning }
    }
}

#[inline(always)]
fn intent(Choice(key): Key) -> Intent {
    let button = KEYS[usize::from(key.saturating_sub(1))];
    Intent::default().with_pressed(button, key > 0)
}

impl Env for Blocks {
    type State = Game;
    type Action = Key;
    type Value = u8;

    const COUNTS: &[&str] = &["lines"];
    const LEAST_SHARE: usize = 1024;

    fn new(options: &mut Options) -> PyResult<Self> {
        let (mode, tuning) = (options.mode(&Mode::ALL, Mode::name)?, options.tuning()?);
        Ok(Self { mode, tuning, setup: Setup::default() })
    }

    fn space(&self) -> Space<u8> {
        space()
    }

    fn start(&self, seed: u64) -> Game {
        Game::new(seed, self.mode, &self.tuning, &self.setup)
    }

    #[inline(always)]
    fn step(&self, games: &mut [Game], keys: &[Key]) -> impl Iterator<Item = Outcome> {
        games.iter_mut().zip(keys).map(|(game, &key)| {
            let before = game.player.tally.score;
            game.step(intent(key), &[], &self.tuning, &mut |_| {});
            let terminated = game.outcome(&self.tuning).is_some();
            Outcome { reward: reward(&game.player, before), terminated }
        })
    }

    #[inline(always)]
    fn observe(&self, game: &Game, observation: &mut [u8]) {
        observe(&game.player, self.rules(), observation);
    }

    #[inline]
    fn count(&self, game: &Game, counts: &mut [i64]) {
        counts[0] = game.player.tally.lines.into();
    }

    fn render(&self, _: u64, game: &Game) -> RgbaImage {
        pictures::blocks(&game.player, self.rules())
    }

    fn replay(&self, seed: u64, keys: &[Key]) -> Recording {
        let (game, over) = self.play(seed, keys);
        let intents = keys.iter().copied().map(intent);
        recording(seed, &game.player, over, self.rules(), intents)
    }
}

/// For the points since the score was `before`.
#[inline]
pub fn reward(player: &Player, before: u64) -> f32 {
    (player.tally.score - before) as i64 as f32 / POINTS
}

pub fn space() -> Space<u8> {
    let kinds = Kind::ALL.len() as u8;
    let piece = [kinds, 3, WIDTH as u8 - 1, HEIGHT as u8 - 1];
    let most = [&[FALLING; CELLS][..], &piece, &[kinds, 1], &[kinds; PREVIEWS]].concat();
    Space::flat(most.into_iter().map(|most| [0, most]).collect())
}

#[inline(always)]
pub fn observe(player: &Player, rules: Rules, observation: &mut [u8]) {
    let Player { field, falling, queue, .. } = player;
    let code = |kind: Kind| kind as u8 + 1;
    let (cells, rest) = observation.split_at_mut(CELLS);
    cells.copy_from_slice(bytemuck::cast_slice(field.cells()[..ROWS].as_flattened()));
    let rest = &mut rest[..6 + PREVIEWS];
    rest.fill(0);
    if let Some(piece) = falling.piece() {
        for (x, y) in piece.cells() {
            cells.get_mut(y as usize * WIDTH + x as usize).into_iter().for_each(|it| *it = FALLING);
        }
        let (x, y) = (piece.x as u8, piece.y as u8);
        rest[..4].copy_from_slice(&[code(piece.kind), piece.rotation as u8, x, y]);
    }
    rest[4..6].copy_from_slice(&[queue.held.map_or(0, code), falling.may_hold(rules).into()]);
    rest[6..].iter_mut().zip(queue.previews(rules)).for_each(|(slot, kind)| *slot = code(kind));
}

pub fn recording(
    seed: u64,
    last: &Player,
    over: bool,
    rules: Rules,
    intents: impl IntoIterator<Item = Intent>,
) -> Recording {
    let (game, mode, score) = ("blocks".into(), rules.mode.name().into(), last.tally.score as i64);
    let header = Header { game, mode, seed, over, score, ..Header::default() };
    Recording::new::<_, Edit>(header, Setup::default(), rules.tuning, intents)
}
