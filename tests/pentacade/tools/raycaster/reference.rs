//! The vector renderer against a plain one that works out each pixel on its own.

use bevy_math::{UVec2, Vec2};
use image::{Rgba, RgbaImage};
use pentacade::{
    data::Assets,
    sim::PlayRng,
    sim::raycaster::{
        Camera, Cell, Compass, Level, Map, Pose, View, centre_of,
        render::{Frame, Renderer, Scene, Skin},
    },
};
use rand::{SeedableRng, seq::IndexedRandom};

use super::{map, tuning};
use crate::program::Sandbox;

const GRID: &str = "1111111\n1002001\n1010D01\n1200121\n10N0001\n1111111";
/// Each key with its picture's size.
const PICTURES: [(&str, u32, u32); 8] = [
    ("EA", 4, 4),
    ("NO", 5, 3),
    ("WE", 1, 7),
    ("SO", 3, 6),
    ("DO", 2, 2),
    ("S", 5, 5),
    ("C", 3, 3),
    ("F", 2, 6),
];

/// Every texel has a colour of its own, and a sprite has holes.
fn picture(index: usize) -> RgbaImage {
    let (key, width, height) = PICTURES[index];
    RgbaImage::from_fn(width, height, |x, y| {
        let is_hole = key == "S" && (x + 2 * y) % 3 == 0;
        Rgba([20 + 30 * index as u8, 40 * x as u8, 35 * y as u8, if is_hole { 0 } else { 255 }])
    })
}

fn texel(index: usize, at: Vec2) -> Rgba<u8> {
    let picture = picture(index);
    let size = UVec2::from(picture.dimensions());
    let at = (at * size.as_vec2()).as_uvec2().min(size - 1);
    picture[(at.x, at.y)]
}

/// The colour of one pixel, from the textures at their full size.
fn pixel(scene: Scene, size: UVec2, at: UVec2) -> [u8; 3] {
    let (camera, view) = (Camera::new(scene.pose, scene.view), scene.view);
    let plane = (at.as_vec2() + 0.5 - size.as_vec2() / 2.0) / (size.x as f32 / 2.0);
    let (ray, drop) = (camera.ray(plane.x), plane.y * camera.spread);

    let mut depth = 0.5 / drop.abs();
    let (mut colour, mut shade) =
        (texel(6 + usize::from(drop > 0.0), ray.at(depth).fract_gl()), 0.0);
    if let Some(hit) = scene.level.cast(ray, depth) {
        let (face, is_door) = (hit.surface.face, hit.surface.kind == Cell::Door);
        let index = if is_door { 4 } else { face.opposite() as usize };
        depth = hit.distance;
        colour = texel(index, Vec2::new(hit.across, 0.5 + drop * depth));
        shade = [(Compass::East, 0.75), (Compass::West, 1.0), (Compass::South, 0.25)]
            .iter()
            .find_map(|&(it, shade)| (it == face).then_some(shade))
            .unwrap_or(0.0);
    }
    for (cell, _) in scene.level.grid().find(|cell| cell == Cell::Sprite) {
        let ahead = (centre_of(cell) - ray.origin).dot(camera.forward);
        let aside = (ray.at(ahead) - centre_of(cell)).dot(camera.forward.perp());
        let on_sprite = Vec2::new(aside, drop * ahead);
        let sprite = texel(5, on_sprite + 0.5);
        if (0.1..depth).contains(&ahead) && on_sprite.abs().max_element() < 0.5 && sprite[3] > 0 {
            (depth, colour, shade) = (ahead, sprite, 0.0);
        }
    }
    let clear = (1.0 - depth / camera.limit(camera.ray(1.0))).max(0.0);
    let fog = view.fog * (1.0 - clear * clear);
    let own = (1.0 - fog) * (1.0 - view.shading * shade);
    [0, 1, 2].map(|it| (f32::from(colour[it]) * own + f32::from(scene.skin.fog[it]) * fog) as u8)
}

#[test]
fn every_path_draws_what_the_reference_draws() {
    let (sandbox, mut text) = (Sandbox::new(), String::new());
    for (index, (key, ..)) in PICTURES.iter().enumerate() {
        picture(index).save(sandbox.path(&format!("{key}.png"))).unwrap();
        text += &format!("{key} {key}.png\n");
    }
    let map = Map::read(&sandbox.write("m.cub", text + GRID).path("m.cub")).unwrap();
    let (skin, mut level) =
        (Skin::load(&map, &Assets::BUILT_IN), Level::new(map.cub.grid().clone()));
    let tuning = tuning();
    level.doors.open([4, 2].into(), &tuning.doors);
    (0..9).for_each(|_| level.doors.slide(&tuning.doors, |_| false));

    // Large enough that no texture is shrunk, and not a whole number of strips or bands.
    let size = UVec2::new(403, 118);
    let foggy = View { fov: 70.0, distance: 12.0, ..tuning.view };
    for (index, view) in [foggy.clone(), foggy.flat()].iter().cycle().take(6).enumerate() {
        let pose = Pose {
            position: Vec2::new(3.37, 2.21 + 0.4 * index as f32),
            heading: 67.0 * index as f32 - 9.0,
        };
        let scene = Scene { level: &level, skin: &skin, sprites: &[], pose, view };
        let draw = |simd, parallel| {
            let (mut renderer, mut frame) = (Renderer::default(), Frame::new(size));
            (renderer.simd, renderer.parallel) = (simd, parallel);
            frame.draw(&mut renderer, scene);
            frame.to_image()
        };
        let image = draw(fearless_simd::Level::new(), true);
        assert!(image == draw(fearless_simd::Level::baseline(), false));

        let differs = |(x, y, drawn): &(u32, u32, &Rgba<u8>)| {
            let expected = pixel(scene, size, UVec2::new(*x, *y));
            drawn[3] != 255 || (0..3).any(|it| drawn[it].abs_diff(expected[it]) > 3)
        };
        // Rounding may put a pixel on the other side of a texel's edge.
        let wrong = image.enumerate_pixels().filter(differs).count();
        assert!(wrong <= 25, "{wrong} pixels differ at {pose:?}");
    }
}

#[test]
fn any_pose_view_and_size_gives_an_opaque_picture() {
    let (map, mut rng) = (map("1#%D1/2L0 X/K0M01/0D0?0"), PlayRng::seed_from_u64(1));
    let (skin, level) = (Skin::load(&map, &Assets::BUILT_IN), Level::new(map.cub.grid().clone()));
    let (mut renderer, usual) = (Renderer::default(), tuning().view);
    for _ in 0..1500 {
        let mut one_of = |values: &[f32]| *values.choose(&mut rng).unwrap();
        // In walls, on grid lines, on a door's slab and far outside.
        let places = [-9000.0, -1e-9, 0.0, 0.5, 1.0, 1.5, 1.999_999, 2.5, 3.3, 5.0];
        let position = Vec2::new(one_of(&places), one_of(&places));
        let pose =
            Pose { position, heading: one_of(&[0.0, -0.0, 45.0, 90.0, 180.0, 222.0, 270.0]) };
        let (fov, distance) = (one_of(&[1.0, 90.0, 179.0]), one_of(&[0.5, 40.0, 8192.0]));
        let view = View { fov, distance, rays: one_of(&[0.0, 1.0, 7.0, 8192.0]) as u32, ..usual };
        let sides = [1.0, 2.0, 9.0, 17.0, 40.0];
        let mut frame = Frame::new(Vec2::new(one_of(&sides), one_of(&sides)).as_uvec2());
        frame.draw(
            &mut renderer,
            Scene { level: &level, skin: &skin, sprites: &[], pose, view: &view },
        );
        assert!(frame.rows().flatten().all(|pixel| pixel[3] == 255), "{pose:?} {view:?}");
    }
}
