//! Counts the leaves of the generator's tree, which checks it and times it.

use rayon::prelude::*;

use super::{Generator, LANES, Moves};
use crate::sim::blocks::{Board, Kind};

/// The pieces that are placed before the work is shared out among threads.
const SHARED_AFTER: usize = 3;

/// The number of ways to place the `queue` on an empty field, on the current rayon pool.
pub fn perft(queue: &[Kind]) -> u64 {
    let (first, rest) = queue.split_at(queue.len().saturating_sub(1).min(SHARED_AFTER));
    let mut generator = Generator::default();
    let boards = first.iter().fold(vec![Board::EMPTY], |boards, &kind| {
        let mut children = Vec::new();
        expand(&mut generator, &boards, kind, &mut children);
        children
    });
    let memory = || (Generator::default(), vec![Vec::new(); rest.len()]);
    let leaves = boards.par_chunks(LANES).map_init(memory, |(generator, plies), boards| {
        count_leaves(generator, boards, rest, plies)
    });
    leaves.sum()
}

/// `plies` has a list to work in for each piece of the queue.
fn count_leaves(
    generator: &mut Generator,
    boards: &[Board],
    queue: &[Kind],
    plies: &mut [Vec<Board>],
) -> u64 {
    match (queue, plies) {
        (&[kind], _) => generator.count(boards, kind, Moves::Perft),
        (&[kind, ref queue @ ..], [children, plies @ ..]) => {
            let below = |boards| {
                expand(generator, boards, kind, children);
                count_leaves(generator, children, queue, plies)
            };
            boards.chunks(LANES).map(below).sum()
        }
        _ => boards.len() as u64,
    }
}

fn expand(generator: &mut Generator, boards: &[Board], kind: Kind, children: &mut Vec<Board>) {
    children.clear();
    generator.visit(boards, kind, Moves::Perft, |parent, placement| {
        children.push_mut(boards[parent]).place(placement.piece);
    });
}
