//! Flappy's stage: the hills, the course and the flyer.

use std::sync::LazyLock;

use bevy_math::{UVec2, Vec2};
use image::{RgbaImage, imageops};

use super::canvas::{SIZE, art, frame, line, stamp};
use crate::sim::flappy::{Course, Flyer, Mode, Point, Tuning, VIEW_BEHIND};

/// As they are drawn: the ring's height less its opening, and the bird's radius.
const RING_RIMS: f32 = 14.0;
const BIRD_RADIUS: f32 = 8.0;

struct Art {
    sky: RgbaImage,
    /// Each with the share of the course's pace that it passes at.
    hills: [(RgbaImage, f64); 3],
    turf: RgbaImage,
    line: RgbaImage,
    pipe: RgbaImage,
    /// The far half and the near one.
    ring: [RgbaImage; 2],
    bird: RgbaImage,
}

static ART: LazyLock<Art> = LazyLock::new(|| {
    let art = |name| art(&format!("flappy/{name}.png"));
    Art {
        sky: art("sky"),
        hills: [("far", 0.08), ("middle", 0.2), ("near", 0.45)].map(|it| (art(it.0), it.1)),
        turf: art("turf"),
        line: art("line"),
        pipe: art("pipe"),
        ring: [0, 1].map(|half| frame(&art("ring"), half, 4)),
        bird: frame(&art("hero"), 0, 6),
    }
});

pub fn flappy(course: &Course, flyer: Flyer, tuning: &Tuning) -> RgbaImage {
    let place = |Point { x, y }: Point| {
        Vec2::new((x - course.distance()) as f32 + VIEW_BEHIND, SIZE.y as f32 / 2.0 - y)
    };
    let size = |sprite: &RgbaImage| UVec2::from(sprite.dimensions()).as_vec2();
    let centre = place(Point { x: course.distance(), y: flyer.y });
    let mut picture = ART.sky.clone();
    let canvas = &mut picture;
    ART.hills.iter().for_each(|(layer, share)| scroll(canvas, layer, course.distance() * share));

    let points = course.points().iter().copied();
    match course.mode() {
        Mode::Line => {
            let [far, near] = &ART.ring;
            let size = size(far).with_y(tuning.line.ring_opening + RING_RIMS);
            stamp(canvas, far, centre, size, Vec2::X);
            for (from, to) in points.clone().zip(points.skip(1)) {
                line(canvas, &ART.line, place(from), place(to));
            }
            stamp(canvas, near, centre, size, Vec2::X);
        }
        Mode::Pipes => {
            let (pipes, height) = (&tuning.pipes, SIZE.y as f32);
            for gap in points.filter(|&point| course.has_pipe_at(point)) {
                for side in [-1.0, 1.0] {
                    let centre = place(gap) + Vec2::Y * side * (pipes.gap + height) / 2.0;
                    stamp(
                        canvas,
                        &ART.pipe,
                        centre,
                        Vec2::new(pipes.width, side * height),
                        Vec2::X,
                    );
                }
            }
            let size = size(&ART.bird) * pipes.bird_radius / BIRD_RADIUS;
            stamp(canvas, &ART.bird, centre, size, Vec2::new(500.0, -flyer.speed).normalize());
        }
    }
    scroll(canvas, &ART.turf, course.distance());
    picture
}

/// Draws a layer that repeats along the bottom of the stage.
fn scroll(canvas: &mut RgbaImage, layer: &RgbaImage, distance: f64) {
    let (width, top) = (i64::from(layer.width()), i64::from(SIZE.y - layer.height()));
    for left in (-(distance as i64 % width)..SIZE.x.into()).step_by(width as usize) {
        imageops::overlay(canvas, layer, left, top);
    }
}
