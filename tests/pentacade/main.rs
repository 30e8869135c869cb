//! The one integration binary: each further one would link Bevy again.

mod program;
mod tools;

#[cfg(feature = "app")]
mod cabinet;
#[cfg(feature = "app")]
mod games;
#[cfg(feature = "app")]
mod shared;
#[cfg(feature = "app")]
mod shell;
