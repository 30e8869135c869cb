//! A grid knows that a cell is a door or unknown, but not by which letter. The files that it came
//! from do, even after the cell has been painted over, saved, moved and brought back.

use std::{collections::BTreeMap, sync::Arc};

use bevy_math::IVec2;

use crate::sim::raycaster::{
    Cell, Grid,
    cub::{Cub, line::lines},
};

/// Each version of the file that has such cells, with where its top left cell is in the grid now.
#[derive(Clone, Debug, Default)]
pub(super) struct Spelling(Vec<(Arc<Cub>, IVec2)>);

fn has_many_letters(cell: Cell) -> bool {
    matches!(cell, Cell::Door | Cell::Unknown)
}

impl Spelling {
    /// Where two versions have a letter for one cell, the later one wins.
    pub fn learn(&mut self, cub: &Arc<Cub>, corner: IVec2) {
        if cub.grid().find(has_many_letters).next().is_some() {
            self.0.push((cub.clone(), corner));
        }
    }

    pub fn shift(&mut self, by: IVec2) {
        self.0.iter_mut().for_each(|(_, corner)| *corner += by);
    }

    /// The bytes of a file that was written from `grid`, if any of its letters need putting back.
    pub fn restore(&self, written: &Cub, grid: &Grid) -> Option<Vec<u8>> {
        let versions = Vec::from_iter(self.0.iter().map(|(cub, at)| (Text::of(cub), *at)));
        let (text, mut mended) = (Text::of(written), BTreeMap::new());
        for y in (0..written.grid().size().y).take_while(|_| !versions.is_empty()) {
            let cell = |x| grid.get(IVec2::new(x, y));
            if !(0..grid.size().x).map(cell).any(has_many_letters) {
                continue;
            }
            let mut known = vec![None; grid.size().x as usize];
            for (version, corner) in &versions {
                for (x, letter) in version.row(y - corner.y) {
                    let Some(x) = x else { continue };
                    let old = version.cub.grid().get(IVec2::new(x, y - corner.y));
                    if has_many_letters(old) && old == cell(x + corner.x) {
                        known[(x + corner.x) as usize] = Some(letter);
                    }
                }
            }
            let letters =
                text.row(y).flat_map(|(x, own)| x.and_then(|x| known[x as usize]).unwrap_or(own));
            mended.insert(text.line_of(y), Vec::from_iter(letters.copied()));
        }
        mended.retain(|&index, line| text.lines[index] != *line);
        let lines = text.lines.iter().enumerate();
        let lines = lines.map(|(index, &line)| mended.get(&index).map_or(line, Vec::as_slice));
        (!mended.is_empty()).then(|| Vec::from_iter([text.mark].into_iter().chain(lines)).concat())
    }
}

/// A file in pieces that add up to it.
struct Text<'a> {
    cub: &'a Cub,
    /// The byte-order mark, or nothing.
    mark: &'a [u8],
    /// With their endings.
    lines: Vec<&'a [u8]>,
}

impl<'a> Text<'a> {
    fn of(cub: &'a Cub) -> Self {
        let source = cub.source();
        let mark = &source[..lines(source).next().map_or(source.len(), |first| first.span.start)];
        let lines = lines(source).map(|line| &source[line.span.start..line.next]).collect();
        Self { cub, mark, lines }
    }

    fn line_of(&self, y: i32) -> usize {
        self.cub.place_of(IVec2::new(0, y)).0 - 1
    }

    /// Each letter of a row, as bytes that need not be UTF-8, and its cell's x unless it is blank.
    fn row(&self, y: i32) -> impl Iterator<Item = (Option<i32>, &'a [u8])> + use<'a> {
        let grid = self.cub.grid();
        let line = if grid.contains(IVec2::new(0, y)) { self.lines[self.line_of(y)] } else { &[] };
        let mut cells =
            (0..grid.size().x).filter(move |&x| grid.get(IVec2::new(x, y)) != Cell::Void);
        let letters = line.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().split_inclusive(|_| true);
            let valid = valid.map(|letter| (letter.trim().is_empty(), letter.as_bytes()));
            valid.chain([(chunk.invalid().is_empty(), chunk.invalid())])
        });
        letters.map(move |(is_blank, letter)| (if is_blank { None } else { cells.next() }, letter))
    }
}
