//! Where a car is and which way it points, in the picture's pixels with y down.

use std::str::FromStr;

use bevy_math::{Vec2, ops};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    /// A unit vector.
    pub direction: Vec2,
}

impl Pose {
    /// `heading` is in degrees anticlockwise from east.
    pub fn new(position: Vec2, heading: f32) -> Self {
        let (sin, cos) = ops::sin_cos((heading % 360.0).to_radians());
        // Due west must not stray into the next row of pixels for want of an exact pi.
        let snap = |part: f32| if part.abs() < 1e-6 { 0.0 } else { part };
        Self { position, direction: Vec2::new(snap(cos), snap(-sin)) }
    }

    /// Degrees anticlockwise from east, from -180 to 180.
    pub fn heading(self) -> f32 {
        ops::atan2(0.0 - self.direction.y, self.direction.x).to_degrees()
    }
}

/// A move along a circle, as seen from the car that makes it.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    chord: Vec2,
    rotation: Vec2,
}

impl Bend {
    /// `turn` is in radians to the right.
    #[inline]
    pub fn new(distance: f32, turn: f32) -> Self {
        let (sin, cos) = ops::sin_cos(turn / 2.0);
        let halfway = Vec2::new(cos, sin);
        let shortening = if turn.abs() < 1e-4 { 1.0 } else { 2.0 * sin / turn };
        Self { chord: halfway * distance * shortening, rotation: halfway.rotate(halfway) }
    }

    #[inline]
    pub fn carry(self, pose: Pose) -> Pose {
        let direction = pose.direction.rotate(self.rotation);
        Pose {
            position: pose.position + pose.direction.rotate(self.chord),
            // One step of Newton's method keeps rounding errors from changing its length.
            direction: direction * (1.5 - 0.5 * direction.length_squared()),
        }
    }
}

/// Where the cars set off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub position: Vec2,
    /// Degrees anticlockwise from east. Without it, the cars point along the road.
    pub heading: Option<f32>,
}

impl TryFrom<&[f32]> for Start {
    type Error = &'static str;

    fn try_from(numbers: &[f32]) -> Result<Self, Self::Error> {
        match *numbers {
            _ if !numbers.iter().all(|number| number.is_finite()) => Err(FORM),
            [x, y] => Ok(Self { position: Vec2::new(x, y), heading: None }),
            [x, y, heading] => Ok(Self { position: Vec2::new(x, y), heading: Some(heading) }),
            _ => Err(FORM),
        }
    }
}

/// Takes `X,Y,DEG` or `X,Y`.
impl FromStr for Start {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        numbers.map_err(|_| FORM)?.as_slice().try_into()
    }
}

const FORM: &str =
    "a start is X,Y,DEG: pixels from the top left, then degrees anticlockwise from east";
