//! The `.cub` map format of École 42's cub3D project, in all its dialects.

mod check;
mod finding;
mod keys;
mod leaks;
pub(super) mod line;
mod read;
mod write;

use std::{path::Path, sync::Arc};

use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

pub use finding::{Finding, Severity, verdict};
pub use keys::{Key, Paint};
pub use leaks::{Leak, leaks};

use super::{Cell, Grid};
use crate::data::{Fault, files::MIB};

/// The most bytes in a map: the largest grid with a space between its cells, and room to spare.
pub(super) const FILE_LIMIT: u64 = 64 * MIB;

/// A map file: its bytes as they came, and what they mean.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub struct Cub {
    source: Vec<u8>,
    keys: Vec<Key>,
    /// The line that holds each row of the grid.
    rows: Vec<line::Line>,
    /// Letters from one cell to the next: more than 1 in the oldest form, which spaces them out.
    pitch: usize,
    /// What was noticed about lines that are neither keys nor rows.
    strays: Vec<Finding>,
    grid: Arc<Grid>,
}

impl Cub {
    /// The file, byte for byte.
    pub fn source(&self) -> &[u8] {
        &self.source
    }

    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    /// The letter that the file has for a cell.
    pub fn letter_at(&self, cell: IVec2) -> char {
        let row = self.rows.get(cell.y as usize).map(|row| row.text(&self.source));
        let row = row.unwrap_or_default();
        line::letters(&row).find(|it| it.1 / self.pitch == cell.x as usize).map_or(' ', |it| it.2)
    }

    /// The line and column of a cell, both counted from 1.
    pub fn place_of(&self, cell: IVec2) -> (usize, usize) {
        let Some(row) = self.rows.get(cell.y as usize) else { return (1, 1) };
        let text = row.text(&self.source);
        let letter = line::letters(&text).find(|it| it.1 / self.pitch >= cell.x as usize);
        (row.number, letter.map_or(1, |letter| letter.0))
    }

    /// Whether the program that this file was written for will know a kind of cell.
    pub fn dialect_has(&self, kind: Cell) -> bool {
        match kind {
            Cell::Wall | Cell::Void | Cell::Floor => true,
            _ if kind.start().is_some() || self.is_ours() => true,
            Cell::Sprite if self.key("S").is_some() => true,
            Cell::Door if self.key("DO").is_some() => true,
            _ => self.grid.find(|cell| cell == kind).next().is_some(),
        }
    }

    /// Whether it is in Pentacade's own dialect.
    pub fn is_ours(&self) -> bool {
        self.key(keys::OURS).is_some()
    }

    /// The keys, in the order of the file.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }
}

impl PartialEq for Cub {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Serialize for Cub {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl TryFrom<Vec<u8>> for Cub {
    type Error = Fault;

    fn try_from(source: Vec<u8>) -> Result<Self, Fault> {
        Self::parse(Path::new("map"), source)
    }
}
