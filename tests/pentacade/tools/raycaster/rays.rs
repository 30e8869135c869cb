//! Rays, and bodies that slide.

use bevy_math::{IVec2, Vec2};
use pentacade::sim::{
    PlayRng,
    raycaster::{Camera, Cell, Compass, Grid, Level, Pose, Ray, View, cell_at},
};
use rand::{RngExt, SeedableRng};

use super::{level, tuning};

const CORNER: &str = "0000/0010/0100/0000";

fn ray(origin: [f32; 2], direction: [f32; 2]) -> Ray {
    Ray { origin: origin.into(), direction: direction.into() }
}

#[test]
fn nothing_slips_between_walls_that_touch_at_a_corner() {
    let (level, diagonal) = (level(CORNER), Vec2::ONE.normalize());
    let hit = level.cast(ray([1.5, 1.5], diagonal.into()), 9.0).unwrap();
    assert!((hit.distance - std::f32::consts::FRAC_1_SQRT_2).abs() < 1e-5);
    for radius in [0.1, 0.25, 0.45] {
        let end = level.slide(Vec2::splat(1.5), radius, 3.0 * diagonal);
        assert!(end.abs_diff_eq(Vec2::splat(2.0 - radius), 1e-4), "{end}");
    }
}

#[test]
fn a_hit_has_its_point_cell_distance_and_face() {
    let level = level("11111/10001/10001/10001/11111");
    for (direction, point, cell, face) in [
        ([1.0, -0.0], [4.0, 2.0], [4, 2], Compass::West),
        ([-0.0, -1.0], [2.0, 1.0], [2, 0], Compass::South),
        ([-1.0, 0.0], [1.0, 2.0], [0, 2], Compass::East),
        ([0.0, 1.0], [2.0, 4.0], [2, 4], Compass::North),
    ] {
        let hit = level.cast(ray([2.0, 2.0], direction), 9.0).unwrap();
        assert_eq!(
            (hit.point, hit.surface.cell, hit.surface.face),
            (point.into(), cell.into(), face)
        );
        assert_eq!(hit.distance, hit.point.distance(Vec2::splat(2.0)));
    }
    assert_eq!(level.cast(ray([2.0, 2.0], [0.0, -0.0]), 9.0), None);
}

#[test]
fn skipping_empty_blocks_finds_what_stepping_finds() {
    let mut rng = PlayRng::seed_from_u64(1);
    let sparse = |_| if rng.random_ratio(1, 300) { Cell::Wall } else { Cell::Floor };
    let (level, mut hits) = (Level::new(Grid::from_fn(IVec2::new(96, 70), sparse)), 0);
    for _ in 0..5000 {
        let origin = [rng.random_range(-40.0..130.0), rng.random_range(-40.0..110.0)];
        let ray = ray(origin, Vec2::from_angle(rng.random_range(0.0..7.0)).into());
        let stepped = ray.cells(150.0).skip(1).find(|&at| level.grid().get(at).is_wall());
        assert_eq!(level.cast(ray, 150.0).map(|hit| hit.surface.cell), stepped, "{ray:?}");
        hits += u32::from(stepped.is_some());
    }
    assert!(hits > 200);
}

#[test]
fn rays_are_even_along_the_plane_and_misses_end_on_the_arc() {
    let view = View { fov: 90.0, distance: 5.0, ..tuning().view };
    let camera = |x, heading| Camera::new(Pose { position: Vec2::new(x, 2.5), heading }, &view);
    let level = level("1/1/1/1/1");
    let ends: Vec<Vec2> = camera(-2.0, 0.0).fan(&level, 4).map(|(end, _)| end).collect();
    assert_eq!(ends, [1.0, 2.0, 3.0, 4.0].map(|y| Vec2::new(0.0, y)));
    for (end, hit) in camera(-2.0, 180.0).fan(&level, 9) {
        assert!(hit.is_none() && (end.distance(Vec2::new(-2.0, 2.5)) - 5.0).abs() < 1e-5);
    }
}

#[test]
fn a_body_slides_along_a_wall_without_catching_on_seams() {
    let level = level("111111/000000");
    let mut position = Vec2::new(0.5, 1.25);
    for _ in 0..100 {
        position = level.slide(position, 0.25, Vec2::new(0.04, -0.04));
    }
    assert!(position.abs_diff_eq(Vec2::new(4.5, 1.25), 1e-3), "{position}");
}

#[test]
fn no_walk_ends_in_a_wall() {
    let mut rng = PlayRng::seed_from_u64(2);
    let level = level("111111/100101/101001/10001 /1N1 11/111111");
    let mut position = level.start().position;
    for _ in 0..5000 {
        let motion = Vec2::from_angle(rng.random_range(0.0..7.0)) * rng.random::<f32>();
        position = level.slide(position, 0.1, motion);
        assert!(level.grid().contains(cell_at(position)) && !level.is_solid(cell_at(position)));
    }
}
