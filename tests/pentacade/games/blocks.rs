//! The blocks plugin.
