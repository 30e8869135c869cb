//! `pentacade._native`, the module behind the Python package.
//!
//! Each of the [`envs`] puts one game's rules in the terms of [`env::Env`]. All else is written
//! once: [`block`] runs episodes, [`batch`] shares them among threads, and [`class`] and [`arrays`]
//! hand them to Python.

mod actions;
mod arrays;
mod batch;
mod block;
mod class;
mod crew;
mod env;
mod envs;
mod options;
mod pictures;
mod prefetch;
mod rows;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::class::Batch;
}
