//! Fumen (version 115), the string in which players share boards.
//!
//! After `v115@` come numbers in base 64, lowest digit first. A page opens with its field as runs
//! of equal cells, from the top left, and goes on with three digits for its piece and flags.

use std::path::Path;

use super::{Cell, Field, WIDTH};
use crate::data::Fault;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// In the format's order.
const CELLS: [Cell; 9] =
    [Cell::Empty, Cell::I, Cell::L, Cell::O, Cell::Z, Cell::T, Cell::J, Cell::S, Cell::Garbage];
/// The rows above the floor. One more lies under it, and is no part of the field.
pub const ROWS: usize = 23;
const AREA: usize = (ROWS + 1) * WIDTH;
/// A run holds the change from the page before, and this stands for none.
const UNCHANGED: usize = 8;
/// No piece, with the usual flags.
const PLAIN_PAGE: &str = "AgH";

/// Whether `text` is meant as a fumen, of any version, bare or inside a link.
pub(super) fn is_fumen(text: &str) -> bool {
    header(text).is_some()
}

/// The field of the first page, without its piece. A fault names `source` as its file.
pub fn decode(source: &Path, text: &str) -> Result<Field, Fault> {
    let fault = |(offset, cause): (usize, &str)| Fault::new(source, cause).at_offset(text, offset);
    match header(text) {
        Some((version, data)) if text[version..].starts_with("115") => {
            Reader { text, offset: data }.first_field().map_err(fault)
        }
        Some((version, _)) => {
            Err(fault((version, "this fumen is not of version 115; save it again")))
        }
        None => Err(fault((0, "this is no fumen; one starts with v115@"))),
    }
}

/// A fumen of one page, or `None` if the stack is more than [`ROWS`] high.
pub fn encode(field: &Field) -> Option<String> {
    if field.board().height() > ROWS {
        return None;
    }
    let mut cells: Vec<Cell> = field.cells()[..ROWS].iter().rev().flatten().copied().collect();
    cells.resize(AREA, Cell::Empty);
    let mut text = String::from("v115@");
    for run in cells.chunk_by(PartialEq::eq) {
        let change = UNCHANGED + CELLS.iter().position(|&cell| cell == run[0])?;
        let number = change * AREA + run.len() - 1;
        text.extend([number % 64, number / 64].map(|digit| char::from(DIGITS[digit])));
    }
    if field.board().height() == 0 {
        // An unchanged field is followed by the number of further pages that leave it so.
        text.push('A');
    }
    Some(text + PLAIN_PAGE)
}

/// The offsets of the version's three digits and of the data. Links may spell `@` as `%40`.
fn header(text: &str) -> Option<(usize, usize)> {
    text.match_indices(['v', 'm', 'd', 'V', 'M', 'D']).find_map(|(letter, _)| {
        let (version, rest) = text[letter + 1..].split_at_checked(3)?;
        let data = rest.strip_prefix('@').or_else(|| rest.strip_prefix("%40"))?;
        version.bytes().all(|b| b.is_ascii_digit()).then_some((letter + 1, text.len() - data.len()))
    })
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
}

/// A fault comes with its byte offset.
type Read<T> = Result<T, (usize, &'static str)>;

impl Reader<'_> {
    fn first_field(&mut self) -> Read<Field> {
        let mut cells = Vec::with_capacity(AREA);
        while cells.len() < AREA {
            let start = self.offset;
            let number = self.digit()? + 64 * self.digit()?;
            let cell = (number / AREA).checked_sub(UNCHANGED).and_then(|index| CELLS.get(index));
            let end = cells.len() + number % AREA + 1;
            match cell {
                // An empty field is followed by the count of pages that repeat it.
                Some(Cell::Empty) if cells.is_empty() && end == AREA => {
                    cells.resize(end, Cell::Empty);
                    self.digit()?;
                }
                Some(&cell) if end <= AREA => cells.resize(end, cell),
                _ => return Err((start, "the fumen's field is damaged here; copy it again")),
            }
        }
        PLAIN_PAGE.chars().try_for_each(|_| self.digit().map(drop))?;
        let (rows, _) = cells.as_chunks::<WIDTH>();
        Ok(rows[..ROWS].iter().rev().copied().collect::<Vec<_>>().into())
    }

    fn digit(&mut self) -> Read<usize> {
        loop {
            let (start, rest) = (self.offset, &self.text[self.offset..]);
            let escape = rest.strip_prefix('%').and_then(|rest| rest.get(..2));
            let (byte, length) = match escape.and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
                Some(byte) => (byte, 3),
                None if rest.is_empty() => {
                    return Err((start, "the fumen ends early; copy all of it"));
                }
                None => (rest.as_bytes()[0], 1),
            };
            self.offset += length;
            // Editors break up a long fumen with question marks.
            if byte != b'?' && !byte.is_ascii_whitespace() {
                let digit = DIGITS.iter().position(|&digit| digit == byte);
                return digit
                    .ok_or((start, "a fumen has only letters, digits, + and /; copy it again"));
            }
        }
    }
}
