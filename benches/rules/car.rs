//! Benchmarks of car.
