//! `Blocks-v0`: one key a tick. Its observation serves `BlocksPlacement-v0` too.

use std::mem::replace;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32};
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
        prefetch::prefetch,
        rows::Views,
    },
    sim::blocks::{
        Action, Cell, Edit, Game, HEIGHT, Intent, Kind, Mode, Player, Rules, SHOWN_HEIGHT, Setup,
        Tally, Tuning, WIDTH,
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
#[repr(align(64))]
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

    /// Steps a group with one key. The rules are compiled for each key alone, and once more for
    /// that key in the default mode.
    fn press<const KEY: u16>(&self, runs: &mut [Run], group: Group, outcomes: &mut Outcomes<u8>) {
        dispatch!(Level::new(), simd => {
            let (key, rules) = (Choice(KEY), self.rules());
            let marathon = Rules { mode: Mode::Marathon, ..rules };
            match rules.mode {
                Mode::Marathon => tick(simd, marathon, key, runs, group, outcomes),
                _ => tick(simd, rules, key, runs, group, outcomes),
            }
        });
    }
}

#[inline(always)]
fn tick<S: Simd>(
    simd: S,
    rules: Rules,
    key: Key,
    runs: &mut [Run],
    group: Group,
    outcomes: &mut Outcomes<u8>,
) {
    // Of one length, so that one check of an index does for all.
    let rows = &mut outcomes.views.observations.as_chunks_mut().0[..runs.len()];
    let rewards = &mut outcomes.rewards[..runs.len()];
    let terminated = &mut outcomes.terminated[..runs.len()];
    let lines = &mut outcomes.views.counts[0][..runs.len()];
    let (links, mut next) = (&group.links[..runs.len()], usize::from(group.first));
    while let Some(&link) = links.get(next) {
        let index = replace(&mut next, link.into());
        // The processor cannot guess which comes next, and would wait for its memory.
        prefetch(runs, next);
        prefetch(rows, next);

        let Run { game, waiting: shown } = &mut runs[index];
        let Tally { score, pieces, .. } = game.player.tally;
        let may_deal = intent(key).pressed(Action::Hold) || !game.player.falling.is_moving();
        game.step_by(rules, intent(key), &[], &mut |_| {});
        if may_deal || game.player.tally.pieces != pieces {
            *shown = waiting(&game.player, rules);
        }
        observe(simd, &game.player, shown, &mut rows[index]);
        lines[index] = game.player.tally.lines.into();
        rewards[index] = reward(&game.player, score);
        terminated[index] = game.outcome_by(rules).is_some();
    }
}

/// The runs that press one key, as a linked list. It ends at an index that is out of range.
struct Group<'a> {
    first: u16,
    links: &'a [u16],
}

#[rustfmt::skip]
const PRESSES: [fn(&Blocks, &mut [Run], Group, &mut Outcomes<u8>); KEYS.len() + 1] = [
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
    const BLOCK: usize = 1024;
    const STEP_SHOWS: bool = true;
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
    fn step(&self, runs: &mut Vec<Run>, keys: &[Key], mut outcomes: Outcomes<u8>) {
        let (mut firsts, mut links) = ([u16::MAX; PRESSES.len()], [0; Self::BLOCK]);
        for (index, (key, link)) in keys.iter().zip(&mut links).enumerate().rev() {
            *link = replace(&mut firsts[usize::from(key.0)], index as u16);
        }
        for (press, first) in PRESSES.iter().zip(firsts).filter(|(_, first)| *first != u16::MAX) {
            press(self, runs, Group { first, links: &links }, &mut outcomes);
        }
    }

    fn show(&self, runs: &Vec<Run>, first: usize, mut views: Views<u8>) {
        let rows = views.observations.as_chunks_mut().0.iter_mut().zip(&mut *views.counts[0]);
        for (Run { game, waiting }, (row, lines)) in runs[first..].iter().zip(rows) {
            dispatch!(Level::new(), simd => observe(simd, &game.player, waiting, row));
            *lines = game.player.tally.lines.into();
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
pub fn observe<S: Simd>(
    simd: S,
    player: &Player,
    waiting: &Waiting,
    observation: &mut [u8; BYTES],
) {
    const SPAN: usize = u32::BITS as usize;
    let field: &[u8] = bytemuck::cast_slice(player.field.cells().as_flattened());
    // Mostly in aligned vectors, since a store that straddles two costs double.
    let aligned = SPAN - observation.as_ptr().addr() % SPAN;
    for (first, length) in [(0, SPAN), (aligned, 6 * SPAN), (CELLS - SPAN, SPAN)] {
        observation[first..][..length].copy_from_slice(&field[first..][..length]);
    }
    let (cells, rest) = observation.split_at_mut(CELLS);
    rest[4..].copy_from_slice(waiting);
    let Some(piece) = player.falling.piece() else { return rest[..4].fill(0) };
    rest[..4].copy_from_slice(&[
        code(piece.kind),
        piece.rotation as u8,
        piece.x as u8,
        piece.y as u8,
    ]);

    // One vector covers the piece, or as much of it as is in view.
    let (corner, stencil) = piece.stencil();
    let first = corner.min(CELLS - SPAN);
    let covers = mask8x32::from_bitmask(simd, u64::from(stencil) << (corner - first).min(SPAN));
    let behind = u8x32::from_slice(simd, &field[first..][..SPAN]);
    covers.select(u8x32::splat(simd, FALLING), behind).store_slice(&mut cells[first..][..SPAN]);
}

#[inline(always)]
pub fn waiting(Player { falling, queue, .. }: &Player, rules: Rules) -> Waiting {
    let mut waiting = [queue.held.map_or(0, code), falling.may_hold(rules).into(), 0, 0, 0, 0, 0];
    match queue.shown(rules) {
        // The usual number, which needs no loop.
        &[a, b, c, d, e] => waiting[2..].copy_from_slice(&[a, b, c, d, e].map(code)),
        fewer => waiting[2..].iter_mut().zip(fewer).for_each(|(slot, &kind)| *slot = code(kind)),
    }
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
