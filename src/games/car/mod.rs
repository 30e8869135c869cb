//! The car game.

pub(super) const LISTED: &[&dyn crate::shared::cartridge::Cartridge] = &[];
