//! What `render` shows, drawn on the CPU from the game's own art. The maze has its renderer.

mod blocks;
mod canvas;
mod car;
mod flappy;

pub use blocks::blocks;
pub use canvas::SIZE;
pub use car::car;
pub use flappy::flappy;
