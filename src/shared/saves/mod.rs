//! What lasts from one start of the program to the next: settings, best scores and replays.

mod runs;
mod saver;
mod settings;

use bevy::prelude::*;

pub(crate) use runs::{RecordTo, replay_path, score_key};
pub use runs::{Rivals, Scores};
pub(super) use runs::{file_run, find_rivals, game_plugin};
pub use saver::Saver;
pub use settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(saver::plugin);
    let saver = app.world().resource::<Saver>();
    let settings: Settings = saver.read(Settings::FILE).unwrap_or_default();
    let scores: Scores = saver.read(Scores::FILE).unwrap_or_default();
    app.insert_resource(settings).insert_resource(scores);
}
