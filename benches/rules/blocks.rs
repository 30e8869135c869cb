//! Benchmarks of blocks.
