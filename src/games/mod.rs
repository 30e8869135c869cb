//! The games, a plugin each. None of them knows of another.

pub mod blocks;
pub mod car;
pub mod flappy;
pub mod raycaster;
pub mod world;

use crate::shared::cartridge::Catalog;

pub fn catalog() -> Catalog {
    Catalog(
        [&[&flappy::Flappy as _], blocks::LISTED, raycaster::LISTED, car::LISTED, world::LISTED]
            .concat(),
    )
}
