//! A map being edited: strokes, fill, resizing, undo and redo, and saving.

mod draft;
mod shapes;
mod spelling;
mod step;
mod templates;

pub use draft::{Body, Draft, Revision};
pub use shapes::line;
pub use templates::{blank, checkerboard};
