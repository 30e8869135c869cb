//! The state of play as components. Each side of the screen is one entity.

use bevy::ecs::{query::QueryData, system::SystemParam};

use super::Blocks;
use crate::{
    shared::prelude::*,
    sim::blocks::{self as sim, bot::View},
};

#[derive(Component, Deref, DerefMut)]
#[require(InRun, Buttons, Visibility)]
pub struct Field(pub sim::Field);

#[derive(Component, Deref, DerefMut)]
pub struct Falling(pub sim::Falling);

#[derive(Component, Deref, DerefMut)]
pub struct Queue(pub sim::Queue);

#[derive(Component, Deref, DerefMut)]
pub struct AutoShift(pub sim::AutoShift);

#[derive(Component, Deref, DerefMut)]
pub struct Tally(pub sim::Tally);

#[derive(Component, Deref, DerefMut)]
pub struct Garbage(pub sim::Garbage);

/// What this side is asked to do in this tick.
#[derive(Component, Default)]
pub struct Buttons(pub sim::Intent);

#[derive(Component, Default, Deref, DerefMut)]
pub struct Bot(pub sim::bot::Bot);

/// The side that the run is about. It also carries the [`Clock`] and any [`History`].
#[derive(Component)]
pub struct You;

#[derive(Component)]
pub struct Rival {
    pub strength: u8,
}

#[derive(Component, Deref, DerefMut)]
pub struct Clock(pub sim::Clock);

#[derive(Component, Deref, DerefMut)]
pub struct History(pub Box<sim::History>);

/// The components of one side.
pub fn side(player: sim::Player) -> impl Bundle {
    let sim::Player { field, falling, queue, auto_shift, tally, garbage } = player;
    let rest = (AutoShift(auto_shift), Tally(tally), Garbage(garbage));
    (Field(field), Falling(falling), Queue(queue), rest)
}

/// Reads all of one side.
#[derive(QueryData)]
pub struct Side {
    pub field: &'static Field,
    pub falling: &'static Falling,
    pub queue: &'static Queue,
    auto_shift: &'static AutoShift,
    pub tally: &'static Tally,
    pub garbage: &'static Garbage,
}

impl SideItem<'_, '_> {
    pub fn view(&self) -> View<'_> {
        let Self { field, falling, queue, tally, garbage, .. } = self;
        View { board: field.board(), falling, queue, tally, garbage }
    }

    pub fn to_player(&self) -> sim::Player {
        sim::Player {
            field: self.field.0.clone(),
            falling: self.falling.0.clone(),
            queue: self.queue.0.clone(),
            auto_shift: self.auto_shift.0,
            tally: self.tally.0.clone(),
            garbage: self.garbage.0.clone(),
        }
    }
}

pub fn mode_of(run: &Run) -> sim::Mode {
    sim::Mode::named(run.mode).unwrap_or_default()
}

/// Whether the run can end. Practice at the keyboard waits for an undo, so that no work is lost.
pub fn can_end(run: &Run) -> bool {
    mode_of(run) != sim::Mode::Practice || run.immediate
}

/// The run's mode and the tuning, together.
#[derive(SystemParam)]
pub struct Rulebook<'w> {
    run: Res<'w, Run>,
    tuning: Res<'w, Tuned<Blocks>>,
}

impl Rulebook<'_> {
    pub fn rules(&self) -> sim::Rules<'_> {
        sim::Rules { mode: mode_of(&self.run), tuning: &self.tuning }
    }
}
