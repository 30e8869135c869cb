//! The road round the car, with its beams.

use std::sync::LazyLock;

use bevy_math::{IVec2, UVec2, Vec2};
use image::RgbaImage;

use super::canvas::{SIZE, art, frame, ink, line, stamp};
use crate::sim::car::{Body, Course, track::pixel_at};

struct Art {
    asphalt: RgbaImage,
    grass: RgbaImage,
    car: RgbaImage,
}

static ART: LazyLock<Art> = LazyLock::new(|| Art {
    asphalt: art("car/asphalt.png"),
    grass: art("car/grass.png"),
    car: frame(&art("car/cars.png"), 0, 6),
});

pub fn car(course: &Course, body: &Body, beams: &[f32]) -> RgbaImage {
    // The car is as long as its sprite, whatever the scale of the track.
    let zoom = ART.car.width() as f32 / course.chassis.size.x;
    let corner = (body.pose.position * zoom - SIZE.as_vec2() / 2.0).round();
    let place = |position: Vec2| position * zoom - corner;
    let dot = |name| RgbaImage::from_pixel(1, 1, ink(name));
    let edge = dot("steel");
    let mut picture = RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let point = corner + UVec2::new(x, y).as_vec2();
        let is_wall = |point: Vec2| course.track.walls().contains(pixel_at((point + 0.5) / zoom));
        let is_by_wall =
            || [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().any(|it| is_wall(point + 2.0 * it));
        let ground = match is_wall(point) {
            true => &ART.grass,
            false if is_by_wall() => &edge,
            false => &ART.asphalt,
        };
        let size: IVec2 = UVec2::from(ground.dimensions()).as_ivec2();
        ground[point.as_ivec2().rem_euclid(size).as_uvec2().into()]
    });

    let canvas = &mut picture;
    let (paint, centre) = (dot("cream"), place(body.pose.position));
    for pixel in course.track.line() {
        stamp(canvas, &paint, place(pixel.as_vec2() + 0.5), Vec2::splat(zoom + 2.0), Vec2::X);
    }
    for (direction, length) in course.sensors.directions(body.pose).zip(beams) {
        line(canvas, &dot("cyan"), centre, centre + direction * length * zoom);
    }
    stamp(canvas, &ART.car, centre, course.chassis.size * zoom, body.pose.direction);
    if let Some(crash) = body.crash {
        stamp(canvas, &dot("red"), place(crash), Vec2::splat(8.0), Vec2::ONE.normalize());
    }
    picture
}
