//! The world game.
