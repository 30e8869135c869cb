//! The keys above the grid, and the values that they take.

use super::Cub;
use crate::sim::raycaster::Cell;

/// The key that turns on Pentacade's own cells. Its value is the version of that dialect.
pub const OURS: &str = "PENTACADE";
pub const OUR_VERSION: &str = "1";
/// The keys that every map must have.
pub const REQUIRED: [&str; 6] = ["NO", "SO", "WE", "EA", "F", "C"];
/// The keys that the older form adds.
pub const OLDER: [&str; 2] = ["R", "S"];
/// Extensions that name a picture: a door, the floor, the ceiling and two more sprites.
pub const EXTRA_PICTURES: [&str; 5] = ["DO", "FT", "ST", "SU", "SC"];

/// A line such as `NO north.xpm`.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: String,
    pub value: String,
    /// The line and column of the name, and of the value.
    pub place: (usize, usize),
    pub value_place: (usize, usize),
}

/// What a key puts on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint<'a> {
    Colour([u8; 3]),
    /// A path, as the file has it.
    Picture(&'a str),
}

impl Key {
    /// `name` starts the line's `text` and `value` ends it, blanks apart.
    pub(super) fn new(line: usize, text: &str, name: &str, value: &str) -> Self {
        let column_of = |offset: usize| text[..offset].chars().count() + 1;
        Self {
            name: name.into(),
            value: value.into(),
            place: (line, column_of(text.len() - text.trim_start().len())),
            value_place: (line, column_of(text.trim_end().len() - value.len())),
        }
    }

    /// Whether the current form or the older one has this key.
    pub(super) fn is_standard(&self) -> bool {
        REQUIRED.iter().chain(&OLDER).any(|name| *name == self.name)
    }

    pub(super) fn is_extension(&self) -> bool {
        let is_picture = matches!(self.paint(), Some(Ok(Paint::Picture(_))));
        !self.is_standard() || is_picture && matches!(&*self.name, "F" | "C")
    }

    /// Its colour or picture, or what is wrong with it. Not every key has either.
    pub fn paint(&self) -> Option<Result<Paint<'_>, String>> {
        let (name, value) = (self.name.as_str(), self.value.as_str());
        let is_like_path = value.contains(['.', '/']) && value.contains(char::is_alphabetic);
        Some(match name {
            "F" | "C" if !is_like_path || value.contains(',') => colour(value).map(Paint::Colour),
            _ if !REQUIRED.contains(&name) && !EXTRA_PICTURES.contains(&name) && name != "S" => {
                return None;
            }
            _ if value.is_empty() => Err(format!("`{name}` needs the path of a texture")),
            _ => Ok(Paint::Picture(value)),
        })
    }
}

fn colour(value: &str) -> Result<[u8; 3], String> {
    let remedy = "write three numbers from 0 to 255, as in `220,100,0`";
    let channel = |text: &str| match text.trim() {
        "" => Err(format!("bad colour: a number is missing; {remedy}")),
        text => text.parse().ok().filter(|_| is_digits(text)).ok_or_else(|| {
            format!("bad colour: `{:.20}` does not fit; {remedy}", text.escape_debug().to_string())
        }),
    };
    let channels = value.split(',').map(channel).collect::<Result<Vec<u8>, _>>()?;
    let count = channels.len();
    channels.try_into().map_err(|_| format!("bad colour: it has {count} parts; {remedy}"))
}

/// Whether the value of `R` is two positive integers, however large.
pub fn is_resolution(value: &str) -> bool {
    let is_positive = |word: &str| is_digits(word) && word.bytes().any(|digit| digit != b'0');
    value.split_whitespace().count() == 2 && value.split_whitespace().all(is_positive)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Cub {
    /// The first key of that name.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// Whether the cell's letter means that cell here. Some only do under a key, so that a slip of
    /// the finger in any other map is still a fault.
    pub(super) fn can_spell(&self, cell: Cell) -> bool {
        let has = |name| self.key(name).is_some();
        match cell {
            Cell::SecondSprite => has("SU") || has(OURS),
            Cell::ThirdSprite => has("SC") || has(OURS),
            _ => !cell.is_ours() || has(OURS),
        }
    }
}
