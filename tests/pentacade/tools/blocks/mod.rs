//! The rules of blocks.
