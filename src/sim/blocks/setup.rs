//! What a run starts from, besides its seed, mode and tuning.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Field, Kind, fumen};
use crate::data::{Fault, files};

/// The most pieces that can be asked for.
const QUEUE_LIMIT: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub field: Field,
    /// The first pieces. Random ones follow.
    pub queue: Vec<Kind>,
    /// Whether the run opens with a countdown, in the modes that have one.
    pub countdown: bool,
    /// Of the rival in versus, from 1 to 5.
    pub strength: u8,
}

impl Setup {
    /// Reads the value of `--board`: a fumen, or a file that holds a fumen or rows of text.
    pub fn read_board(board: &str) -> Result<Field, Fault> {
        let file = Path::new(board);
        if fumen::is_fumen(board) && !file.is_file() {
            return fumen::decode(Path::new("--board"), board);
        }
        if !file.exists() {
            let cause =
                "is neither a file nor a fumen; give a file of rows, or all from `v115@` on";
            return Err(Fault::new(file, cause));
        }
        let text = files::read_text(file, files::MIB)?;
        if fumen::is_fumen(&text) { fumen::decode(file, &text) } else { Field::parse(file, &text) }
    }

    /// Reads the value of `--queue`.
    pub fn read_queue(queue: &str) -> Result<Vec<Kind>, Fault> {
        Kind::parse_queue("--queue", queue, QUEUE_LIMIT)
    }
}
