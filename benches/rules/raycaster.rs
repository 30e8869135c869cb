//! Benchmarks of raycaster.
