//! Car: drive any track that can be drawn, or watch a swarm learn to.

mod circuit;
mod drivers;
mod flags;
mod game;
mod garage;
mod ghost;
mod hud;
mod placing;
mod racer;
mod reload;
mod swarm;
mod timing;
mod trainer;
mod view;

pub use game::Car;

use crate::{actions, shared::prelude::*};

#[derive(Default)]
pub struct CarPlugin;

impl Plugin for CarPlugin {
    fn build(&self, app: &mut App) {
        app.add_sub_state::<CarState>().add_plugins((
            flags::plugin,
            garage::plugin,
            reload::plugin,
            circuit::plugin,
            drivers::plugin,
            racer::plugin,
            timing::plugin,
            swarm::plugin,
            trainer::plugin,
            placing::plugin,
            ghost::plugin,
            view::plugin,
            hud::plugin,
        ));
    }
}

const PLAYING: Screen = Screen::Playing(Car::INFO.name);

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[source(Screen = PLAYING)]
enum CarState {
    /// The player is choosing a start.
    Placing,
    /// The clock waits for the first press.
    #[default]
    Ready,
    Driving,
    Training,
}

actions! {
    pub enum Command {
        buttons {
            Train = "train",
            Slower = "slower",
            Faster = "faster",
            SaveDriver = "save_driver",
            View = "view",
            MoveStart = "move_start",
            Point = "point",
            Place = "place",
        }
    }
}

/// Holds in a frame in which the player gives the command.
fn commanded(command: Command) -> impl Fn(Res<Controls>, Res<Attention>, Res<Run>) -> bool {
    move |controls, attention, run| {
        let is_in_charge = run.pilot != Pilot::Replay || command == Command::View;
        run.game == Car::INFO.name
            && *attention == Attention::Game
            && is_in_charge
            && controls.pressed(command)
    }
}
