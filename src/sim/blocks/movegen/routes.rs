//! The shortest list of keys to each placement, by a breadth-first search.

use serde::{Deserialize, Serialize};

use super::Placement;
use crate::sim::blocks::{
    Action, Arrival, Board, HEIGHT, Intent, Piece, RotationSystem, Spin, Turn, WIDTH,
};

/// One press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Left,
    Right,
    /// Held until the piece stops.
    LeftWall,
    RightWall,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    /// One row.
    SoftDrop,
    SonicDrop,
    HardDrop,
    Hold,
}

impl Key {
    /// The keys that move a piece with one tap. Together they reach every placement.
    pub const TAPS: [Self; 7] = [
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Left,
        Self::Right,
        Self::SonicDrop,
        Self::HalfTurn,
        Self::SoftDrop,
    ];

    pub fn action(self) -> Action {
        match self {
            Self::Left | Self::LeftWall => Action::Left,
            Self::Right | Self::RightWall => Action::Right,
            Self::Clockwise => Action::Clockwise,
            Self::Anticlockwise => Action::Anticlockwise,
            Self::HalfTurn => Action::HalfTurn,
            Self::SoftDrop => Action::SoftDrop,
            Self::SonicDrop => Action::SonicDrop,
            Self::HardDrop => Action::HardDrop,
            Self::Hold => Action::Hold,
        }
    }

    /// A press that is over within its tick.
    pub fn tap(self) -> Intent {
        Intent::default().with_pressed(self.action(), true)
    }

    /// `None` if the piece stays as it is.
    fn apply(
        self,
        board: &Board,
        piece: Piece,
        system: RotationSystem,
    ) -> Option<(Piece, Arrival)> {
        let moved = match self {
            Self::Clockwise => return system.turn(board, piece, Turn::Clockwise),
            Self::Anticlockwise => return system.turn(board, piece, Turn::Anticlockwise),
            Self::HalfTurn if system == RotationSystem::Super => {
                return system.turn(board, piece, Turn::Half);
            }
            Self::Left => board.slid(piece, -1),
            Self::Right => board.slid(piece, 1),
            Self::LeftWall => board.slid(piece, -(WIDTH as i8)),
            Self::RightWall => board.slid(piece, WIDTH as i8),
            Self::SoftDrop => board.lowered(piece, 1),
            Self::SonicDrop => board.dropped(piece),
            Self::HalfTurn | Self::HardDrop | Self::Hold => piece,
        };
        (moved != piece).then_some((moved, Arrival::Slid))
    }
}

#[derive(Clone, Copy)]
struct Node {
    piece: Piece,
    /// What the piece would count as if it locked here.
    spin: Spin,
    /// The node before, and the key that led from it.
    from: Option<(usize, Key)>,
}

/// A way to every placement that some keys can reach.
pub struct Routes {
    nodes: Vec<Node>,
    /// Each with the first node from which a hard drop makes it.
    placements: Vec<(Placement, usize)>,
}

impl Routes {
    /// Searches with the given `keys`, of which earlier ones are preferred. `fall` is called once
    /// for each step of the routes, and gives the rows that gravity takes after that step's key.
    pub fn search(
        board: &Board,
        start: Piece,
        system: RotationSystem,
        keys: &[Key],
        mut fall: impl FnMut() -> u32,
    ) -> Self {
        let mut nodes = vec![Node { piece: start, spin: Spin::None, from: None }];
        let (mut visited, mut placed) = (Seen::default(), Seen::default());
        visited.insert(start, Spin::None);
        let mut placements = Vec::new();
        let mut step = 0..1;
        while !step.is_empty() {
            let rows = fall();
            for index in step.clone() {
                let Node { piece, spin, .. } = nodes[index];
                let dropped = board.dropped(piece);
                let spin = if dropped == piece { spin } else { Spin::None };
                if placed.insert(dropped.canonical(), spin) {
                    placements.push((Placement { piece: dropped.canonical(), spin }, index));
                }
                for &key in keys {
                    let Some((moved, arrival)) = key.apply(board, piece, system) else { continue };
                    let piece = board.lowered(moved, rows);
                    let may_spin = piece == moved && system == RotationSystem::Super;
                    let spin = if may_spin { Spin::of(board, piece, arrival) } else { Spin::None };
                    if visited.insert(piece, spin) {
                        nodes.push(Node { piece, spin, from: Some((index, key)) });
                    }
                }
            }
            step = step.end..nodes.len();
        }
        Self { nodes, placements }
    }

    /// With the player's taps and no gravity, as in practice.
    pub fn by_taps(board: &Board, start: Piece) -> Self {
        Self::search(board, start, RotationSystem::Super, &Key::TAPS, || 0)
    }

    /// The shortest first. A place that can be entered with several spins has a route for each.
    pub fn iter(&self) -> impl Iterator<Item = Route<'_>> {
        self.placements.iter().map(|&(placement, last)| Route {
            placement,
            last,
            nodes: &self.nodes,
        })
    }

    pub fn to(&self, placement: Placement) -> Option<Route<'_>> {
        self.iter().find(|route| route.placement == placement)
    }
}

#[derive(Clone, Copy)]
pub struct Route<'a> {
    placement: Placement,
    last: usize,
    nodes: &'a [Node],
}

impl Route<'_> {
    pub fn placement(self) -> Placement {
        self.placement
    }

    /// The last is the hard drop.
    pub fn keys(self) -> Vec<Key> {
        self.steps_from_last().map(|(_, key)| key).collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// Each key with the piece that it acts on.
    pub(in crate::sim::blocks) fn steps_from_last(self) -> impl Iterator<Item = (Piece, Key)> {
        let last = Some((self.last, Key::HardDrop));
        let steps = std::iter::successors(last, move |&(index, _)| self.nodes[index].from);
        steps.map(move |(index, key)| (self.nodes[index].piece, key))
    }
}

/// A set of pieces of one kind: by spin, rotation and row, a bit for each column.
struct Seen([[[u16; HEIGHT]; 4]; 3]);

impl Default for Seen {
    fn default() -> Self {
        Self([[[0; HEIGHT]; 4]; 3])
    }
}

impl Seen {
    /// Says whether the piece is new.
    fn insert(&mut self, piece: Piece, spin: Spin) -> bool {
        let row = &mut self.0[spin as usize][piece.rotation as usize][piece.y as usize];
        let before = *row;
        *row |= 1 << piece.x;
        *row != before
    }
}
