//! What the world looks and sounds like. Nothing here changes a run.

mod buildings;
mod camera;
mod debris;
mod feedback;
mod hero;
mod hud;
mod items;
mod skyline;

pub use camera::Command;

use super::PLAYING;
use crate::shared::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use ViewSystems::*;

    app.configure_sets(Update, (Dress, React, Animate).chain().run_if(in_state(PLAYING)))
        .add_plugins((
            skyline::plugin,
            buildings::plugin,
            items::plugin,
            hero::plugin,
            debris::plugin,
            feedback::plugin,
            camera::plugin,
            hud::plugin,
        ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSystems {
    /// What the rules have spawned gets its sprites.
    Dress,
    /// The rules' moments are answered.
    React,
    Animate,
}

/// One frame of a picture in this game's folder.
fn sprite(name: &str, rect: Option<Rect>) -> Sprite {
    Sprite { rect, ..Sprite::from_image(picture(&format!("world/{name}.png"))) }
}
