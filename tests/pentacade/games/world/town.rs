//! What the generator makes, and what is kept of it.

use bevy::prelude::*;
use pentacade::{
    games::world::{Breed, District, Enemy, Item, Layout, Runner, STREET, Snapshot, SolidKind},
    sim::PlayRng,
};
use rand::{RngExt, SeedableRng};

use super::{Stage, random_tuning, tuning};

fn enemies(layout: &Layout) -> impl Iterator<Item = Enemy> {
    layout.items.iter().filter_map(|item| match item {
        Item::Enemy(enemy) => Some(*enemy),
        _ => None,
    })
}

impl Stage {
    /// Puts the runner high over a chunk for a tick, by way of each chunk between.
    fn visit(&mut self, chunk: i32) -> Snapshot {
        loop {
            let way = (chunk - self.state().town.origin).signum() as f32;
            let feet = Vec2::new(64.0 + way * 1024.0, 2000.0);
            let state = self.rewrite(|state| state.runner.feet = feet).ticks(1);
            if way == 0.0 {
                return state;
            }
        }
    }

    /// A chunk as the run has it.
    fn layout(&mut self, chunk: i32) -> Layout {
        Layout::generate(1, chunk, self.visit(chunk).town.atlas.tuning_of(chunk).unwrap())
    }
}

#[test]
fn it_opens_on_coins_and_one_walker() {
    for seed in 0..200 {
        let [west, start] = [-1, 0].map(|index| Layout::generate(seed, index, &tuning("")));
        let breeds: Vec<_> = enemies(&west).chain(enemies(&start)).map(|it| it.breed).collect();
        assert_eq!(breeds, [Breed::Walker], "seed {seed}");
        assert!(matches!(start.items[1], Item::Coin(at) if at.x < 200.0));
    }
}

#[test]
fn it_gets_harder_with_distance_in_both_directions() {
    let tuning = tuning("");
    let count = |first: i32| -> usize {
        let chunks = (0..40).flat_map(|seed| (first..first + 2).map(move |index| (seed, index)));
        chunks.map(|(seed, index)| enemies(&Layout::generate(seed, index, &tuning)).count()).sum()
    };
    // The same district each time.
    let [near, east, west] = [1, 33, -31].map(count);
    assert!(east.min(west) > near * 5 / 4, "{near} {east} {west}");
}

#[test]
fn each_district_has_something_of_its_own() {
    let tuning = tuning("");
    let chunks: Vec<_> = (1..200).map(|index| Layout::generate(3, index, &tuning)).collect();
    let has_most = |count: &dyn Fn(&Layout) -> usize| {
        District::ALL.into_iter().max_by_key(|&district| {
            chunks.iter().filter(|it| it.district == district).map(count).sum::<usize>()
        })
    };
    let solids = |is_it: fn(SolidKind) -> bool| {
        has_most(&|it| it.solids.iter().filter(|it| is_it(it.kind)).count())
    };
    let leaders = [
        solids(|kind| matches!(kind, SolidKind::Slope { .. })),
        solids(|kind| matches!(kind, SolidKind::Shuttle { .. })),
        solids(|kind| kind == SolidKind::Spring),
        has_most(&|it| enemies(it).filter(|it| it.breed == Breed::Spiked).count()),
    ];
    assert_eq!(leaders, District::ALL.map(Some));
}

#[test]
fn enemies_stay_on_their_roofs_and_out_of_solids_under_any_tuning() {
    for seed in 0..60 {
        let mut rng = PlayRng::seed_from_u64(seed);
        let tuning = if seed % 2 == 0 { tuning("") } else { random_tuning(&mut rng) };
        let layout = Layout::generate(seed, rng.random_range(1..60), &tuning);
        for mut enemy in enemies(&layout) {
            for _ in 0..400 {
                enemy.advance(&layout, &tuning);
                // Its middle, and the crown of its head.
                let is_inside = [0.0, Enemy::RADIUS - 0.5].into_iter().any(|up| {
                    let Vec2 { x, y } = enemy.position + Vec2::Y * up;
                    layout.solids.iter().filter(|it| it.blocks()).any(|solid| {
                        solid
                            .top_near(x, 0.0)
                            .is_some_and(|top| (solid.area.min.y..top).contains(&y))
                    })
                });
                assert!(enemy.position.y > STREET && !is_inside, "{seed}: {enemy:?}");
            }
        }
    }
}

#[test]
fn a_chunk_keeps_its_shape_when_the_tuning_changes_and_new_ones_follow_the_tuning() {
    let mut stage = Stage::new("", "");
    let before = stage.layout(3);
    stage.visit(-3);
    stage.0.sandbox.write("assets/world/tuning.toml", "jump.speed = 300");
    let has_reloaded = (0..5000).any(|_| {
        stage.visit(-3);
        stage.0.frames(1).summary()["tuning"]["jump"]["speed"] == 300.0
    });
    assert!(has_reloaded);
    assert_eq!(stage.layout(3), before);
    assert_eq!(stage.layout(6), Layout::generate(1, 6, &tuning("jump.speed = 300")));
    assert_ne!(stage.layout(6), Layout::generate(1, 6, &tuning("")));
}

#[test]
fn what_was_collected_or_defeated_stays_so() {
    let mut stage = Stage::new("", "0 run=1\n55\n");
    let start = stage.state().runner;
    let coins = stage.ticks(70).tally.coins;
    stage.rewrite(|state| {
        state.runner = default();
        state.runner.feet = state.enemies[0].1.position + Vec2::Y * 9.0;
    });
    let tally = stage.ticks(6).tally;
    assert!(coins >= 4 && tally.stomps == 1, "{tally:?}");

    assert!(!stage.visit(4).chunks.contains(&0));
    assert!(stage.visit(0).enemies.iter().all(|(home, _)| home.chunk != 0));
    for x in (130..230).step_by(10) {
        stage
            .rewrite(|state| state.runner = Runner::standing(start.feet.with_x(x as f32)))
            .ticks(1);
    }
    assert_eq!(stage.state().tally.coins, tally.coins);
}

#[test]
fn entities_do_not_pile_up_with_distance() {
    let mut stage = Stage::new("", "");
    let mut entities_at = |chunk: i32| {
        while stage.state().town.origin != chunk {
            let way = (chunk - stage.state().town.origin).signum() as f32;
            let world = stage.0.world();
            let mut runner = world.query::<&mut Runner>().single_mut(world).unwrap();
            runner.feet = Vec2::new(512.0 + way * 1024.0, 2000.0);
            stage.0.frames(2);
        }
        stage.0.summary()["entities"].as_u64().unwrap()
    };
    let first = entities_at(3);
    entities_at(20);
    entities_at(2);
    assert_eq!(entities_at(3), first);
}
