//! The blocks game.
