//! Pictures of what was found in a track, and of a lap driven on it.

use bevy_math::{IVec2, Vec3};
use image::{Rgba, RgbaImage};

use super::Track;
use crate::sim::car::{
    Body, Course,
    sketch::{draw_disc, draw_line, paint},
};

const WALL: Vec3 = Vec3::new(13.0, 16.0, 33.0);
const ROAD: Vec3 = Vec3::new(59.0, 69.0, 113.0);
const MARK: Vec3 = Vec3::new(246.0, 239.0, 221.0);
/// From the start to the finish, or from standing to top speed.
const SCALE: [Vec3; 3] =
    [Vec3::new(79.0, 134.0, 240.0), Vec3::new(79.0, 214.0, 224.0), Vec3::new(255.0, 201.0, 74.0)];
const CRASH: Vec3 = Vec3::new(242.0, 84.0, 91.0);

/// The road coloured by progress, in bands one road width long, with the line and the start.
pub fn progress(track: &Track) -> RgbaImage {
    let bands = track.length() / track.road_width();
    draw_track(track, |pixel| {
        let share = track.progress.share(pixel);
        if !(0.0..1.0).contains(&share) {
            return ROAD;
        }
        on_scale(share) * if ((share * bands) as u32).is_multiple_of(2) { 0.85 } else { 0.65 }
    })
}

/// The line that a car took, coloured by its speed.
pub fn lap(course: &Course, lap: &[Body]) -> RgbaImage {
    let mut picture = draw_track(&course.track, |_| ROAD);
    let radius = (course.chassis.size.y / 3.0).max(1.5);
    for (from, to) in lap.iter().zip(lap.iter().skip(1)) {
        let colour = on_scale(from.speed / course.chassis.top_speed);
        draw_line(&mut picture, from.pose.position, to.pose.position, radius, rgba(colour));
    }
    if let Some(crash) = lap.last().and_then(|body| body.crash) {
        draw_disc(&mut picture, crash, 3.0 * radius, rgba(CRASH));
    }
    picture
}

fn draw_track(track: &Track, colour: impl Fn(IVec2) -> Vec3) -> RgbaImage {
    let size = track.road().size.as_uvec2();
    let mut picture = RgbaImage::from_pixel(size.x, size.y, rgba(WALL));
    track.road().pixels().for_each(|pixel| paint(&mut picture, pixel, rgba(colour(pixel))));
    let radius = (track.road_width() / 50.0).max(1.0);
    for pixel in track.line() {
        draw_disc(&mut picture, pixel.as_vec2() + 0.5, radius, rgba(MARK));
    }
    let (start, arrow) =
        (track.start().position, track.start().direction * track.road_width() / 2.0);
    for tail in [arrow, (arrow + arrow.perp()) / 3.0, (arrow - arrow.perp()) / 3.0] {
        draw_line(&mut picture, start + arrow, start + arrow - tail, radius, rgba(MARK));
    }
    picture
}

fn on_scale(share: f32) -> Vec3 {
    let place = 2.0 * share.clamp(0.0, 1.0);
    SCALE[0].lerp(SCALE[1], place.min(1.0)).lerp(SCALE[2], (place - 1.0).max(0.0))
}

fn rgba(colour: Vec3) -> Rgba<u8> {
    Rgba(colour.extend(255.0).as_u8vec4().to_array())
}
