//! The search: one more piece at each step, on the best boards so far.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::{View, judge::Judge};
use crate::sim::blocks::{
    Board, Kind, Rules, SHOWN_HEIGHT,
    movegen::{Generator, Moves, Placement},
    scoring::Streak,
};

thread_local! {
    /// Working memory only: no result depends on what it held before.
    static GENERATOR: RefCell<Generator> = RefCell::default();
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Node {
    board: Board,
    streak: Streak,
    /// The piece that can be played in place of the queue's next.
    spare: Option<Kind>,
    /// What the placements so far were worth, leaving out the board that they made.
    reward: f32,
    /// The first of those placements, by its index.
    root: usize,
}

/// A node that has been judged, in less room than it would take.
struct Candidate {
    value: f32,
    /// Settles ties, so that the choice does not depend on how the sort works.
    order: usize,
    parent: usize,
    placement: Placement,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Beam {
    /// The best first.
    nodes: Vec<Node>,
    /// The pieces still to search, the next one last.
    queue: Vec<Kind>,
    width: usize,
    incoming: u32,
}

impl Beam {
    /// Starts with `roots`, the placements of the falling piece and of the one that hold gives.
    pub fn new(view: View, roots: &[Placement], width: usize, rules: Rules) -> Self {
        // With nothing on hold, the falling piece is as good as held: it or the next can be played.
        let mut queue = Vec::from_iter(view.queue.held);
        queue.extend(view.falling.piece().map(|piece| piece.kind));
        queue.extend(view.queue.previews(rules));
        queue.reverse();
        let spare = if rules.is_modern() && queue.len() > 1 { queue.pop() } else { None };
        let start =
            Node { board: *view.board, streak: view.tally.streak, spare, reward: 0.0, root: 0 };
        let mut beam = Self { nodes: vec![start], queue, width, incoming: view.garbage.incoming() };
        if let Some(next) = beam.queue.pop() {
            beam.keep_best(roots.iter().map(|&root| (0, root)), next, true, rules);
        }
        beam
    }

    /// The calls of [`deepen`](Self::deepen) that a search from `view` takes.
    pub fn depth(view: View, rules: Rules) -> u32 {
        let uses_a_preview = rules.is_modern() && view.queue.held.is_none();
        rules.previews().saturating_sub(uses_a_preview.into()) as u32
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    /// The index of the root that leads to the best board.
    pub fn best_root(&self) -> usize {
        self.nodes.first().map_or(0, |node| node.root)
    }

    /// Searches one piece further, unless the previews are used up.
    pub fn deepen(&mut self, rules: Rules) {
        let Some(next) = self.queue.pop() else { return };
        let mut moves = Vec::with_capacity(self.nodes.len() * 80);
        for kind in Kind::ALL {
            let nodes = self.nodes.iter().enumerate();
            let nodes = nodes.filter(|(_, node)| kind == next || node.spare == Some(kind));
            let (parents, boards): (Vec<_>, Vec<_>) =
                nodes.map(|(i, node)| (i, node.board)).unzip();
            GENERATOR.with_borrow_mut(|generator| {
                generator.visit(&boards, kind, Moves::Player, |board, placement| {
                    moves.push((parents[board], placement));
                });
            });
        }
        self.keep_best(moves.into_iter(), next, false, rules);
    }

    /// Replaces the nodes by the best of the `moves`, each a parent's index and a placement.
    fn keep_best(
        &mut self,
        moves: impl Iterator<Item = (usize, Placement)>,
        next: Kind,
        are_roots: bool,
        rules: Rules,
    ) {
        let judge = Judge { rules, incoming: self.incoming };
        let moves = moves.enumerate().filter(|(_, (_, it))| it.piece.bottom() < SHOWN_HEIGHT as i8);
        let mut candidates = Vec::from_iter(moves.map(|(order, (parent, placement))| {
            let child = self.nodes[parent].child(placement, next, judge);
            let value = child.reward + judge.position(&child.board, child.streak);
            Candidate { value, order, parent, placement }
        }));
        // Every way loses from here, so the choice stays with what was known before.
        if candidates.is_empty() {
            return self.queue.clear();
        }
        let better =
            |a: &Candidate, b: &Candidate| b.value.total_cmp(&a.value).then(a.order.cmp(&b.order));
        // Twice the width, since placing two pieces in either order often makes the same board.
        if candidates.len() > 2 * self.width {
            candidates.select_nth_unstable_by(2 * self.width, better);
            candidates.truncate(2 * self.width);
        }
        candidates.sort_unstable_by(better);

        let mut nodes: Vec<Node> = Vec::with_capacity(self.width);
        for Candidate { order, parent, placement, .. } in candidates {
            let child = self.nodes[parent].child(placement, next, judge);
            let is_new = |node: &Node| node.spare != child.spare || node.board != child.board;
            if nodes.len() < self.width && nodes.iter().rev().take(8).all(is_new) {
                nodes.push(Node { root: if are_roots { order } else { child.root }, ..child });
            }
        }
        self.nodes = nodes;
    }
}

impl Node {
    #[inline]
    fn child(mut self, placement: Placement, next: Kind, judge: Judge) -> Self {
        let kind = placement.piece.kind;
        let lines = self.board.place(placement.piece);
        let clear = self.streak.extend(lines, placement.spin, self.board.height() == 0);
        self.reward += judge.lock(kind, clear);
        if kind != next {
            self.spare = Some(next);
        }
        self
    }
}
