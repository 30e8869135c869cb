//! Decoration: it reads the state of play and never changes it.

mod animation;
mod parallax;
mod particles;

use bevy::prelude::*;
use rand::SeedableRng;

pub use animation::{Flipbook, Squash};
pub use parallax::parallax;
pub use particles::{Burst, Drift, Popup};

use crate::sim::PlayRng;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DecorRng(PlayRng::seed_from_u64(0))).add_plugins((
        animation::plugin,
        parallax::plugin,
        particles::plugin,
    ));
}

/// Decoration's own random stream, so that a spark more or less cannot change a run.
#[derive(Resource, Deref, DerefMut)]
pub struct DecorRng(PlayRng);
