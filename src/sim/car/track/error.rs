//! Why a layout is no track.

use bevy_math::{IVec2, Vec2};

use crate::sim::car::drawing::WallRule;

/// Each message goes after the name of the track's file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TrackError {
    #[error(
        "has no road; draw a dark one on white, dark outlines on white, or walls on transparent"
    )]
    NoRoad,
    #[error("has no start; give --start X,Y,DEG, or open it in the game and place one")]
    NoStart,
    #[error("the start at {},{} is outside the picture, which is {} x {} pixels", .0.x, .0.y, .1.x, .1.y)]
    StartOutside(Vec2, IVec2),
    #[error(
        "the start at {},{} is in a wall (walls here are {}); move it onto the road, or state \
         `walls` in a TOML file beside the picture", .0.x, .0.y, .1.walls()
    )]
    StartInWall(Vec2, WallRule),
    #[error("the start at {},{} touches a wall; move it towards the middle of the road", .0.x, .0.y)]
    StartAtWall(Vec2),
    #[error("the road is too narrow to drive, at about {0:.0} px; draw it at least 16 px wide")]
    TooNarrow(f32),
    #[error(
        "the start at {},{} is in a wall, on a line that is too narrow to be a road; start between \
         two outlines, or draw the road at least 16 px wide", .0.x, .0.y
    )]
    StartOnOutline(Vec2),
    #[error("the road is too narrow for the car near {},{}; widen it there", .0.x, .0.y)]
    Pinched(IVec2),
    #[error("the track is damaged")]
    Damaged,
}

impl TrackError {
    /// Whether another start might do.
    pub fn is_about_start(&self) -> bool {
        !matches!(self, Self::NoRoad | Self::TooNarrow(_) | Self::Pinched(_) | Self::Damaged)
    }
}
