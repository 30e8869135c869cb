//! What holds for every game. Each game's tests invoke [`contract!`].

use bevy::prelude::*;
use pentacade::{
    data::{self, Action, Tuning},
    shared::{
        input::Bindings,
        prelude::*,
        run::{Checkpoint, Request},
        tick::fast_forward,
        tuning::fingerprint,
    },
    sim::PlayRng,
};
use rand::{RngExt, SeedableRng};

use crate::{cabinet::Cabinet, program::Sandbox};

macro_rules! contract {
    ($game:ty) => {
        $crate::games::contract::contract!(
            $game:
            one_script_gives_one_state_at_any_frame_rate,
            a_restored_snapshot_goes_on_as_the_unbroken_run_did,
            a_replay_ends_as_its_run_did,
            scores_count_under_the_tuning_in_the_assets,
            every_action_has_a_key_and_a_pad_button
        );

        #[test]
        fn half_a_minute_of_random_keys_leaves_nothing_behind() {
            $crate::games::soak::soak(&<$game as pentacade::shared::game::Game>::INFO, 2, 15);
        }

        #[test]
        #[ignore = "takes a minute or more"]
        fn an_hour_of_random_keys_leaves_nothing_behind() {
            $crate::games::soak::soak(&<$game as pentacade::shared::game::Game>::INFO, 6, 600);
        }
    };
    ($game:ty: $($test:ident),*) => {$(
        #[test]
        fn $test() {
            $crate::games::contract::$test::<$game>();
        }
    )*};
}
pub(crate) use contract;

/// A script of random input, which changes every few ticks.
pub fn mash<A: Action>(ticks: u32, seed: u64) -> String {
    let mut rng = PlayRng::seed_from_u64(seed);
    let line = |tick| {
        let mut words = vec![format!("{tick}")];
        for axis in A::AXES {
            // Mostly one way, so that the player gets somewhere.
            words.push(format!("{}={}", axis.name, rng.random_range(-0.5..2.0_f32).min(1.0)));
        }
        let buttons = A::BUTTONS.iter().filter(|_| rng.random_bool(0.25));
        words.extend(buttons.map(|(_, name)| name.to_string()));
        words.join(" ") + "\n"
    };
    (0..ticks).step_by(7).map(line).collect()
}

fn scripted(sandbox: &Sandbox, ticks: u32) -> Request {
    let script = Some(sandbox.path("script.txt"));
    Request { seed: Some(5), script, immediate: true, tick_limit: Some(ticks), ..default() }
}

pub fn one_script_gives_one_state_at_any_frame_rate<G: Game>() {
    let Info { name, modes, .. } = G::INFO;
    let mut cabinet = Cabinet::new();
    cabinet.sandbox.write("script.txt", mash::<G::Action>(90, 1));
    let flags = format!("-g {name} --headless --seed 5 --ticks 90 --inputs script.txt");
    let headless = cabinet.sandbox.run(&flags, 0).json();
    for frame_rate in [30.0, 60.0, 144.0, 240.0] {
        let request = scripted(&cabinet.sandbox, 90);
        cabinet.set_frame_rate(frame_rate).start(name, modes[0].name, request);
        while cabinet.run().is_live() {
            cabinet.frames(1);
        }
        let summary = cabinet.frames(3).summary();
        assert_eq!(
            summary["state_hash"], headless["state_hash"],
            "at {frame_rate} frames a second"
        );
        assert_eq!(summary["ticks"], headless["ticks"]);
    }
}

pub fn a_restored_snapshot_goes_on_as_the_unbroken_run_did<G: Game>() {
    let mut cabinet = Cabinet::new();
    for (seed, mode) in (0..).zip(G::INFO.modes) {
        cabinet.sandbox.write("script.txt", mash::<G::Action>(400, seed));
        let request = scripted(&cabinet.sandbox, 400);
        let world = cabinet.start(G::INFO.name, mode.name, request).world();
        let mut checkpoints = Vec::new();
        for tick in [0, 9, 77, 211] {
            fast_forward(world, tick);
            checkpoints
                .extend(world.resource::<Run>().is_live().then(|| Checkpoint::<G>::capture(world)));
        }
        fast_forward(world, u32::MAX);
        let unbroken = Checkpoint::<G>::capture(world).state_hash();
        for checkpoint in checkpoints {
            let (tick, hash) = (checkpoint.tick, checkpoint.state_hash());
            checkpoint.restore(world);
            assert_eq!(
                Checkpoint::<G>::capture(world).state_hash(),
                hash,
                "{} at {tick}",
                mode.name
            );
            fast_forward(world, u32::MAX);
            assert_eq!(
                Checkpoint::<G>::capture(world).state_hash(),
                unbroken,
                "{} from {tick}",
                mode.name
            );
        }
    }
}

pub fn a_replay_ends_as_its_run_did<G: Game>() {
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", mash::<G::Action>(300, 2));
    let flags = "--headless --ticks 300 --inputs script.txt --record run.replay";
    let live = sandbox.run(&format!("-g {} {flags}", G::INFO.name), 0).json();
    let replayed = sandbox.run("replay run.replay --headless", 0).json();
    for field in ["state_hash", "ticks", "score", "over", "seed", "tuning"] {
        assert_eq!(replayed[field], live[field], "{field}");
    }
}

pub fn scores_count_under_the_tuning_in_the_assets<G: Game>() {
    let hash = fingerprint::<G>(&Tuning::load(&data::Assets::default()).unwrap());
    let remedy = format!("to make it the standard, set STANDARD_TUNING to Some({hash:#018x})");
    assert!(G::STANDARD_TUNING == Some(hash), "{} is tweaked; {remedy}", G::INFO.name);
}

pub fn every_action_has_a_key_and_a_pad_button<G: Game>() {
    let mut cabinet = Cabinet::new();
    assert_eq!(cabinet.world().resource::<Files>().problems().next(), None);
    let section = &cabinet.world().resource::<Bindings>()[G::INFO.name];
    // An axis with no bindings at all is the mouse's.
    for (control, bindings) in section.controls.iter().filter(|(_, all)| !all.is_empty()) {
        let is_action = G::Action::BUTTONS.iter().any(|(_, name)| name == control)
            || G::Action::AXES.iter().any(|axis| axis.ends.contains(control));
        assert!(bindings.iter().any(|binding| !binding.is_on_pad()), "{control} has no key");
        assert!(
            !is_action || bindings.iter().any(|it| it.is_on_pad()),
            "{control} is not on the pad"
        );
    }
    for control in G::INFO.hints.iter().flat_map(|(controls, _)| *controls) {
        let sections = cabinet.world().resource::<Bindings>().values();
        assert!(sections.flat_map(|it| &it.controls).any(|it| it.0 == *control), "no {control}");
    }
}
