//! The flood fill behind the generator, with one board in each lane of a vector.
//!
//! A vector holds the same row of sixteen boards, and each bit stands for a piece with its centre
//! there. Moving sideways is then a shift, and moving up or down is only another index. Most places
//! are reached by falling straight down. Only the few rows in which some board has a place left
//! over are worked on again, with shifts and kicks, until nothing more is gained.

use fearless_simd::{prelude::*, u16x16};

use super::{
    LANES, Moves,
    plane::{MARGIN, Plane, differ, shifted, slide},
};
use crate::sim::blocks::{
    Arrival, Board, HEIGHT, Kind, Piece, Rotation, Turn, board::FULL_ROW, kicks::Kicks,
};

/// A stack up to this height leaves a new piece free to turn and to reach either wall.
const OPEN_SKY_HEIGHT: usize = 15;

/// Arrays of four go by rotation.
#[derive(Default)]
pub(super) struct Flood {
    empty: Plane,
    fits: [Plane; 4],
    reached: [Plane; 4],
    /// Bit y says that on some board a piece fits at a place in row y that it has not reached.
    unsettled: [u64; 4],
    /// The rows of the results that follow.
    pub rows: usize,
    /// Rotations with the same outline are merged into the first of them.
    pub resting: [Plane; 4],
    /// The places that a turn can end in. Only for a player's T.
    pub by_turn: [Plane; 4],
    pub by_fifth_kick: [Plane; 4],
}

impl Flood {
    /// Searches at most [`LANES`] boards, and gives the number of resting places on them.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, boards: &[Board], kind: Kind, moves: Moves) -> u32 {
        let height = boards.iter().map(|it| it.height() as u16).max().unwrap_or_default();
        let height = usize::from(height).min(HEIGHT);
        let open_sky = height <= OPEN_SKY_HEIGHT;
        let highest_start = Piece::appearing(kind).y as usize;
        self.rows = if open_sky { height + 3 } else { (height.max(highest_start) + 4).min(HEIGHT) };
        self.load(simd, boards, height, if open_sky { height + 3 } else { self.rows + MARGIN + 2 });
        self.drop_straight(simd, kind, height, open_sky);
        if !open_sky {
            self.seed(boards, kind, moves);
        }
        let half_turns = moves == Moves::Player;
        match kind {
            Kind::I => self.spread::<S, { Kind::I as usize }>(simd, half_turns),
            Kind::O => _ = self.spread_into::<S, { Kind::O as usize }, 0>(simd, false),
            // The other five share their kicks.
            _ => self.spread::<S, { Kind::T as usize }>(simd, half_turns),
        }
        if kind == Kind::T && moves == Moves::Player {
            self.note_turns::<S, 0>(simd);
            self.note_turns::<S, 1>(simd);
            self.note_turns::<S, 2>(simd);
            self.note_turns::<S, 3>(simd);
        }
        self.settle(simd, kind)
    }

    /// Turns the boards on their side. Lanes without a board are solid.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, boards: &[Board], height: usize, top: usize) {
        let used = u16x16::from_fn(simd, |lane| if lane < boards.len() { FULL_ROW } else { 0 });
        for y in height..top {
            self.empty.set(y, if y < HEIGHT { used } else { u16x16::splat(simd, 0) });
        }
        let lanes: [&Board; LANES] =
            std::array::from_fn(|lane| boards.get(lane).unwrap_or(&Board::EMPTY));
        for y in 0..height {
            self.empty.set(y, used & !u16x16::from_fn(simd, |lane| lanes[lane].row(y)));
        }
    }

    /// Finds where the piece fits and, under an open sky, where it gets by falling.
    #[inline(always)]
    fn drop_straight<S: Simd>(&mut self, simd: S, kind: Kind, height: usize, open_sky: bool) {
        let rotations = if kind == Kind::O { 1 } else { 4 };
        for (index, rotation) in Rotation::ALL.into_iter().enumerate().take(rotations) {
            let shape = kind.shape(rotation);
            let between_walls = FULL_ROW >> shape.right & FULL_ROW << -shape.left;
            let mut reached = u16x16::splat(simd, 0);
            let mut top = self.rows + MARGIN;
            if open_sky {
                reached = self.empty.get(simd, height, 0) & between_walls;
                top = height + -shape.bottom as usize;
                for y in top..top + MARGIN + 3 {
                    self.fits[index].set(y, reached);
                    self.reached[index].set(y, reached);
                }
            }
            let mut unsettled = 0;
            // Here and below, limits that change nothing spare the loops their bounds checks.
            for y in (0..top.min(HEIGHT + MARGIN)).rev() {
                let mut fits = u16x16::splat(simd, u16::MAX);
                for (dx, dy) in shape.cells {
                    fits &= self.empty.get(simd, y, dy.clamp(-2, 2)) << (2 - dx) as u32;
                }
                fits >>= 2;
                reached &= fits;
                // A step to the side costs little here, and settles most rows with a tuck.
                reached |= fits & (reached << 1 | reached >> 1);
                self.fits[index].set(y, fits);
                self.reached[index].set(y, reached);
                unsettled = unsettled << 1 | u64::from(differ(fits, reached));
            }
            self.unsettled[index] = unsettled & ((1 << self.rows) - 1);
        }
    }

    /// Marks where the piece starts on each board.
    fn seed(&mut self, boards: &[Board], kind: Kind, moves: Moves) {
        for (lane, board) in boards.iter().enumerate() {
            if let Some(start) = moves.start(board, kind) {
                self.reached[0].set_lane(start.y as usize, lane, 1 << start.x);
            }
        }
    }

    #[inline(always)]
    fn spread<S: Simd, const KIND: usize>(&mut self, simd: S, half_turns: bool) {
        // Round the rotations until none has gained anything since the one that last did.
        let (mut rotation, mut idle) = (0, 0);
        while idle < 4 {
            let gained = match rotation % 4 {
                0 => self.spread_into::<S, KIND, 0>(simd, half_turns),
                1 => self.spread_into::<S, KIND, 1>(simd, half_turns),
                2 => self.spread_into::<S, KIND, 2>(simd, half_turns),
                _ => self.spread_into::<S, KIND, 3>(simd, half_turns),
            };
            rotation += 1;
            idle = if gained { 1 } else { idle + 1 };
        }
    }

    /// Goes down the unsettled rows of rotation `TO`, and says whether any place was gained.
    #[inline(always)]
    fn spread_into<S: Simd, const KIND: usize, const TO: usize>(
        &mut self,
        simd: S,
        half_turns: bool,
    ) -> bool {
        let (mut rows, mut gained) = (self.unsettled[TO], u16x16::splat(simd, 0));
        while let Some(y) = rows.checked_ilog2() {
            rows ^= 1 << y;
            let y = (y as usize).min(HEIGHT);
            let (fits, before) = (self.fits[TO].get(simd, y, 0), self.reached[TO].get(simd, y, 0));
            let mut entered = before | self.reached[TO].get(simd, y, 1);
            if KIND != Kind::O as usize {
                entered |= self.turns_into::<S, KIND, TO>(simd, y, half_turns).0;
            }
            let reached = slide(entered & fits, fits);
            self.reached[TO].set(y, reached);
            gained |= reached ^ before;
            self.unsettled[TO] ^= u64::from(!differ(reached, fits)) << y;
        }
        differ(gained, u16x16::splat(simd, 0))
    }

    /// The places in row `y` that a turn would try, and those among them that a fifth kick would.
    #[inline(always)]
    fn turns_into<S: Simd, const KIND: usize, const TO: usize>(
        &self,
        simd: S,
        y: usize,
        half_turns: bool,
    ) -> (u16x16<S>, u16x16<S>) {
        let mut tried = (u16x16::splat(simd, 0), u16x16::splat(simd, 0));
        self.try_kicks::<S, KIND, TO>(simd, y, Turn::Clockwise, &mut tried);
        self.try_kicks::<S, KIND, TO>(simd, y, Turn::Anticlockwise, &mut tried);
        if half_turns {
            self.try_kicks::<S, KIND, TO>(simd, y, Turn::Half, &mut tried);
        }
        tried
    }

    /// A kick is tried from a reached place at which no earlier kick fits.
    #[inline(always)]
    fn try_kicks<S: Simd, const KIND: usize, const TO: usize>(
        &self,
        simd: S,
        y: usize,
        turn: Turn,
        (by_any, by_fifth): &mut (u16x16<S>, u16x16<S>),
    ) {
        let from = (TO + 4 - turn as usize) % 4;
        let kicks = match turn {
            Turn::Clockwise => const { Kicks::new(Kind::ALL[KIND], (TO + 3) % 4, Turn::Clockwise) },
            Turn::Half => const { Kicks::new(Kind::ALL[KIND], (TO + 2) % 4, Turn::Half) },
            _ => const { Kicks::new(Kind::ALL[KIND], (TO + 1) % 4, Turn::Anticlockwise) },
        };
        for kick in 0..kicks.count as usize {
            let (dx, dy) = kicks.moves[kick];
            let mut tried = shifted(self.reached[from].get(simd, y, -dy), dx);
            for earlier in 0..kicks.count as usize {
                let (earlier_dx, earlier_dy) = kicks.moves[earlier];
                if earlier < kick {
                    tried &= !shifted(self.fits[TO].get(simd, y, earlier_dy - dy), dx - earlier_dx);
                }
            }
            *by_any |= tried;
            if Arrival::by_kick(turn, kick) == Arrival::FifthKick {
                *by_fifth |= tried;
            }
        }
    }

    #[inline(always)]
    fn note_turns<S: Simd, const TO: usize>(&mut self, simd: S) {
        for y in 0..self.rows.min(HEIGHT) {
            let (by_any, by_fifth) = self.turns_into::<S, { Kind::T as usize }, TO>(simd, y, true);
            self.by_turn[TO].set(y, by_any);
            self.by_fifth_kick[TO].set(y, by_fifth);
        }
    }

    /// Keeps the reached places that have something under them, and counts them.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, kind: Kind) -> u32 {
        let mut counts = u16x16::splat(simd, 0);
        for index in 0..kind.outlines().min(4) {
            let twin = Piece { kind, rotation: Rotation::ALL[(index + 2) % 4], x: 0, y: 0 };
            let Piece { x: dx, y: dy, .. } = twin.canonical();
            for y in 0..self.rows.min(HEIGHT) {
                let mut reached = self.reached[index].get(simd, y, 0);
                if kind.outlines() == 2 {
                    reached |= shifted(self.reached[index ^ 2].get(simd, y, -dy.clamp(-1, 1)), dx);
                }
                let resting = reached & !self.fits[index].get(simd, y, -1);
                self.resting[index].set(y, resting);
                counts += resting.count_ones();
            }
        }
        counts.reduce_sum().into()
    }
}
