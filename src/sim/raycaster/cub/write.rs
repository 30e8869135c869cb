//! Writes an edited grid into its file, and leaves every other byte as it was.

use std::path::Path;

use bevy_math::IVec2;

use super::{
    Cub,
    keys::{OUR_VERSION, OURS},
    line::{self, Line},
};
use crate::{
    data::Fault,
    sim::raycaster::{Cell, Grid, cells_in},
};

impl Cub {
    /// [`with_grid`](Self::with_grid), read back. It fails if that does not give the same cells.
    pub fn rewritten(&self, path: &Path, grid: &Grid) -> Result<Self, Fault> {
        let cub = Self::parse(path, self.with_grid(grid))?;
        // A letter that was unknown may have gained a meaning, along with a key.
        let differs = |&at: &IVec2| {
            ![cub.grid.get_or_void(at), Cell::Unknown].contains(&grid.get_or_void(at))
        };
        let Some(at) = cells_in(grid.area()).find(differs) else { return Ok(cub) };
        let cause = format!("row {} would not read back as it is drawn; give it walls", at.y + 1);
        Err(Fault::new(path, cause))
    }

    /// The file with `grid` in place of its own. Rows that did not change keep their bytes.
    pub fn with_grid(&self, grid: &Grid) -> Vec<u8> {
        let ending = self.line_ending();
        let door = self.grid.find(|cell| cell == Cell::Door).next().map(|it| self.letter_at(it.0));
        let door = door.unwrap_or(Cell::Door.letter());
        let (mut file, mut copied) = (Vec::new(), 0);
        let mut copy_up_to = |file: &mut Vec<u8>, end: usize, resume: usize| {
            file.extend(&self.source[copied..end]);
            copied = resume;
        };
        let end_line = |file: &mut Vec<u8>| {
            if file.last().is_some_and(|byte| !b"\r\n".contains(byte)) {
                file.extend(ending);
            }
        };

        let can_spell: Vec<bool> = Cell::all().map(|cell| self.can_spell(cell)).collect();
        if grid.find(|cell| !can_spell[cell as usize]).next().is_some() {
            let top = line::lines(&self.source).next().map_or(0, |line| line.span.start);
            copy_up_to(&mut file, top, top);
            file.extend([format!("{OURS} {OUR_VERSION}").as_bytes(), ending].concat());
        }
        // Rows of void at the end would be blank lines.
        let is_empty =
            |y: &i32| (0..grid.size().x).all(|x| grid.get(IVec2::new(x, *y)) == Cell::Void);
        let height = grid.size().y - (0..grid.size().y).rev().take_while(is_empty).count() as i32;
        for (y, row) in (0..).zip(&self.rows) {
            if y >= height {
                copy_up_to(&mut file, row.span.start, row.next);
            } else if let Some(text) = self.edited_row(grid, y, Some(row), door) {
                copy_up_to(&mut file, row.span.start, row.span.end);
                file.extend(text);
            }
        }
        let after_grid = self.rows.last().map_or(self.source.len(), |row| row.next);
        copy_up_to(&mut file, after_grid, after_grid);
        for y in self.rows.len() as i32..height {
            end_line(&mut file);
            file.extend(self.edited_row(grid, y, None, door).unwrap_or_default());
            // Some programs refuse a last line that ends differently from what they were given.
            if y + 1 < height || self.source.last().is_none_or(|byte| b"\r\n".contains(byte)) {
                file.extend(ending);
            }
        }
        copy_up_to(&mut file, self.source.len(), 0);
        file
    }

    /// The new text of a row, if any of its cells changed. The others keep their letters.
    fn edited_row(&self, grid: &Grid, y: i32, row: Option<&Line>, door: char) -> Option<Vec<u8>> {
        let cell = |grid: &Grid, x| grid.get_or_void(IVec2::new(x, y));
        let width = grid.size().x.max(self.grid.size().x);
        let mut changed = (0..width).filter(|&x| cell(grid, x) != cell(&self.grid, x)).peekable();
        changed.peek()?;

        let bytes = row.map_or(&[][..], |row| &self.source[row.span.clone()]);
        let text = String::from_utf8_lossy(bytes);
        // Each letter as the bytes that it came as, which need not be UTF-8.
        let spellings = bytes.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
            valid.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
        });
        let spellings: Vec<&[u8]> = spellings.collect();
        let mut letters = vec![b" ".to_vec(); width as usize];
        for (column, offset, _) in line::letters(&text) {
            letters[offset / self.pitch] = spellings[column - 1].to_vec();
        }
        for x in changed {
            let letter =
                Some(cell(grid, x)).filter(|&it| it != Cell::Door).map_or(door, Cell::letter);
            letters[x as usize] = letter.to_string().into_bytes();
        }
        let between = match self.pitch {
            1 => "",
            2 => " ",
            _ => "\t",
        };
        let mut edited = letters.join(between.as_bytes()).trim_ascii_end().to_vec();
        // A row that was padded with spaces keeps its length.
        if bytes.ends_with(b" ") && edited.len() < bytes.len() {
            edited.resize(bytes.len(), b' ');
        }
        Some(edited)
    }

    fn line_ending(&self) -> &[u8] {
        let first = line::lines(&self.source).next().filter(|line| line.next > line.span.end);
        first.map_or(b"\n", |line| &self.source[line.span.end..line.next])
    }
}
