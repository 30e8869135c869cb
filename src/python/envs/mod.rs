//! The five environments. `docs/python.md` describes each.

mod blocks;
mod car;
mod flappy;
mod maze;
mod placement;

pub use blocks::Blocks;
pub use car::Car;
pub use flappy::Flappy;
pub use maze::Maze;
pub use placement::BlocksPlacement;
