//! Neuroevolution: a generation drives a lap, and the best of it parent the next.

mod evolution;
mod field;
mod heat;

pub use evolution::{Champion, Evolution, Report};
pub use heat::{Entry, Status, record_lap};
