//! The game plugins.

mod blocks;
mod car;
mod contract;
mod flappy;
mod raycaster;
mod soak;
mod world;
