//! Files that are read at the start and again whenever they are saved.
//!
//! This goes round `AssetServer`, for three reasons: a headless run needs its files before its
//! first tick, a map may lie anywhere on the disk, and a bad edit must keep its line and cause.

mod files;
mod font;
mod lookout;
mod pictures;
mod sounds;
mod theme;

use bevy::{asset::uuid::Uuid, prelude::*, window::PrimaryWindow};

pub(super) use files::ReloadSystems;
pub use files::{FileSystems, Files};
pub use pictures::{frame, picture};
pub use sounds::{Sound, SoundLoop};
pub use theme::{Edge, Fill, Ink, Theme, Tint};

use super::run::Screen;
use crate::data::{self, Fault};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, theme::plugin, font::plugin, pictures::plugin, sounds::plugin));
}

/// The handle that an asset of this name has, whether or not it is loaded yet.
fn handle<A: Asset>(name: &str) -> Handle<A> {
    Uuid::from_u128(xxhash_rust::xxh3::xxh3_128(name.as_bytes())).into()
}

/// Keeps each `<folder>/<name>.<extension>` loaded and fresh, for as long as it could be shown.
fn keep_loaded<A: Asset>(
    app: &mut App,
    extension: &str,
    decode: fn(&data::Assets, &str) -> Result<A, Fault>,
) {
    let mut names = app.world().resource::<Files>().assets().top_level_names();
    // An editor's hidden files are not assets.
    names.retain(|name| name.ends_with(extension) && !name.contains("/."));
    let refresh = move |screen: Res<State<Screen>>,
                        mut files: ResMut<Files>,
                        mut loaded: ResMut<Assets<A>>,
                        mut changes: MessageWriter<AssetEvent<A>>| {
        for name in &names {
            let id = handle(name).id();
            if !belongs_on(**screen, name) {
                files.forget(name);
                // The renderer lets go of its copy on this message alone.
                changes.write_batch(loaded.remove(id).map(|_| AssetEvent::Unused { id }));
            } else if let Some(asset) = files.refresh(name, |assets| decode(assets, name)) {
                loaded.insert(id, asset).ok();
            }
        }
    };
    let has_work = state_changed::<Screen>.or_else(files::any_file_is_due);
    app.add_systems(Update, refresh.run_if(any_with_component::<PrimaryWindow>.and_then(has_work)));
}

fn belongs_on(screen: Screen, name: &str) -> bool {
    match (name.split_once('/'), screen) {
        (Some(("shared", _)), _) => true,
        (Some((_, "card.png")), _) => screen == Screen::Menu,
        (Some((folder, _)), Screen::Playing(game)) => folder == game,
        _ => false,
    }
}
