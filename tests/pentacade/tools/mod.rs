//! The rules and the tools that need no engine.

mod blocks;
pub mod car;
mod chance;
mod files;
mod flappy;
mod raycaster;
