//! ROS occupancy maps: a YAML file that names a picture and places it in the world.

use std::path::{Path, PathBuf};

use bevy_math::{Rot2, Vec2};
use serde::Deserialize;

use super::{Layout, Spans, WallRule, wall_rule};
use crate::{
    data::{Fault, files},
    sim::car::Start,
};

/// A map has six short lines, and the YAML parser's time grows with the square of the nesting.
const SIZE_LIMIT: u64 = 16 * files::KIB;
/// What ROS saves an unknown cell as. ROS 2 also saves a `free_thresh` that would make it free.
const UNKNOWN: [u8; 4] = [205, 205, 205, 255];

#[derive(Deserialize)]
pub(super) struct RosMap {
    /// Relative to the YAML file's folder, until [`read`](Self::read) has resolved it.
    pub image: PathBuf,
    /// Metres a pixel.
    resolution: f32,
    /// The bottom left pixel's x and y in metres, and its yaw in radians.
    origin: [f32; 3],
    negate: Flag,
    occupied_thresh: f32,
    free_thresh: f32,
}

/// ROS 1 writes 0 or 1, and ROS 2 also false or true.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`negate` must be 0 or 1")]
enum Flag {
    Number(u8),
    Word(bool),
}

impl RosMap {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        // YAML forbids indenting by tabs, and nothing in a map depends on its indentation.
        let text = files::read_text(file, SIZE_LIMIT)?.replace('\t', " ");
        let map: Self = serde_norway::from_str(&text).map_err(|error| {
            let fault = Fault::new(file, format!("is not a ROS map: {error}"));
            error.location().into_iter().fold(fault, |fault, it| fault.at(it.line(), it.column()))
        })?;
        let demands = [
            (map.resolution.is_normal() && map.resolution > 0.0, "`resolution` must be above 0"),
            (map.origin.iter().all(|it| it.is_finite()), "`origin` must be three finite numbers"),
            ((0.0..=1.0).contains(&map.free_thresh), "`free_thresh` must be from 0 to 1"),
            ((0.0..=1.0).contains(&map.occupied_thresh), "`occupied_thresh` must be from 0 to 1"),
        ];
        match demands.iter().find(|(is_met, _)| !is_met) {
            Some((_, demand)) => Err(Fault::new(file, demand)),
            None => Ok(Self { image: file.with_file_name("").join(&map.image), ..map }),
        }
    }

    /// Cells that are not known to be free are wall. The start is the world's origin.
    pub fn layout(&self) -> Result<Layout, Fault> {
        let picture = files::read_picture(&self.image)?;
        let negate = matches!(self.negate, Flag::Number(1..) | Flag::Word(true));
        let free_below = self.free_thresh.min(self.occupied_thresh);
        let free = Spans::of(picture.width() as usize, wall_rule::pixels(&picture), |pixel| {
            let darkness = wall_rule::darkness(pixel);
            let occupancy = if negate { 1.0 - darkness } else { darkness };
            wall_rule::is_opaque(pixel) && pixel != UNKNOWN && occupancy < free_below
        });
        let [x, y, yaw] = self.origin;
        let from_corner = Rot2::radians(-yaw) * -Vec2::new(x, y) / self.resolution;
        let position = Vec2::new(from_corner.x, picture.height() as f32 - from_corner.y);
        let rule = if negate { WallRule::White } else { WallRule::Dark };
        Ok(Layout { free, rule, start: Some(Start { position, heading: None }), car_length: None })
    }
}
