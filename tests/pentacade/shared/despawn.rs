//! The swept list.

use bevy::prelude::*;
use pentacade::shared::prelude::*;

use crate::cabinet::Cabinet;

#[test]
fn marking_twice_or_with_a_parent_is_harmless() {
    let mut cabinet = Cabinet::new();
    let world = cabinet.world();
    let [parent, bystander, gone] = [(); 3].map(|()| world.spawn_empty().id());
    let [early_child, late_child] = [(); 2].map(|()| world.spawn(ChildOf(parent)).id());
    let mut swept = world.resource_mut::<SweptList>();
    let firsts = [early_child, parent, late_child, parent, gone].map(|entity| swept.mark(entity));
    assert_eq!(firsts, [true, true, true, false, true]);
    world.despawn(gone);
    assert!(world.get_entity(parent).is_ok(), "it stays until the sweep");

    world.run_schedule(Tick);
    let alive = [parent, early_child, late_child, bystander].map(|it| world.get_entity(it).is_ok());
    assert_eq!(alive, [false, false, false, true]);
}

#[test]
fn lifetime_and_range_feed_the_same_sweep() {
    let mut cabinet = Cabinet::new();
    let world = cabinet.world();
    world.spawn((CameraTarget, Pose::default()));
    let mortal = world.spawn(Lifetime::seconds(2.0 * TICK_SECONDS)).id();
    let [near, far] =
        [9.0, 11.0].map(|y| world.spawn((Pose::at(Vec2::Y * y), StayNear(Vec2::splat(10.0)))).id());
    for expected in [[true, true, false], [false, true, false]] {
        world.run_schedule(Tick);
        assert_eq!([mortal, near, far].map(|it| world.get_entity(it).is_ok()), expected);
    }
}
