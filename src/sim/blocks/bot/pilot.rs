//! Turns the search into key presses, a tick at a time, while gravity keeps pulling.

use serde::{Deserialize, Serialize};

use super::{Skill, View, beam::Beam};
use crate::sim::{
    blocks::{
        Board, Intent, Piece, Rules,
        falling::FallTimer,
        movegen::{Key, Placement, Routes},
    },
    ticks,
};

/// All the taps but soft drop, whose reach depends on the player's handling.
const KEYS: &[Key] = Key::TAPS.split_at(Key::TAPS.len() - 1).0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    plan: Option<Plan>,
}

impl Bot {
    /// Thinks for one tick, and says what to press in it.
    pub fn play(&mut self, view: View, skill: Skill, rules: Rules) -> Intent {
        let Some(piece) = view.falling.piece() else { return Intent::default() };
        let plan = match &mut self.plan {
            Some(plan) if plan.board == *view.board => {
                plan.beam.deepen(rules);
                plan
            }
            stale => stale.insert(Plan::new(view, piece, skill, rules)),
        };
        if plan.wait > 0 {
            plan.wait -= 1;
            return Intent::default();
        }
        plan.wait = plan.key_time - 1;
        // After the hard drop, or a surprise such as new tuning, the next tick plans afresh.
        let key = plan.next_key(piece);
        if key.is_none_or(|key| key == Key::HardDrop) {
            self.plan = None;
        }
        key.map(Key::tap).unwrap_or_default()
    }
}

/// What the bot would do with the falling piece, if there were no gravity.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice(Plan);

impl Advice {
    /// Makes a start, for about the cost of one of the bot's ticks.
    pub fn new(view: View, rules: Rules) -> Option<Self> {
        let piece = view.falling.piece()?;
        Some(Self(Plan::new(view, piece, Skill::of_player(rules.tuning), rules)))
    }

    /// Thinks for one more tick. Once it has seen all the previews, it gives its choice, and the
    /// fewest keys from where the piece is now, unless the piece can no longer get there.
    pub fn think(&mut self, view: View, rules: Rules) -> Option<(Placement, Vec<Key>)> {
        let Plan { beam, routes, .. } = &mut self.0;
        beam.deepen(rules);
        let goal = routes.get(beam.best_root()).filter(|_| beam.is_done())?.placement;
        let (start, hold) = match view.falling.piece()? {
            piece if piece.kind == goal.piece.kind => (piece, None),
            _ => (view.board.admit(Piece::appearing(goal.piece.kind))?, Some(Key::Hold)),
        };
        let keys = [KEYS, &[Key::LeftWall, Key::RightWall]].concat();
        let routes = Routes::search(view.board, start, rules.rotation_system(), &keys, || 0);
        Some((goal, hold.into_iter().chain(routes.to(goal)?.keys()).collect()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TimedRoute {
    placement: Placement,
    /// Each key with where the piece will be by then, the first one last.
    steps: Vec<(Piece, Key)>,
}

/// The thinking about one piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    board: Board,
    /// One for each of the beam's roots.
    routes: Vec<TimedRoute>,
    beam: Beam,
    /// The ticks until the next key, and between keys.
    wait: u32,
    key_time: u32,
}

impl Plan {
    fn new(view: View, piece: Piece, skill: Skill, rules: Rules) -> Self {
        let (board, level) = (view.board, view.tally.level);
        let fall = |timer: &mut FallTimer, time| (0..time).map(|_| timer.tick(level, rules)).sum();

        // A slow bot hurries when the piece would otherwise lock by itself.
        let slack = ticks(rules.tuning.lock.delay) / 2;
        let to_land = f32::from(piece.y - board.dropped(piece).y) * rules.ticks_per_row(level);
        let wait = skill.pause.min(to_land as u32 / 2 + slack).max(Beam::depth(view, rules));
        let key_time = skill.key_time.min(slack).max(1);

        let mut routes = Vec::new();
        let mut add_routes = |start, mut timer, first: Option<(Piece, Key)>| {
            let system = rules.rotation_system();
            let found = Routes::search(board, start, system, KEYS, || fall(&mut timer, key_time));
            routes.extend(found.iter().map(|route| TimedRoute {
                placement: route.placement(),
                steps: route.steps_from_last().chain(first).collect(),
            }));
        };
        let mut timer = view.falling.timer;
        let waited = board.lowered(piece, fall(&mut timer, wait));
        add_routes(waited, timer, None);

        let other = view.queue.held.or(view.queue.next(rules));
        let other = other.filter(|&kind| kind != piece.kind && view.falling.may_hold(rules));
        if let Some(other) = other.and_then(|kind| board.admit(Piece::appearing(kind))) {
            let mut timer = FallTimer::default();
            let start = board.lowered(other, fall(&mut timer, key_time));
            add_routes(start, timer, Some((waited, Key::Hold)));
        }

        let roots = Vec::from_iter(routes.iter().map(|route| route.placement));
        let beam = Beam::new(view, &roots, skill.nodes, rules);
        Self { board: *board, routes, beam, wait, key_time }
    }

    /// `None` if the piece is not where it was expected.
    fn next_key(&mut self, piece: Piece) -> Option<Key> {
        let (expected, key) = self.routes.get_mut(self.beam.best_root())?.steps.pop()?;
        (expected == piece).then_some(key)
    }
}
