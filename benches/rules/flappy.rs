//! Benchmarks of flappy.
