//! Raycaster: a grid of cells seen in first person and from above, to play in and to edit.

mod editor;
mod enemies;
mod feedback;
mod game;
mod hud;
mod level;
mod mouse;
mod overhead;
mod player;
mod skin;
mod view;
mod weapon;

pub use game::Raycaster;

use crate::shared::prelude::*;

#[derive(Default)]
pub struct RaycasterPlugin;

impl Plugin for RaycasterPlugin {
    fn build(&self, app: &mut App) {
        use {Frame::*, Phase::*};

        // With nothing to show them on, pictures are not drawn.
        let has_window = any_with_component::<bevy::window::RawHandleWrapper>;
        app.add_sub_state::<RaycasterState>()
            .add_systems(OnExit(PLAYING), game::forget_map)
            .configure_sets(Tick, (Walk, Fight).run_if(in_state(PLAYING)))
            .configure_sets(Tick, Walk.in_set(TickSystems::Move))
            .configure_sets(Tick, Fight.in_set(TickSystems::Collide).run_if(level::is_exploring))
            .configure_sets(Update, (Edit, Prepare, Draw).chain().run_if(in_state(PLAYING)))
            .configure_sets(Update, Draw.run_if(has_window))
            .add_plugins((level::plugin, player::plugin, enemies::plugin, mouse::plugin))
            .add_plugins((skin::plugin, view::plugin, overhead::plugin, editor::plugin))
            .add_plugins((hud::plugin, weapon::plugin, feedback::plugin));
    }
}

const PLAYING: Screen = Screen::Playing(Raycaster::INFO.name);

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = PLAYING)]
enum RaycasterState {
    #[default]
    Exploring,
    /// The map is large, and can be painted on.
    Editing,
}

/// The two parts of a tick. While the map is large, only the first runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Walk,
    Fight,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Edit,
    Prepare,
    Draw,
}

crate::actions! {
    /// The controls of the large map.
    pub enum Command {
        axes {
            PointX = "point_x" ("point_left", "point_right"),
            PointY = "point_y" ("point_up", "point_down"),
        }
        buttons {
            Erase = "erase",
            PreviousBrush = "previous_brush",
            NextBrush = "next_brush",
            Fill = "fill",
            Ray = "ray",
            ZoomOut = "zoom_out",
            ZoomIn = "zoom_in",
            Undo = "undo",
            Redo = "redo",
            Save = "save",
        }
    }
}
