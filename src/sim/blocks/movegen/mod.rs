//! The move generator: every place where a piece can come to rest, and the keys that get it there.
//!
//! [`Generator`] finds the places, on many boards at once. [`Routes`] finds the keys.

mod flood;
mod generator;
mod perft;
mod plane;
mod routes;

pub use generator::{Generator, LANES, Moves, Placement};
pub use perft::perft;
pub use routes::{Key, Route, Routes};
