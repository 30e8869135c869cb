//! Reads a map leniently: only what is not text, or is past a limit, is refused.

use std::{borrow::Cow, path::Path, sync::Arc};

use bevy_math::IVec2;

use super::{
    Cub, Finding, Key,
    keys::OURS,
    line::{self, Line, Role},
};
use crate::{
    data::{Fault, files},
    sim::raycaster::{Cell, Grid, SIDE_LIMIT},
};

/// The most lines that are not blank and not part of the grid.
const OTHER_LINE_LIMIT: usize = 4096;
/// The most bytes in a line: several times those of the widest row.
const LINE_LIMIT: usize = 16 * SIDE_LIMIT as usize;

impl Cub {
    /// Reads the bytes of the file at `path`.
    pub fn parse(path: &Path, source: Vec<u8>) -> Result<Self, Fault> {
        files::text(path, &source)?;
        let (mut keys, mut rows, mut strays) = (Vec::new(), Vec::<Line>::new(), Vec::new());
        let (mut gap, mut is_ours) = (None, false);
        for line in line::lines(&source) {
            if line.span.len() > LINE_LIMIT {
                let cause = format!(
                    "the line is over the limit of 64 KiB; a row may have {SIDE_LIMIT} cells"
                );
                return Err(Fault::new(path, cause).at(line.number, 1));
            }
            let text = line.text(&source);
            let place = (line.number, 1);
            match line::role(&text, !rows.is_empty() && gap.is_none(), is_ours) {
                Role::Blank => gap = gap.or(Some(place).filter(|_| !rows.is_empty())),
                Role::Comment => strays.push(Finding::warning(place, "comments are an extension")),
                Role::Junk => {
                    let cause = "this line is neither a key nor a row of the grid; remove it";
                    strays.push(Finding::error(place, cause));
                }
                Role::Key { name, value } => {
                    is_ours |= name == OURS;
                    keys.push(Key::new(line.number, &text, name, value));
                }
                Role::Row => {
                    let cause = "a blank line within the grid; remove it";
                    strays.extend(gap.take().map(|place| Finding::error(place, cause)));
                    rows.push(line);
                }
            }
            if rows.len() > SIDE_LIMIT as usize {
                return Err(too_large(path, place.0));
            } else if keys.len() + strays.len() > OTHER_LINE_LIMIT {
                let cause = format!("is not a map: over {OTHER_LINE_LIMIT} lines are not rows");
                return Err(Fault::new(path, cause).at(place.0, 1));
            }
        }
        let mut cub = Self { source, keys, rows, pitch: 1, strays, grid: Arc::default() };
        cub.pitch = cub.find_pitch();
        cub.grid = Arc::new(cub.read_grid(path)?);
        Ok(cub)
    }

    /// The cells are spaced out if rows have several letters, and never two side by side.
    fn find_pitch(&self) -> usize {
        let rows = || self.rows.iter().map(|row| row.text(&self.source));
        let is_spaced = rows()
            .all(|row| row.split_whitespace().all(|word| word.chars().count() == 1))
            && rows().any(|row| row.split_whitespace().nth(1).is_some());
        let is_tabbed = |row: Cow<str>| {
            let gaps = row.trim().split(|it: char| !it.is_whitespace());
            gaps.filter(|gap| !gap.is_empty()).all(|gap| gap.contains('\t'))
        };
        match is_spaced {
            false => 1,
            // As they are pasted from a spreadsheet.
            true if rows().all(is_tabbed) => line::TAB_STOP,
            true => 2,
        }
    }

    fn read_grid(&self, path: &Path) -> Result<Grid, Fault> {
        let mut width = 0;
        for row in &self.rows {
            let last = line::letters(&row.text(&self.source)).last();
            width = width.max(last.map_or(0, |letter| letter.1 / self.pitch + 1));
            if width > SIDE_LIMIT as usize {
                return Err(too_large(path, row.number));
            }
        }
        let known = |cell| if self.can_spell(cell) { cell } else { Cell::Unknown };
        let meanings: Vec<Cell> = ('\0'..='\x7f').map(Cell::from_letter).map(known).collect();
        let mut row = vec![Cell::Void; width];
        Ok(Grid::from_fn(IVec2::new(width as i32, self.rows.len() as i32), |at| {
            if at.x == 0 {
                row.fill(Cell::Void);
                let text = self.rows[at.y as usize].text(&self.source);
                for (_, offset, letter) in line::letters(&text) {
                    let meaning = meanings.get(letter as usize).unwrap_or(&Cell::Unknown);
                    row[offset / self.pitch] = *meaning;
                }
            }
            row[at.x as usize]
        }))
    }
}

fn too_large(path: &Path, line: usize) -> Fault {
    let cause = format!("the grid is larger than the limit of {SIDE_LIMIT} x {SIDE_LIMIT} cells");
    Fault::new(path, cause).at(line, 1)
}
