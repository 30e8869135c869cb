//! The track in force, and fitting the cars to it again when it or the tuning changes.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{
    Car, PLAYING,
    racer::{Beams, Body, Course, Seat},
};
use crate::{
    shared::prelude::*,
    sim::car::{Edit, Track},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (swap_track, refit_cars).chain().in_set(TickSystems::Edit).run_if(in_state(PLAYING)),
    );
}

#[derive(Component, Clone, Deref)]
#[require(InRun)]
pub struct Circuit(pub Arc<Track>);

/// A snapshot is hashed every second, so the track's own hash stands in for it.
impl Serialize for Circuit {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.hash().serialize(output)
    }
}

fn swap_track(mut circuit: Single<&mut Circuit>, edits: Res<Edits<Car>>, mut run: ResMut<Run>) {
    for edit in edits.current() {
        if let Edit::Track(track) = edit {
            run.counts &= track.hash() == circuit.hash();
            circuit.0 = track.clone();
        }
    }
}

fn refit_cars(
    circuit: Single<Ref<Circuit>>,
    cars: Query<(&Seat, &Body, &mut Course, &mut Beams)>,
    setup: Res<Setup<Car>>,
    tuning: Res<Tuned<Car>>,
) {
    if circuit.is_changed() || tuning.is_changed() {
        for (seat, body, mut course, mut beams) in cars {
            course.0 = setup.course(seat.0, &circuit, &tuning);
            beams.0 = course.beams_at(body.pose);
        }
    }
}
