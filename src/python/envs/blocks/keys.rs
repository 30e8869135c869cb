//! Steps many games key by key, so that the processor can predict the branches of the rules.

use std::mem::replace;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    Blocks, Run,
    observation::{Observation, observe, waiting},
    reward,
};
use crate::{
    python::{
        actions::Choice,
        env::{Env, Outcomes},
        prefetch::prefetch,
    },
    sim::blocks::{Action, Event, Intent, Mode, Rules},
};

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
const DROPS: [Action; 3] = [Action::SoftDrop, Action::SonicDrop, Action::HardDrop];

pub type Key = Choice<{ KEYS.len() as u16 + 1 }>;

pub fn step(rules: Rules, runs: &mut [Run], keys: &[Key], mut outcomes: Outcomes<u8>) {
    outcomes.rewards.fill(0.0);
    outcomes.terminated.fill(false);
    let (mut firsts, mut links) = ([u16::MAX; PRESSES.len()], [0; Blocks::BLOCK]);
    for (index, (key, link)) in keys.iter().zip(&mut links).enumerate().rev() {
        *link = replace(&mut firsts[usize::from(key.0)], index as u16);
    }
    for (press, first) in PRESSES.iter().zip(firsts).filter(|(_, first)| *first != u16::MAX) {
        press(rules, runs, Group { first, links: &links }, &mut outcomes);
    }
}

/// Steps a group with one key. The rules are compiled for each key alone, and once more for
/// that key in the default mode.
fn press<const KEY: u16>(
    rules: Rules,
    runs: &mut [Run],
    group: Group,
    outcomes: &mut Outcomes<u8>,
) {
    dispatch!(Level::new(), simd => {
        let key = Choice(KEY);
        let marathon = Rules { mode: Mode::Marathon, ..rules };
        match rules.mode {
            Mode::Marathon => tick(simd, marathon, key, runs, group, outcomes),
            _ => tick(simd, rules, key, runs, group, outcomes),
        }
    });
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
    let mut unseen = usize::MAX;
    while let Some(&link) = links.get(next) {
        let index = replace(&mut next, link.into());
        // The processor cannot guess which comes next, and would wait for its memory.
        prefetch(runs, next);
        prefetch(rows, next);

        let Run { game, waiting: shown } = &mut runs[index];
        let (intent, score) = (intent(key), game.player.tally.score);
        let mut may_deal = intent.pressed(Action::Hold) || !game.player.falling.is_moving();
        game.step(rules, intent, &[], &mut |event| may_deal |= matches!(event, Event::Locked(_)));
        if may_deal {
            *shown = waiting(&game.player, rules);
        }
        // Only a lock or a drop scores, and only a lock or a new piece ends a marathon.
        if may_deal || DROPS.into_iter().any(|drop| intent.pressed(drop)) {
            rewards[index] = reward(&game.player, score);
        }
        if may_deal || rules.mode != Mode::Marathon {
            terminated[index] = game.outcome(rules).is_some();
        }
        lines[index] = game.player.tally.lines.into();
        // One run behind, since reading what has only just been written is slow.
        show(simd, runs, rows, replace(&mut unseen, index));
    }
    show(simd, runs, rows, unseen);
}

#[inline(always)]
fn show<S: Simd>(simd: S, runs: &[Run], rows: &mut [Observation], index: usize) {
    if let Some(Run { game, waiting }) = runs.get(index) {
        observe(simd, &game.player, waiting, &mut rows[index]);
    }
}

/// The runs that press one key, as a linked list. It ends at an index that is out of range.
struct Group<'a> {
    first: u16,
    links: &'a [u16],
}

#[rustfmt::skip]
const PRESSES: [fn(Rules, &mut [Run], Group, &mut Outcomes<u8>); KEYS.len() + 1] = [
    press::<0>, press::<1>, press::<2>, press::<3>,
    press::<4>, press::<5>, press::<6>, press::<7>,
    press::<8>, press::<9>,
];

#[inline(always)]
pub fn intent(Choice(key): Key) -> Intent {
    let button = KEYS[usize::from(key.saturating_sub(1))];
    Intent::default().with_pressed(button, key > 0)
}
