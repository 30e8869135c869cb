//! Random keys in the whole app, run after run: nothing panics, and nothing piles up.

use bevy::{input::ButtonState, prelude::*};
use pentacade::{
    shared::{
        input::{Binding, Bindings},
        prelude::*,
        run::{Request, lifecycle},
    },
    sim::PlayRng,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::cabinet::Cabinet;

/// Four ticks a frame, and a key goes up or down in each.
const FRAMES_A_SECOND: u32 = 15;
/// The panel, the loop, the debug view and a retry.
const TOOLS: [KeyCode; 4] = [KeyCode::F1, KeyCode::F2, KeyCode::F3, KeyCode::KeyR];

/// Plays each mode for its share of the time, and returns the most entities that there were.
fn mash(cabinet: &mut Cabinet, game: &Info, seconds: u32, rng: &mut PlayRng) -> usize {
    let controls = &cabinet.world().resource::<Bindings>()[game.name].controls;
    // Those would write a map or a driver into the working folder.
    let bindings =
        controls.iter().filter(|(name, _)| !name.starts_with("save")).flat_map(|(_, all)| all);
    let keys: Vec<_> = bindings
        .filter_map(|it| if let Binding::Key(key) = it { Some(*key) } else { None })
        .collect();
    let mut most = 0;
    cabinet.set_frame_rate(FRAMES_A_SECOND.into());
    for mode in game.modes {
        for frame in 0..seconds * FRAMES_A_SECOND / game.modes.len() as u32 {
            if frame == 0 || cabinet.run().over {
                // By way of the menu, since a game may refuse to retry on a map that is half drawn.
                lifecycle::leave(cabinet.world());
                let request = Request { seed: Some(rng.random()), immediate: true, ..default() };
                cabinet.start(game.name, mode.name, request);
            }
            if rng.random_ratio(1, 200) {
                cabinet.tap(*TOOLS.choose(rng).unwrap());
            }
            let state = if rng.random() { ButtonState::Pressed } else { ButtonState::Released };
            cabinet.key(*keys.choose(rng).unwrap(), state).frames(1);
            most = most.max(cabinet.census().0);
        }
    }
    keys.iter().for_each(|&key| _ = cabinet.key(key, ButtonState::Released));
    most
}

pub fn soak(game: &Info, rounds: u32, seconds_each: u32) {
    let (mut cabinet, mut rng) = (Cabinet::new(), PlayRng::seed_from_u64(1));
    let (at_first, ..) = cabinet.census_in_menu();
    for round in 0..rounds {
        let most = mash(&mut cabinet, game, seconds_each, &mut rng);
        if cabinet.world().resource::<DebugView>().0 {
            cabinet.tap(KeyCode::F3);
        }
        let (entities, pictures, _) = cabinet.census_in_menu();
        assert_eq!(entities, at_first, "with {:?} on screen", cabinet.texts());
        // The menu's own, and a sheet of glyphs for each size of text.
        assert!(pictures < 24, "{pictures} pictures are left");
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find(|line| line.starts_with("RssAnon")).unwrap_or_default();
        println!("{} round {round}: at most {most} entities; {memory}", game.name);
    }
}
