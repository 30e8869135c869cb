//! The world plugin.
