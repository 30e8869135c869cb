//! How the runner and the bouncers move among solids that a test lays out.

use bevy::prelude::*;
use pentacade::{
    data::Intent,
    games::world::{
        Action, Breed, District, Enemy, Layout, Runner, STREET, Solid,
        SolidKind::{self, *},
        Terrain, Tuning,
    },
    sim::PlayRng,
};
use rand::{RngExt, SeedableRng};

use super::{assert_outside_solids, random_tuning, tuning};

struct Yard {
    layout: Layout,
    tuning: Tuning,
    runner: Runner,
    clock: u32,
    last: Intent<Action>,
}

/// From the left end of its top.
fn solid(kind: SolidKind, x: f32, top: f32, width: f32, depth: f32) -> Solid {
    Solid::new(kind, Vec2::new(x, top), width, depth)
}

fn roof(x: f32, top: f32, width: f32) -> Solid {
    solid(Building, x, top, width, top - STREET)
}

impl Yard {
    /// The runner stands at (0, 0).
    fn new(solids: &[Solid]) -> Self {
        let layout =
            Layout { index: 0, district: District::OldTown, solids: solids.into(), items: vec![] };
        Self {
            layout,
            tuning: tuning(""),
            runner: Runner::standing(Vec2::ZERO),
            clock: 0,
            last: default(),
        }
    }

    /// Holds the controls for some ticks. Returns the greatest height.
    fn hold(&mut self, run: f32, jump: bool, ticks: u32) -> f32 {
        let heights = (0..ticks).map(|_| {
            let intent =
                Intent::default().with_axis(Action::Run, run).with_held(Action::Jump, jump);
            self.last = intent.following(self.last);
            self.clock += 1;
            let terrain =
                Terrain::near(self.runner.feet, self.layout.index, self.clock, [&self.layout]);
            self.runner.advance(self.last, &terrain, &self.tuning);
            if self.runner.feet.y > STREET {
                assert_outside_solids(&self.runner, &terrain);
            }
            self.runner.feet.y
        });
        heights.fold(f32::MIN, f32::max)
    }
}

#[test]
fn it_gathers_speed_and_slides_to_a_stop() {
    let mut yard = Yard::new(&[roof(-50.0, 0.0, 400.0)]);
    let speeds = [(1.0, 2), (1.0, 20), (0.0, 2), (0.0, 10)].map(|(run, ticks)| {
        yard.hold(run, false, ticks);
        yard.runner.velocity.x.round()
    });
    assert_eq!(speeds, [47.0, 190.0, 123.0, 0.0]);
}

#[test]
fn a_longer_press_jumps_higher() {
    let heights = [1, 6, 12, 40].map(|ticks| {
        let mut yard = Yard::new(&[roof(-50.0, 0.0, 100.0)]);
        yard.hold(0.0, true, ticks).max(yard.hold(0.0, false, 60))
    });
    assert!(
        heights.is_sorted_by(|low, high| low < high) && heights[3] > 2.5 * heights[0],
        "{heights:?}"
    );
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_a_ledge() {
    for (late, works) in [(0, true), (5, true), (6, false)] {
        let mut yard = Yard::new(&[roof(-50.0, 0.0, 70.0)]);
        while yard.runner.is_grounded {
            yard.hold(1.0, false, 1);
        }
        yard.hold(1.0, false, late);
        assert_eq!(yard.hold(1.0, true, 20) > 20.0, works, "{late} ticks late");
    }
}

#[test]
fn a_press_just_before_landing_is_kept() {
    for (height, works) in [(8.0, true), (60.0, false)] {
        let mut yard = Yard::new(&[roof(-50.0, -height, 100.0)]);
        yard.runner.launch(0.0);
        yard.hold(0.0, true, 25);
        assert_eq!(!yard.runner.is_grounded, works, "from {height}");
    }
}

#[test]
fn it_is_nudged_round_a_corner_but_not_through_a_ceiling() {
    for (overlap, passes) in [(1.0, true), (4.5, true), (7.0, false)] {
        let sign = solid(Sign, 6.0 - overlap, 48.0, 48.0, 16.0);
        let mut yard = Yard::new(&[roof(-50.0, 0.0, 100.0), sign]);
        assert_eq!(yard.hold(0.0, true, 30) > 60.0, passes, "{overlap} pixels under it");
    }
}

#[test]
fn falling_is_capped_and_passes_through_nothing() {
    for kind in [Sign, Plank] {
        for drop in 0..20 {
            let top = -900.0 - drop as f32;
            let mut yard = Yard::new(&[solid(kind, 5.0, top, 48.0, 6.0)]);
            yard.tuning.max_fall_speed = 1200.0;
            yard.hold(0.0, false, 45);
            assert_eq!(yard.runner.velocity.y, -1200.0);
            yard.hold(0.0, false, 45);
            assert_eq!((yard.runner.feet.y, yard.runner.is_grounded), (top, true));
        }
    }
}

#[test]
fn a_plank_is_passed_from_below_and_stood_on() {
    let mut yard = Yard::new(&[roof(-50.0, 0.0, 100.0), solid(Plank, -24.0, 40.0, 48.0, 6.0)]);
    yard.hold(0.0, true, 60);
    assert_eq!((yard.runner.feet, yard.runner.is_grounded), (Vec2::Y * 40.0, true));
}

#[test]
fn seams_and_slopes_neither_slow_it_nor_throw_it() {
    let mut solids: Vec<_> = (-1..30).map(|bay| roof(bay as f32 * 16.0, 0.0, 16.0)).collect();
    solids.push(solid(Slope { rises: 1.0 }, 160.0, 32.0, 64.0, 32.0));
    solids.push(solid(Slope { rises: -1.0 }, 224.0, 32.0, 64.0, 32.0));
    for speed in (60..=480).step_by(35) {
        let mut yard = Yard::new(&solids);
        yard.tuning.run.speed = speed as f32;
        yard.runner.velocity.x = speed as f32;
        while yard.runner.feet.x < 400.0 {
            let before = yard.runner.feet.x;
            yard.hold(1.0, false, 1);
            let lost = before + speed as f32 / 60.0 - yard.runner.feet.x;
            assert!(yard.runner.is_grounded && lost.abs() < 0.01, "{:?}", yard.runner);
        }
    }
}

#[test]
fn a_shuttle_leaves_nobody_behind_even_in_a_jump() {
    for travel in [Vec2::X * 160.0, Vec2::Y * 128.0, Vec2::Y * -128.0] {
        let shuttle = solid(Shuttle { travel, period: 200 }, -24.0, 0.0, 48.0, 6.0);
        let mut yard = Yard::new(&[shuttle]);
        for _ in 0..430 {
            yard.hold(0.0, false, 1);
            assert!(
                yard.runner.feet.distance(shuttle.sway(yard.clock)) < 0.01,
                "{:?}",
                yard.runner
            );
        }
        yard.hold(0.0, true, 70);
        assert!(yard.runner.is_grounded, "{travel}");
    }
}

#[test]
fn a_spring_throws_it_higher_than_a_jump() {
    let mut yard = Yard::new(&[roof(-50.0, 0.0, 400.0), solid(Spring, 30.0, 0.0, 16.0, 1.0)]);
    assert!(yard.hold(1.0, false, 60) > 150.0);
}

#[test]
fn random_play_under_random_tunings_never_enters_a_solid_or_hangs_in_the_air() {
    for seed in 0..40 {
        let mut rng = PlayRng::seed_from_u64(seed);
        let tuning = random_tuning(&mut rng);
        let layout = Layout::generate(seed, rng.random_range(-40..40), &tuning);
        let mut yard = Yard { layout, tuning, ..Yard::new(&[]) };
        for _ in 0..10 {
            yard.runner = default();
            yard.runner.feet = Vec2::new(rng.random_range(0.0..1000.0), 400.0);
            for _ in 0..12 {
                let (run, jump) = (rng.random_range(-3.0..3.0), rng.random());
                yard.hold(run, jump, rng.random_range(1..16));
                let before = yard.runner;
                yard.hold(run, jump, 1);
                let is_falling = before.velocity.y < -10.0 && !yard.runner.is_grounded;
                assert!(!is_falling || yard.runner.feet.y != before.feet.y, "{before:?}");
            }
        }
    }
}

#[test]
fn a_bouncer_reflects_off_a_wall_and_off_a_slope() {
    let mut yard =
        Yard::new(&[roof(20.0, 100.0, 50.0), solid(Slope { rises: 1.0 }, -240.0, 0.0, 80.0, 40.0)]);
    yard.tuning.enemies.bouncer_gravity = 0.0;
    // The slope's normal is (-1, 2) over the root of 5.
    for (from, before, after) in [
        (Vec2::ZERO, Vec2::new(100.0, 30.0), Vec2::new(-100.0, 30.0)),
        (Vec2::X * -200.0, Vec2::Y * -100.0, Vec2::new(-80.0, 60.0)),
    ] {
        let mut bouncer = Enemy::new(Breed::Bouncer, from, Rect::new(-400.0, 0.0, 400.0, 0.0), 1.0);
        bouncer.velocity = before;
        (0..20).for_each(|_| bouncer.advance(&yard.layout, &yard.tuning));
        assert!(bouncer.velocity.distance(after) < 1.0, "{bouncer:?}");
    }
}
