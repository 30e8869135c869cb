//! What is worked out from a [`Layout`]: the road, its width, its start line and progress.

pub mod diagram;
mod error;
mod grid;
mod progress;
mod start_line;
mod survey;
mod walls;
mod wave;

use bevy_math::{IVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

pub use error::TrackError;
pub use grid::pixel_at;
pub use walls::Walls;

use super::{
    Pose, Start,
    drawing::{Layout, Spans, WallRule},
};
use progress::Progress;

/// The narrowest road, in pixels, that still leaves a car two pixels long.
const LEAST_WIDTH: f32 = 8.0;

/// A road that is ready to drive on.
pub struct Track {
    layout: Layout,
    hash: u64,
    road: Spans,
    walls: Walls,
    road_width: f32,
    start: Pose,
    progress: Progress,
}

impl Track {
    /// Takes time in proportion to the area of the road.
    pub fn new(layout: Layout) -> Result<Self, TrackError> {
        let road = find_road(&layout)?;
        let start = layout.start.ok_or(TrackError::NoStart)?;
        let walls = Walls::around(&road);
        let road_width = survey::median_width(&road, &walls);
        if road_width < LEAST_WIDTH {
            return Err(TrackError::TooNarrow(road_width));
        }
        let position = start.position;
        if walls.square_from(pixel_at(position) - 1) < 3 {
            return Err(TrackError::StartAtWall(position));
        }
        let start = match start.heading {
            Some(heading) => Pose::new(position, heading),
            None => Pose { position, direction: survey::road_direction(&walls, position) },
        };
        let progress = Progress::new(&road, road_width, start);
        let bytes = postcard::to_stdvec(&layout).map_err(|_| TrackError::Damaged)?;
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
        Ok(Self { layout, hash, road, walls, road_width, start, progress })
    }

    /// Like [`new`](Self::new), but with a guess at the start, for a person to correct.
    pub fn with_guessed_start(layout: Layout) -> Result<Self, TrackError> {
        let position = survey::likely_start(&layout).ok_or(TrackError::NoRoad)?;
        Self::new(Layout { start: Some(Start { position, heading: None }), ..layout })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The same for tracks of the same layout.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The pixels that are connected to the start.
    pub fn road(&self) -> &Spans {
        &self.road
    }

    #[inline]
    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The median along the road, in pixels.
    pub fn road_width(&self) -> f32 {
        self.road_width
    }

    pub fn start(&self) -> Pose {
        self.start
    }

    /// Otherwise it is an open course.
    #[inline]
    pub fn is_loop(&self) -> bool {
        self.progress.is_loop
    }

    /// Of the shortest way round, or to the finish, in pixels.
    pub fn length(&self) -> f32 {
        self.progress.length
    }

    /// The pixels of a loop's start line, or of an open course's finish line.
    pub fn line(&self) -> &[IVec2] {
        &self.progress.line
    }

    /// How far along a point of the road is, from 0 at the start line to 1 at the finish.
    /// Behind the start of an open course it is negative.
    #[inline]
    pub fn progress_at(&self, position: Vec2) -> Option<f32> {
        let pixel = pixel_at(position);
        (!self.walls.contains(pixel)).then(|| self.progress.share(pixel))
    }

    /// A pose in mid-road near `position` and no further on than `progress`, facing onwards.
    pub fn way_back_on(&self, position: Vec2, progress: f32) -> Option<Pose> {
        survey::way_back_on(self, position, progress)
    }

    /// Refuses a road that somewhere is too narrow for a car `car_width` pixels wide.
    pub fn check_passable(&self, car_width: f32) -> Result<(), TrackError> {
        survey::pinch(self, car_width).map_or(Ok(()), |pixel| Err(TrackError::Pinched(pixel)))
    }
}

/// A track is stored as its layout, and worked out again when it is read.
impl Serialize for Track {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.layout.serialize(output)
    }
}

impl<'a> Deserialize<'a> for Track {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        Self::new(Layout::deserialize(input)?).map_err(D::Error::custom)
    }
}

/// The free pixels that are connected to the start.
fn find_road(layout: &Layout) -> Result<Spans, TrackError> {
    let Layout { free, rule, start, car_length } = layout;
    let heading = start.and_then(|start| start.heading);
    if !free.are_sound() || !car_length.iter().chain(&heading).all(|it| it.is_finite()) {
        return Err(TrackError::Damaged);
    }
    let (area, whole) = (free.area(), free.size.element_product() as usize);
    if area == 0 || (area == whole && *rule != WallRule::Opaque) {
        return Err(TrackError::NoRoad);
    }
    let position = start.ok_or(TrackError::NoStart)?.position;
    if !(position.cmpge(Vec2::ZERO) & position.cmplt(free.size.as_vec2())).all() {
        return Err(TrackError::StartOutside(position, free.size));
    }
    free.connected_to(pixel_at(position)).ok_or(match rule {
        WallRule::Dark if area > whole / 4 * 3 => TrackError::StartOnOutline(position),
        _ => TrackError::StartInWall(position, *rule),
    })
}
