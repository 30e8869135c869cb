//! What a cell of a map can hold, and the letter that stands for it in a file.

use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

/// On a map x runs east and y south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compass {
    East,
    North,
    West,
    South,
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// Anticlockwise from east.
    pub fn degrees(self) -> f32 {
        90.0 * f32::from(self as u8)
    }

    /// To the neighbouring cell on that side.
    pub fn step(self) -> IVec2 {
        [IVec2::X, IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// The kinds that stop a ray come first, so that the caster needs one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Wall,
    /// A space, or what lies beyond the end of a short row.
    Void,
    Panel,
    Crate,
    Door,
    LockedDoor,
    Floor,
    StartEast,
    StartNorth,
    StartWest,
    StartSouth,
    Crawler,
    Sentry,
    Sprite,
    SecondSprite,
    ThirdSprite,
    Key,
    Health,
    Gem,
    Exit,
    /// A letter that the file's dialect gives no meaning.
    Unknown,
}

/// Each kind with its usual letter and its name.
const KINDS: [(Cell, char, &str); 21] = [
    (Cell::Wall, '1', "wall"),
    (Cell::Void, ' ', "void"),
    (Cell::Panel, '#', "lit wall"),
    (Cell::Crate, '%', "crate"),
    (Cell::Door, 'D', "door"),
    (Cell::LockedDoor, 'L', "locked door"),
    (Cell::Floor, '0', "floor"),
    (Cell::StartEast, 'E', "start facing east"),
    (Cell::StartNorth, 'N', "start facing north"),
    (Cell::StartWest, 'W', "start facing west"),
    (Cell::StartSouth, 'S', "start facing south"),
    (Cell::Crawler, 'M', "crawler"),
    (Cell::Sentry, 'T', "sentry"),
    (Cell::Sprite, '2', "sprite"),
    (Cell::SecondSprite, '3', "second sprite"),
    (Cell::ThirdSprite, '4', "third sprite"),
    (Cell::Key, 'K', "key"),
    (Cell::Health, 'H', "health"),
    (Cell::Gem, 'G', "gem"),
    (Cell::Exit, 'X', "exit"),
    (Cell::Unknown, '?', "unknown cell"),
];

impl Cell {
    pub const COUNT: usize = KINDS.len();
    const STARTS: [Self; 4] =
        [Self::StartEast, Self::StartNorth, Self::StartWest, Self::StartSouth];

    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|kind| kind.0)
    }

    /// What the letter means in the dialects that have it.
    pub fn from_letter(letter: char) -> Self {
        match letter {
            'd' | 'c' | 'o' | '-' | '|' => Self::Door,
            _ => KINDS.iter().find(|kind| kind.1 == letter).map_or(Self::Unknown, |kind| kind.0),
        }
    }

    /// Its usual letter in a file.
    pub fn letter(self) -> char {
        KINDS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize].2
    }

    /// The way that the player faces, if this is a start.
    pub fn start(self) -> Option<Compass> {
        Self::STARTS.iter().position(|&start| start == self).map(|index| Compass::ALL[index])
    }

    /// Whether it fills its cell for good. Void does.
    #[inline]
    pub fn is_wall(self) -> bool {
        self < Self::Door
    }

    #[inline]
    pub fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::LockedDoor)
    }

    /// Whether it is a wall or a door.
    #[inline]
    pub fn is_obstacle(self) -> bool {
        self < Self::Floor
    }

    /// Whether it stands still in its cell, drawn as a sprite.
    #[inline]
    pub fn is_prop(self) -> bool {
        self >= Self::Sprite
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Crawler | Self::Sentry)
    }

    /// Whether only Pentacade's own dialect has it.
    pub fn is_ours(self) -> bool {
        use Cell::*;
        matches!(self, Panel | Crate | LockedDoor | Crawler | Sentry | Key | Health | Gem | Exit)
    }
}
