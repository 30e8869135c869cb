//! The rules of flappy.
