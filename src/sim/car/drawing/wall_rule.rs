//! The three ways in which people draw walls, and how a picture shows which it uses.

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::Spans;

type Colour = [u8; 4];

/// A stroke is broad where it goes on for this many pixels each way.
const BROAD_STROKE: usize = 5;

/// Which pixels of a picture are wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WallRule {
    /// Opaque walls on a transparent road.
    Opaque,
    /// White round a dark road.
    White,
    /// Dark outlines on white.
    Dark,
}

impl WallRule {
    pub(super) fn guess(picture: &RgbaImage) -> Self {
        let (pixels, width) = (pixels(picture), picture.width() as usize);
        if pixels.iter().filter(|&&pixel| !is_opaque(pixel)).count() * 1000 > pixels.len() {
            return Self::Opaque;
        }
        let rows = || pixels.chunks(width);
        let sides = rows().flat_map(|row| [&row[0], &row[width - 1]]);
        let frame = sides.chain(&pixels[..width]).chain(&pixels[pixels.len() - width..]);
        let has_white_frame = share(frame.map(|&pixel| is_white(pixel))) > 0.1;

        // Outlines are thin, and a road is broad. Some of the rows are enough to tell.
        let is_ink = |index: usize| pixels.get(index).is_some_and(|&pixel| !is_white(pixel));
        let is_broad = |index: usize| {
            let steps = [BROAD_STROKE, BROAD_STROKE * width];
            steps.iter().all(|&step| is_ink(index + step) && is_ink(index.wrapping_sub(step)))
        };
        let sample = (0..pixels.len()).step_by(3 * width).flat_map(|row| row..row + width);
        let is_road = share(sample.filter(|&index| is_ink(index)).map(is_broad)) > 0.2;
        if has_white_frame && is_road { Self::White } else { Self::Dark }
    }

    pub(super) fn free_pixels(self, picture: &RgbaImage) -> Spans {
        let (pixels, width) = (pixels(picture), picture.width() as usize);
        match self {
            Self::Opaque => Spans::of(width, pixels, |pixel| !is_opaque(pixel)),
            Self::White => Spans::of(width, pixels, |pixel| !is_white(pixel)),
            Self::Dark => Spans::of(width, pixels, |pixel| darkness(pixel) <= 0.45),
        }
    }

    /// What counts as wall, for messages.
    pub fn walls(self) -> &'static str {
        match self {
            Self::Opaque => "opaque pixels",
            Self::White => "white pixels",
            Self::Dark => "dark pixels",
        }
    }
}

pub(super) fn pixels(picture: &RgbaImage) -> &[Colour] {
    picture.as_raw().as_chunks().0
}

pub(super) fn is_opaque([.., alpha]: Colour) -> bool {
    alpha > 127
}

/// Nearly white will do: JPEG blurs, and start lines have pale squares that must stay road.
fn is_white([red, green, blue, _]: Colour) -> bool {
    red.min(green).min(blue) >= 240
}

/// From 0 for white to 1 for black: what ROS calls occupancy.
pub(super) fn darkness([red, green, blue, _]: Colour) -> f32 {
    f32::from(765 - u16::from(red) - u16::from(green) - u16::from(blue)) * (1.0 / 765.0)
}

fn share(answers: impl Iterator<Item = bool>) -> f32 {
    let (yes, all) = answers.fold((0, 0), |(yes, all), it| (yes + u32::from(it), all + 1));
    yes as f32 / all.max(1) as f32
}
