//! The camera's three ways of following.

use bevy::prelude::*;
use pentacade::shared::camera::{CameraFollow, FollowMode};
use pentacade::sim::PlayRng;
use rand::{RngExt, SeedableRng};

const MODES: [FollowMode; 6] = [
    FollowMode::Locked,
    FollowMode::Eased { share: 0.8 },
    FollowMode::Eased { share: 0.05 },
    FollowMode::Spring { frequency: 1.2, damping: 1.0 },
    FollowMode::Spring { frequency: 2.0, damping: 0.3 },
    FollowMode::Spring { frequency: 3.0, damping: 2.5 },
];

/// A camera at rest on the origin.
fn camera(mode: FollowMode) -> CameraFollow {
    let mut camera = CameraFollow::default();
    (camera.mode, camera.look_ahead) = (mode, Vec2::splat(0.2));
    camera.advance(Vec2::ZERO, 0.0);
    camera
}

#[test]
fn the_path_is_the_same_at_any_frame_rate() {
    // Out for half a second, then sideways.
    let target = |time: f32| Vec2::new(300.0 * time.min(0.5), -200.0 * (time - 0.5).max(0.0));
    for mode in MODES {
        let [at_30, others @ ..] = [30, 60, 144, 240].map(|rate| {
            let (mut camera, frame) = (camera(mode), 1.0 / rate as f32);
            (1..=rate * 2 / 3)
                .map(|it| camera.advance(target(it as f32 * frame), frame))
                .last()
                .unwrap()
        });
        assert!(others.iter().all(|it| it.distance(at_30) < 0.02), "{mode:?}: {at_30} {others:?}");
    }
}

#[test]
fn a_spring_matches_its_equation_of_motion() {
    for damping in [0.3, 1.0, 2.5] {
        let omega = std::f64::consts::TAU;
        let (mut position, mut speed) = (0.0, 0.0);
        for step in 0..50_000 {
            let target = 100.0 * f64::from(step) * 1e-5;
            speed += (omega * omega * (target - position) - 2.0 * damping * omega * speed) * 1e-5;
            position += speed * 1e-5;
        }
        let mut camera = camera(FollowMode::Spring { frequency: 1.0, damping: damping as f32 });
        camera.look_ahead = Vec2::ZERO;
        assert!((f64::from(camera.advance(Vec2::X * 50.0, 0.5).x) - position).abs() < 0.01);
    }
}

#[test]
fn a_five_second_frame_leaves_it_on_its_target() {
    for mode in MODES {
        let (mut camera, target) = (camera(mode), Vec2::new(40.0, -30.0));
        camera.advance(target, 1.0 / 60.0);
        assert!(camera.advance(target, 5.0).distance(target) < 0.01, "{mode:?}");
    }
}

#[test]
fn at_steady_speed_the_target_stands_still_on_screen() {
    let mut rng = PlayRng::seed_from_u64(1);
    for mode in MODES {
        let (mut camera, mut target, mut on_screen) = (camera(mode), Vec2::ZERO, Vec::new());
        for _ in 0..600 {
            let frame = rng.random_range(0.004..0.04);
            target += Vec2::new(300.0, 80.0) * frame;
            on_screen.push(target - camera.advance(target, frame));
        }
        assert!(on_screen[300..].iter().all(|it| it.distance(on_screen[300]) < 0.5), "{mode:?}");
    }
}

#[test]
fn easing_closes_its_share_each_sixtieth_and_a_snap_closes_it_all() {
    let (mut camera, target) = (camera(FollowMode::Eased { share: 0.8 }), Vec2::X * 100.0);
    camera.look_ahead = Vec2::ZERO;
    let before = target - camera.advance(target, 1.0 / 60.0);
    let after = target - camera.advance(target, 1.0 / 60.0);
    assert!((after.x / before.x - 0.2).abs() < 1e-3);
    camera.snap();
    assert_eq!(camera.advance(-target, 1.0 / 60.0), -target);
}
