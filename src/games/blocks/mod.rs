//! The blocks game.

pub(super) const LISTED: &[&dyn crate::shared::cartridge::Cartridge] = &[];
