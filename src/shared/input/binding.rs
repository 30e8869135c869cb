//! One key, button or push of a stick, and its name in files.

use std::sync::LazyLock;

use bevy::{prelude::*, reflect::Typed};
use serde::{Deserialize, Serialize, de::value::StrDeserializer};

use crate::data::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    /// A position on the keyboard, so that it suits any layout.
    Key(KeyCode),
    Mouse(MouseButton),
    /// On any pad, or only on those of the first or the second player.
    Pad(PadInput, Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadInput {
    Button(GamepadButton),
    /// An axis, and the sign of the push.
    Stick(GamepadAxis, f32),
}

/// Each with its name in files and its label on screen.
const PAD_INPUTS: [(PadInput, &str, &str); 24] = {
    use {GamepadAxis::*, GamepadButton::*, PadInput::*};
    [
        (Button(South), "South", "(A)"),
        (Button(East), "East", "(B)"),
        (Button(West), "West", "(X)"),
        (Button(North), "North", "(Y)"),
        (Button(LeftTrigger), "LB", "LB"),
        (Button(RightTrigger), "RB", "RB"),
        (Button(LeftTrigger2), "LT", "LT"),
        (Button(RightTrigger2), "RT", "RT"),
        (Button(LeftThumb), "L3", "L3"),
        (Button(RightThumb), "R3", "R3"),
        (Button(Select), "Select", "Select"),
        (Button(Start), "Start", "Start"),
        (Button(DPadLeft), "Left", "←"),
        (Button(DPadRight), "Right", "→"),
        (Button(DPadUp), "Up", "↑"),
        (Button(DPadDown), "Down", "↓"),
        (Stick(LeftStickX, -1.0), "StickLeft", "L←"),
        (Stick(LeftStickX, 1.0), "StickRight", "L→"),
        (Stick(LeftStickY, 1.0), "StickUp", "L↑"),
        (Stick(LeftStickY, -1.0), "StickDown", "L↓"),
        (Stick(RightStickX, -1.0), "LookLeft", "R←"),
        (Stick(RightStickX, 1.0), "LookRight", "R→"),
        (Stick(RightStickY, 1.0), "LookUp", "R↑"),
        (Stick(RightStickY, -1.0), "LookDown", "R↓"),
    ]
};

/// Every binding that has a name.
static NAMED: LazyLock<Vec<(String, Binding)>> = LazyLock::new(|| {
    let variants = KeyCode::type_info().as_enum().map_or(&[][..], |it| it.variant_names());
    let keys = variants.iter().filter_map(|&variant| {
        let key = KeyCode::deserialize(StrDeserializer::<serde::de::value::Error>::new(variant));
        let short = ["Key", "Digit", "Arrow"].iter().find_map(|it| variant.strip_prefix(it));
        Some((short.unwrap_or(variant).to_owned(), Binding::Key(key.ok()?)))
    });
    let mouse = {
        use MouseButton::*;
        [Left, Right, Middle, Back, Forward].map(|it| (format!("Mouse{it:?}"), Binding::Mouse(it)))
    };
    let pads = [("Pad", None), ("Pad1", Some(0)), ("Pad2", Some(1))].map(|(pad, player)| {
        PAD_INPUTS.map(|(input, name, _)| (format!("{pad}{name}"), Binding::Pad(input, player)))
    });
    keys.chain(mouse).chain(pads.into_iter().flatten()).collect()
});

impl Binding {
    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(..))
    }

    pub fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|(_, binding)| *binding == self).map(|(name, _)| name.as_str())
    }

    /// Whether one press could be both.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pad(input, player), Self::Pad(other, its_player)) => {
                input == other && player.zip(its_player).is_none_or(|(a, b)| a == b)
            }
            _ => self == other,
        }
    }

    /// What a player calls it, on a US keyboard.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Key(KeyCode::ArrowLeft) => "←",
            Self::Key(KeyCode::ArrowRight) => "→",
            Self::Key(KeyCode::ArrowUp) => "↑",
            Self::Key(KeyCode::ArrowDown) => "↓",
            Self::Key(KeyCode::Escape) => "Esc",
            Self::Key(KeyCode::ShiftLeft) => "Shift",
            Self::Key(KeyCode::ControlLeft) => "Ctrl",
            Self::Key(KeyCode::PageUp) => "PgUp",
            Self::Key(KeyCode::PageDown) => "PgDn",
            Self::Key(KeyCode::Minus) => "-",
            Self::Key(KeyCode::Equal) => "=",
            Self::Key(KeyCode::BracketLeft) => "[",
            Self::Key(KeyCode::BracketRight) => "]",
            Self::Mouse(MouseButton::Left) => "Click",
            Self::Mouse(MouseButton::Right) => "Right click",
            Self::Pad(input, _) => {
                PAD_INPUTS.iter().find(|it| it.0 == input).map_or("?", |it| it.2)
            }
            _ => self.name().unwrap_or("?"),
        }
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let names = NAMED.iter().map(|(name, _)| name);
        found.map(|&(_, binding)| binding).ok_or_else(|| unknown("key or button", &name, names))
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.name().unwrap_or_default().into()
    }
}
