//! One player's side of a game, the list of its phases, and the phase that locks a piece.

use serde::{Deserialize, Serialize};

use super::{
    AutoShift, Clear, Event, Falling, Field, Garbage, Intent, Lock, Queue, Rules, SHOWN_HEIGHT,
    Setup, Spin, Stage, Tally,
};
use crate::sim::ticks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub field: Field,
    pub falling: Falling,
    pub queue: Queue,
    pub auto_shift: AutoShift,
    pub tally: Tally,
    pub garbage: Garbage,
}

impl Player {
    /// The first piece comes after `countdown` ticks.
    pub fn new(seed: u64, setup: &Setup, countdown: u32, rules: Rules) -> Self {
        let (mut field, mut garbage) = (setup.field.clone(), Garbage::new(seed));
        garbage.rise(&mut field, rules);
        let mut queue = Queue::new(seed, &setup.queue, rules);
        let mut falling = Falling::entering(countdown);
        falling.enter(&mut queue, field.board(), rules, &mut |_| {});
        let tally = Tally { level: 1, ..Tally::default() };
        Self { field, falling, queue, auto_shift: AutoShift::default(), tally, garbage }
    }

    /// One tick.
    #[inline(always)]
    pub fn step(&mut self, intent: Intent, rules: Rules, report: &mut impl FnMut(Event)) {
        let Self { field, falling, queue, auto_shift, tally, garbage } = self;
        falling.hold(queue, field.board(), intent, rules, report);
        falling.turn(field.board(), intent, rules, report);
        falling.shift(auto_shift, field.board(), intent, rules, report);
        falling.fall(field.board(), tally, intent, rules, report);
        lock_piece(falling, field, tally, garbage, rules, report);
        falling.enter(queue, field.board(), rules, report);
    }
}

/// The phase in which a piece joins the stack, lines clear and score, and garbage rises.
#[inline(always)]
pub fn lock_piece(
    falling: &mut Falling,
    field: &mut Field,
    tally: &mut Tally,
    garbage: &mut Garbage,
    rules: Rules,
    report: &mut impl FnMut(Event),
) {
    if matches!(falling.stage, Stage::Locking) {
        settle(falling, field, tally, garbage, rules, report);
    }
}

#[inline(always)]
fn settle(
    falling: &mut Falling,
    field: &mut Field,
    tally: &mut Tally,
    garbage: &mut Garbage,
    rules: Rules,
    report: &mut impl FnMut(Event),
) {
    let lock = clear_and_score(falling, field, tally, rules);
    report(Event::Locked(lock));
    garbage.note_cleared(lock.rows);
    garbage.counter(lock.attack);

    let risen = if lock.rows == 0 { garbage.rise(field, rules) } else { Some(0) };
    if let Some(rows @ 1..) = risen {
        report(Event::Rose(rows));
    }
    let locked_out = rules.is_modern() && lock.piece.bottom() >= SHOWN_HEIGHT as i8;
    if locked_out || risen.is_none() {
        return falling.top_out(report);
    }
    let delays = &rules.tuning.lock;
    let clear_delay = if lock.rows == 0 { 0 } else { ticks(delays.clear_delay) };
    falling.stage = Stage::Entering(ticks(delays.entry_delay) + clear_delay);
}

#[inline(always)]
fn clear_and_score(falling: &Falling, field: &mut Field, tally: &mut Tally, rules: Rules) -> Lock {
    let piece = falling.piece;
    let spin = Spin::of(field.board(), piece, falling.arrival);
    let finesse_fault = rules.is_modern() && falling.effort.is_fault(field.board(), piece);
    let rows = field.lock(piece);
    let clear = match rules.is_modern() {
        true => tally.streak.extend(rows.count_ones(), spin, field.board().height() == 0),
        false => Clear::plain(rows.count_ones()),
    };
    let points = clear.points(rules.tuning).saturating_mul(tally.level.into());
    let attack = clear.attack(rules.tuning);

    tally.award(points);
    tally.lines += clear.lines;
    tally.pieces += 1;
    tally.attack += attack;
    tally.finesse_faults += u32::from(finesse_fault);
    let old_level = std::mem::replace(&mut tally.level, rules.level(tally.lines));
    let new_level = Some(tally.level).filter(|&level| level > old_level);
    Lock { piece, rows, clear, points, attack, new_level, finesse_fault }
}
