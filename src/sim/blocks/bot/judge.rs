//! What the bot thinks of a lock and of a board, by the weights in the tuning.

use crate::sim::blocks::{
    Board, Clear, Kind, Mode, Piece, Rotation, Rules, Spin, WIDTH, board::FULL_ROW,
    scoring::Streak, tuning::entry,
};

/// Worse than anything that the weights can add up to on a board that can still be played.
const LOST: f32 = -1e6;

/// The filled cells in each possible row. Processors before 2008 have no instruction for it, so
/// the compiler would not use one.
static FILLED: [u8; 1 << WIDTH] = {
    let (mut table, mut row) = ([0; 1 << WIDTH], 0);
    while row < table.len() {
        table[row] = row.count_ones() as u8;
        row += 1;
    }
    table
};

#[inline]
fn filled(row: u16) -> u32 {
    FILLED[usize::from(row & FULL_ROW)].into()
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub rules: Rules<'a>,
    /// The rows of garbage that are waiting.
    pub incoming: u32,
}

impl Judge<'_> {
    #[inline]
    pub fn lock(self, kind: Kind, clear: Clear) -> f32 {
        if !self.attacks() {
            return 0.0;
        }
        let weights = &self.rules.tuning.bot.weights;
        let mut reward = weights.attack * clear.attack(self.rules.tuning) as f32;
        if clear.lines > 0 && !clear.is_difficult() {
            reward += weights.plain_clear + weights.plain_line * clear.lines as f32;
        }
        if kind == Kind::T && !(clear.spin == Spin::Full && clear.lines > 0) {
            reward += weights.wasted_t;
        }
        reward
    }

    pub fn position(self, board: &Board, streak: Streak) -> f32 {
        let bot = &self.rules.tuning.bot;
        let danger = (board.height() as u32 + self.incoming).saturating_sub(bot.safe_height);
        let mut value = bot.weights.danger * (danger as f32 * danger as f32);
        if !board.fits(Piece::appearing(Kind::T)) || !board.fits(Piece::appearing(Kind::I)) {
            value += LOST;
        }
        if !self.attacks() {
            return value + self.stack(board);
        }
        value += if streak.difficult { bot.weights.back_to_back } else { 0.0 };
        // A slot's overhang is no flaw, so the board is judged as the spin would leave it.
        let Some(t) = spin_slot(board) else { return value + self.stack(board) };
        let mut after = *board;
        value + entry(&bot.weights.slot, after.place(t)) + self.stack(&after)
    }

    /// Whether the mode pays for quads and spins. In the others the bot only keeps the stack low.
    #[inline]
    fn attacks(self) -> bool {
        !matches!(self.rules.mode, Mode::Classic | Mode::Dig | Mode::Sprint)
    }

    fn stack(self, board: &Board) -> f32 {
        let (mut holes, mut holed_rows, mut cover, mut edges) = (0, 0, 0, 0);
        // Each column's height is six bits of one word, which grows by a row at a time.
        let (mut roof, mut heights) = (0, 0);
        for (depth, &row) in board.rows().iter().rev().enumerate() {
            let hidden = roof & !row;
            cover = if holes == 0 && hidden != 0 { depth } else { cover };
            holes += filled(hidden);
            holed_rows += u32::from(hidden != 0);
            edges += filled(row ^ (row << 1 | 1)) + u32::from(row >> (WIDTH - 1) == 0);
            roof |= row;
            heights += SPREAD[usize::from(roof & FULL_ROW)];
        }
        let heights: [i32; WIDTH] = std::array::from_fn(|x| (heights >> (6 * x) & 63) as i32);

        // The lowest column is the well, and the steps into and out of it do not count.
        let lowest = (0..WIDTH).fold(i32::MAX, |lowest, x| lowest.min(heights[x] << 4 | x as i32));
        let (floor, well) = ((lowest >> 4) as usize, (lowest & 15) as usize);
        let ready = (0..4).map(|dy| u32::from(board.row(floor + dy) | 1 << well == FULL_ROW));
        let (mut steps, mut steps_squared) = (0, 0);
        for x in 0..WIDTH - 2 {
            let beside_well = |x| heights[x + usize::from(x >= well)];
            let step = (beside_well(x) - beside_well(x + 1)).abs();
            steps += step;
            steps_squared += step * step;
        }

        let weights = &self.rules.tuning.bot.weights;
        weights.hole * holes as f32
            + weights.holed_row * holed_rows as f32
            + weights.cover * cover as f32
            + weights.edge * edges as f32
            + weights.step * steps as f32
            + weights.step_squared * steps_squared as f32
            + weights.height * board.height() as f32
            + if self.attacks() { weights.well * ready.sum::<u32>() as f32 } else { 0.0 }
    }
}

/// Each possible row with its bits spread six apart.
static SPREAD: [u64; 1 << WIDTH] = {
    let (mut table, mut row) = ([0; 1 << WIDTH], 1);
    while row < table.len() {
        table[row] = table[row >> 1] << 6 | row as u64 & 1;
        row += 1;
    }
    table
};

/// The highest place, open from above, where a T could spin in nose down.
fn spin_slot(board: &Board) -> Option<Piece> {
    let mut roof = 0;
    for (y, rows) in board.rows().array_windows().enumerate().rev() {
        let &[nose, middle, lid] = rows;
        roof |= lid;
        let pit = !nose & nose << 1 & nose >> 1;
        let room = !(middle | middle << 1 | middle >> 1 | roof);
        let one_overhang = lid << 1 & !(roof >> 1) | lid >> 1 & !(roof << 1);
        let slots = pit & room & one_overhang;
        if slots != 0 {
            let (x, y) = (slots.trailing_zeros() as i8, y as i8 + 1);
            return Some(Piece { kind: Kind::T, rotation: Rotation::South, x, y });
        }
    }
    None
}
