//! Files and their formats: assets, tuning, intents, scripts and replays. No engine.

pub mod assets;
mod fault;
pub mod files;
pub mod intent;
pub mod replay;
pub mod script;
pub mod store;
mod timeline;
pub mod tuning;

pub use assets::Assets;
pub use fault::{Fault, unknown};
pub use intent::{Action, Intent};
pub use timeline::Timeline;
pub use tuning::Tuning;
