//! The games, a plugin each. None of them knows of another.

pub mod blocks;
pub mod car;
pub mod flappy;
pub mod raycaster;
pub mod world;

use crate::shared::cartridge::Catalog;

/// Every game, in the menu's order.
pub fn catalog() -> Catalog {
    Catalog(vec![
        &flappy::Flappy,
        &blocks::Blocks,
        &raycaster::Raycaster,
        &car::Car,
        &world::WorldGame,
    ])
}
