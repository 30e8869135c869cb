//! Splits a file into lines, and tells keys from rows of the grid.

use std::{borrow::Cow, ops::Range};

use crate::sim::raycaster::Cell;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A tab in a row reaches to the next multiple of this, as it does in the school's editors.
pub const TAB_STOP: usize = 4;

/// One line of the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Its bytes, without the line ending.
    pub span: Range<usize>,
    /// Where the next line starts.
    pub next: usize,
}

impl Line {
    pub fn text<'a>(&self, source: &'a [u8]) -> Cow<'a, str> {
        String::from_utf8_lossy(&source[self.span.clone()])
    }
}

/// The lines after any byte-order mark, whichever way they end.
pub fn lines(source: &[u8]) -> impl Iterator<Item = Line> {
    let mut start = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    (1..).map_while(move |number| {
        let rest = source.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        let span = start..start + length;
        start = source.len().min(span.end + ending);
        Some(Line { number, span, next: start })
    })
}

pub enum Role<'a> {
    Blank,
    Comment,
    Key {
        name: &'a str,
        value: &'a str,
    },
    Row,
    /// Neither a key nor a row.
    Junk,
}

/// What a line is for. `after_row` says that a row is right above it, and `is_ours` that the file
/// is in our dialect, where a row may be nothing but `#`.
pub fn role(text: &str, after_row: bool, is_ours: bool) -> Role<'_> {
    let text = text.trim();
    let (name, value) = text.split_at(text.find(|it: char| !is_in_name(it)).unwrap_or(text.len()));
    let is_spaced_off = value.starts_with(char::is_whitespace);
    let letters = || text.chars().filter(|it| !it.is_whitespace());
    let is_mostly =
        |wanted: fn(&char) -> bool| 2 * letters().filter(wanted).count() > letters().count();
    let is_like_cells = || match () {
        _ if text.contains(',') => false,
        _ if text.contains(['.', '/']) => is_mostly(|it| matches!(it, '0' | '1')),
        _ => is_mostly(|&it| Cell::from_letter(it) != Cell::Unknown),
    };
    let is_row = || (text.contains(['0', '1']) || is_ours && text.contains('#')) && is_like_cells();
    let is_key = match name {
        "" => false,
        // `S` is a cell too, so it takes more to make it a key.
        "S" if value.is_empty() => !after_row,
        "NO" | "SO" | "WE" | "EA" | "F" | "C" | "R" if is_spaced_off || value.is_empty() => true,
        "NO" | "SO" | "WE" | "EA" | "F" | "C" | "S" => !is_like_cells(),
        _ => is_spaced_off && (name.len() > 1 || !is_like_cells()),
    };
    let is_comment = text.starts_with("//") || text.starts_with('#') && !is_row();
    match () {
        _ if text.is_empty() => Role::Blank,
        _ if is_key => Role::Key { name, value: value.trim_start() },
        _ if is_comment => Role::Comment,
        _ if after_row || is_row() => Role::Row,
        _ => Role::Junk,
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_'
}

/// The letters of a row that are not blank: each one's column in the file, counted from 1, and
/// its distance from the left margin as an editor shows it.
pub fn letters(row: &str) -> impl Iterator<Item = (usize, usize, char)> {
    let mut next = 0_usize;
    (1..).zip(row.chars()).filter_map(move |(column, letter)| {
        let offset = next;
        next = if letter == '\t' { (next + 1).next_multiple_of(TAB_STOP) } else { next + 1 };
        (!letter.is_whitespace()).then_some((column, offset, letter))
    })
}
