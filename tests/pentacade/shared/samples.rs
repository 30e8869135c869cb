//! One file of each format that was ever saved. Every later version must still open them.

use std::{fs, path::Path};

use pentacade::{
    data::store::Stored,
    shared::saves::{Scores, Settings},
};

use crate::program::Sandbox;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/format-1");

/// Nothing is dropped between reading a file and writing it again.
fn assert_opens_whole<T: Stored>(name: &str) {
    let path = Path::new(FORMAT_1).join(name);
    let written = String::from_utf8(T::read(&path).unwrap().encode().unwrap()).unwrap();
    let original = fs::read_to_string(path).unwrap();
    assert_eq!(written.parse::<toml::Table>().unwrap(), original.parse().unwrap());
}

#[test]
fn settings_and_scores_open_whole() {
    assert_opens_whole::<Settings>("settings.toml");
    assert_opens_whole::<Scores>("scores.toml");
}

#[test]
fn a_replay_of_each_game_plays_as_it_was_recorded() {
    let sandbox = Sandbox::new();
    // The world's replays are promised only on the platform that recorded them.
    let world = cfg!(all(target_os = "linux", target_arch = "x86_64")).then_some("world");
    for game in ["flappy", "blocks", "raycaster", "car"].into_iter().chain(world) {
        sandbox.write("old.replay", fs::read(format!("{FORMAT_1}/{game}.replay")).unwrap());
        let summary = sandbox.run("replay old.replay --headless", 0).json();
        assert!(summary["game"] == game && summary["ticks"] == 300, "{summary}");
    }
}
