//! The rules and the tools that need no engine.

mod blocks;
mod car;
mod files;
mod flappy;
mod raycaster;
