//! Raycaster: maps and their files, rays, the renderer, the game's rules and the editor's.

mod camera;
mod cell;
pub mod cub;
mod doors;
pub mod editor;
mod grid;
mod level;
mod map;
pub mod maze;
mod ray;
pub mod render;
pub mod rules;
mod streak;
mod summary;
mod textures;
mod tuning;
pub mod xpm;

pub use camera::{Camera, Pose};
pub use cell::{Cell, Compass};
pub use doors::Doors;
pub use grid::{Grid, SIDE_LIMIT, cell_at, cells_in, centre_of};
pub use level::Level;
pub use map::{Map, Origin};
pub use ray::{Hit, Ray, Surface};
pub use tuning::{Tuning, View};

crate::actions! {
    /// `Look` is the mouse: a turn by an angle, where `Turn` is a turn at a rate.
    pub enum Action {
        axes {
            Forward = "forward" ("back", "forward"),
            Strafe = "strafe" ("strafe_left", "strafe_right"),
            Turn = "turn" ("turn_left", "turn_right"),
            Look = "look" ("look_left", "look_right"),
        }
        buttons { Use = "use", Fire = "fire", Map = "map" }
    }
}
