//! What the track and the cars look and sound like.

mod beams;
mod cars;
mod feedback;
mod ground;
mod lens;
mod tile;

pub use cars::{Livery, car_sprite};
pub use lens::{Lens, bounds};

use super::PLAYING;
use crate::shared::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let in_order = (ViewSystems::Aim, ViewSystems::Draw).chain();
    app.configure_sets(Update, in_order.run_if(in_state(PLAYING))).add_plugins((
        lens::plugin,
        ground::plugin,
        cars::plugin,
        beams::plugin,
        feedback::plugin,
    ));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// After these, the [`Lens`] is this frame's.
    Aim,
    Draw,
}
