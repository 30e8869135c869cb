//! The car plugin.
