//! Falling blocks: the classic and the modern rules, a move generator and a bot.
//!
//! x runs right from column 0, and y up from the floor at row 0.

mod auto_shift;
mod board;
pub mod bot;
mod event;
mod falling;
mod field;
mod finesse;
pub mod fumen;
mod game;
mod garbage;
mod kicks;
mod mode;
pub mod movegen;
mod piece;
mod player;
mod practice;
mod queue;
mod scoring;
mod setup;
mod spin;
mod tuning;

pub use auto_shift::AutoShift;
pub use board::{Board, HEIGHT, SHOWN_HEIGHT, WIDTH};
pub use event::{Event, Lock};
pub use falling::{Falling, Stage};
pub use field::{Cell, Field};
pub use game::{Clock, Game, Outcome, Rival};
pub use garbage::Garbage;
pub use kicks::{RotationSystem, Turn};
pub use mode::{Mode, Rules};
pub use piece::{Kind, Piece, Rotation};
pub use player::{Player, lock_piece};
pub use practice::{Edit, History, Slot};
pub use queue::Queue;
pub use scoring::{Clear, Tally};
pub use setup::Setup;
pub use spin::{Arrival, Spin};
pub use tuning::Tuning;

crate::actions! {
    /// The last three work in practice only.
    pub enum Action {
        buttons {
            Left = "left",
            Right = "right",
            SoftDrop = "soft_drop",
            SonicDrop = "sonic_drop",
            HardDrop = "hard_drop",
            Clockwise = "cw",
            Anticlockwise = "ccw",
            HalfTurn = "half_turn",
            Hold = "hold",
            Undo = "undo",
            Redo = "redo",
            OtherPiece = "other_piece",
        }
        waits_after = waits_after
    }
}

/// A press after a hard drop is meant for the next piece. Left and right keep their order too,
/// since the newest wins.
fn waits_after(press: Action, earlier: Action) -> bool {
    use Action::*;
    matches!((press, earlier), (_, HardDrop) | (Left | Right, Left | Right))
}

pub type Intent = crate::data::Intent<Action>;
