//! The colour definitions of an XPM file.

use std::{collections::BTreeMap, sync::LazyLock};

use image::Rgba;

use crate::data::unknown;

/// The kinds of display that a definition may give a colour for, the best first. `s` is a label.
const DISPLAYS: [&str; 5] = ["c", "g", "g4", "m", "s"];

/// The hex digits of each X11 colour name.
static NAMES: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    include_str!("colours.txt").split_whitespace().filter_map(|it| it.split_once('#')).collect()
});

/// Reads a definition such as `c #FF8000` or `m white c light sea green`.
pub fn parse(definition: &str) -> Result<Rgba<u8>, String> {
    let definition = definition.to_lowercase();
    let value_for = |display: &&str| {
        let words = definition.split_whitespace().skip_while(|word| word != display).skip(1);
        let value: String = words.take_while(|word| !DISPLAYS.contains(word)).collect();
        (!value.is_empty()).then(|| value.replace("grey", "gray"))
    };
    let value = DISPLAYS.iter().find_map(value_for).ok_or("write a colour as `c #RRGGBB`")?;
    if matches!(value.trim_start_matches('#'), "none" | "transparent") {
        return Ok(Rgba([0; 4]));
    }
    let digits = value.strip_prefix('#').or_else(|| NAMES.get(value.as_str()).copied());
    let digits = digits.ok_or_else(|| unknown("colour", &value, NAMES.keys()))?;
    from_hex(digits).ok_or_else(|| "a colour has 3, 6, 9 or 12 hex digits, as in #FF8000".into())
}

fn from_hex(digits: &str) -> Option<Rgba<u8>> {
    // Some converters add an alpha channel.
    let (channels, each) = match digits.len() {
        length @ (3 | 6 | 9 | 12) => (3, length / 3),
        length @ (8 | 16) => (4, length / 4),
        _ => return None,
    };
    let mut colour = Rgba([255; 4]);
    for channel in 0..channels {
        let value = u32::from_str_radix(digits.get(channel * each..)?.get(..each)?, 16).ok()?;
        colour[channel] = if each == 1 { value * 17 } else { value >> (4 * each - 8) } as u8;
    }
    Some(colour)
}
