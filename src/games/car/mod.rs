//! The car game.
