//! Flappy: a ring on a scrolling line, or a bird among pipes.

mod course;
mod feedback;
mod flyer;
mod game;
mod ghost;
mod hud;
mod looks;
mod scenery;

pub use game::Flappy;

use crate::shared::prelude::*;

#[derive(Default)]
pub struct FlappyPlugin;

impl Plugin for FlappyPlugin {
    fn build(&self, app: &mut App) {
        app.add_sub_state::<FlappyState>().add_plugins((
            course::plugin,
            flyer::plugin,
            ghost::plugin,
            looks::plugin,
            scenery::plugin,
            feedback::plugin,
            hud::plugin,
        ));
    }
}

const PLAYING: Screen = Screen::Playing(Flappy::INFO.name);

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = PLAYING)]
enum FlappyState {
    #[default]
    Hovering,
    Flying,
    Fallen,
}
