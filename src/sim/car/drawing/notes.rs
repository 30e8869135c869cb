//! The TOML file beside a track's picture: its start, its wall rule and the car's size.

use std::path::Path;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::json;

use super::WallRule;
use crate::{
    data::{Fault, files},
    sim::car::{Pose, Start},
};

const VERSION: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Notes {
    #[serde(rename = "version", deserialize_with = "version")]
    _version: (),
    #[serde(deserialize_with = "start")]
    pub start: Option<Start>,
    pub walls: Option<WallRule>,
    #[serde(deserialize_with = "car_length")]
    pub car_length: Option<f32>,
}

/// Writes `start` into the notes that now read `text`, and keeps all else in them.
pub(super) fn save_start(file: &Path, text: &str, start: Pose) -> Result<(), Fault> {
    files::parse_toml::<Notes>(file, text)?;
    let numbers = [start.position.x, start.position.y, start.heading()];
    let start = json!(numbers.map(|number| (f64::from(number) * 10.0).round() / 10.0));
    let text = files::edit_toml(text, [("version", &json!(VERSION)), ("start", &start)]);
    files::write(file, text.map_err(|cause| Fault::new(file, cause))?.as_bytes())
}

fn version<'a, D: Deserializer<'a>>(input: D) -> Result<(), D::Error> {
    match u32::deserialize(input)? {
        VERSION => Ok(()),
        other => Err(Error::custom(format!("is of version {other}; update Pentacade to read it"))),
    }
}

fn start<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Start>, D::Error> {
    Vec::<f32>::deserialize(input)?.as_slice().try_into().map(Some).map_err(Error::custom)
}

fn car_length<'a, D: Deserializer<'a>>(input: D) -> Result<Option<f32>, D::Error> {
    match f32::deserialize(input)? {
        length @ 1.0..=2048.0 => Ok(Some(length)),
        _ => Err(Error::custom("`car_length` must be from 1 to 2048 pixels")),
    }
}
