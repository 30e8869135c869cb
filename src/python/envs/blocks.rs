//! `Blocks-v0`: one key a tick. Its observation serves `BlocksPlacement-v0` too.

use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::{
    data::replay::Header,
    python::{
        actions::Choice,
        env::{Env, Outcomes, Recording, Space},
        options::Options,
        pictures,
    },
    sim::blocks::{
        Action, Cell, Edit, Event, Game, HEIGHT, Intent, Kind, Mode, Player, Rules, SHOWN_HEIGHT,
        Setup, Tuning, WIDTH,
    },
};

/// The rows that an agent sees: those that are shown, and those in which a piece appears.
pub const ROWS: usize = SHOWN_HEIGHT + 2;
const CELLS: usize = ROWS * WIDTH;
const PREVIEWS: usize = 5;
/// The cells, the falling piece and the pieces that wait.
const BYTES: usize = CELLS + 4 + size_of::<Waiting>();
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    game: Game,
    /// Kept ready, since it seldom changes.
    waiting: Waiting,
}

/// The end of an observation: the held piece, whether a hold is allowed, and the previews.
type Waiting = [u8; 2 + PREVIEWS];

impl Blocks {
    #[inline]
    fn rules(&self) -> Rules<'_> {
        Rules { mode: self.mode, tuning: &self.tuning }
    }

    /// Steps the runs at `indices` with one key. Each key gets the rules compiled for it alone.
    fn press<const KEY: u16>(&self, runs: &mut [Run], indices: &[u8], outcomes: &mut Outcomes) {
        for index in indices.iter().map(|&index| usize::from(index)) {
            let Run { game, waiting: shown } = &mut runs[index];
            let before = game.player.tally.score;
            let mut may_deal = game.player.falling.piece().is_none();
            let mut note = |event| may_deal |= matches!(event, Event::Held | Event::Locked(_));
            game.step(intent(Choice(KEY)), &[], &self.tuning, &mut note);
            if may_deal {
                *shown = waiting(&game.player, self.rules());
            }
            outcomes.set(index, reward(&game.player, before), game.outcome(&self.tuning).is_some());
        }
    }
}

#[rustfmt::skip]
const PRESSES: [fn(&Blocks, &mut [Run], &[u8], &mut Outcomes); KEYS.len() + 1] = [
    Blocks::press::<0>, Blocks::press::<1>, Blocks::press::<2>, Blocks::press::<3>,
    Blocks::press::<4>, Blocks::press::<5>, Blocks::press::<6>, Blocks::press::<7>,
    Blocks::press::<8>, Blocks::press::<9>,
];

#[inline(always)]
fn intent(Choice(key): Key) -> Intent {
    let button = KEYS[usize::from(key.saturating_sub(1))];
    Intent::default().with_pressed(button, key > 0)
}

impl Env for Blocks {
    type State = Run;
    type States = Vec<Run>;
    type Action = Key;
    type Value = u8;

    const COUNTS: &[&str] = &["lines"];
    const BLOCK: usize = 256;
    const LEAST_SHARE: usize = 1024;

    fn new(options: &mut Options) -> PyResult<Self> {
        let (mode, tuning) = (options.mode(&Mode::ALL, Mode::name)?, options.tuning()?);
        Ok(Self { mode, tuning, setup: Setup::default() })
    }

    fn space(&self) -> Space<u8> {
        space()
    }

    fn start(&self, seed: u64) -> Run {
        let game = Game::new(seed, self.mode, &self.tuning, &self.setup);
        Run { waiting: waiting(&game.player, self.rules()), game }
    }

    /// The runs go key by key, so that the processor can predict the branches of the rules.
    fn step(&self, runs: &mut Vec<Run>, keys: &[Key], mut outcomes: Outcomes) {
        let (mut groups, mut sizes) = ([[0; Self::BLOCK]; PRESSES.len()], [0; PRESSES.len()]);
        for (index, key) in keys.iter().enumerate() {
            let key = usize::from(key.0);
            groups[key][sizes[key] % Self::BLOCK] = index as u8;
            sizes[key] += 1;
        }
        for ((press, group), size) in PRESSES.iter().zip(&groups).zip(sizes) {
            press(self, runs, &group[..size], &mut outcomes);
        }
    }

    #[inline(always)]
    fn observe(&self, runs: &Vec<Run>, observations: &mut [u8]) {
        for (run, row) in runs.iter().zip(observations.as_chunks_mut().0) {
            observe(&run.game.player, run.waiting, row);
        }
    }

    #[inline]
    fn count(&self, runs: &Vec<Run>, _: usize, counts: &mut [i64]) {
        for (run, count) in runs.iter().zip(counts) {
            *count = run.game.player.tally.lines.into();
        }
    }

    fn render(&self, _: u64, run: &Run) -> RgbaImage {
        pictures::blocks(&run.game.player, self.rules())
    }

    fn replay(&self, seed: u64, keys: &[Key]) -> Recording {
        let (run, over) = self.play(seed, keys);
        recording(seed, &run.game.player, over, self.rules(), keys.iter().copied().map(intent))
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
pub fn observe(player: &Player, waiting: Waiting, observation: &mut [u8; BYTES]) {
    let (cells, rest) = observation.split_at_mut(CELLS);
    cells.copy_from_slice(bytemuck::cast_slice(player.field.cells()[..ROWS].as_flattened()));
    let mut falling = [0; 4];
    if let Some(piece) = player.falling.piece() {
        for place in piece.places() {
            cells.get_mut(place).into_iter().for_each(|it| *it = FALLING);
        }
        falling = [code(piece.kind), piece.rotation as u8, piece.x as u8, piece.y as u8];
    }
    rest[..4].copy_from_slice(&falling);
    rest[4..].copy_from_slice(&waiting);
}

pub fn waiting(Player { falling, queue, .. }: &Player, rules: Rules) -> Waiting {
    let mut waiting = Waiting::default();
    waiting[..2].copy_from_slice(&[queue.held.map_or(0, code), falling.may_hold(rules).into()]);
    waiting[2..].iter_mut().zip(queue.previews(rules)).for_each(|(slot, kind)| *slot = code(kind));
    waiting
}

#[inline]
fn code(kind: Kind) -> u8 {
    kind as u8 + 1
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
