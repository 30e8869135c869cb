//! What every game stands on. It names no game.

pub mod assets;
pub mod camera;
pub mod cartridge;
pub mod despawn;
pub mod effects;
pub mod game;
pub mod hud;
pub mod input;
pub mod pixels;
pub mod pose;
pub mod run;
pub mod saves;
pub mod stage;
pub mod tick;
pub mod tools;
pub mod tuning;
pub mod widgets;

use bevy::prelude::*;

/// All that a game's files need.
pub mod prelude {
    pub use bevy::prelude::*;

    pub use super::{
        assets::{Edge, Files, Fill, Ink, Sound, SoundLoop, Theme, Tint, frame, picture},
        camera::{CameraFollow, CameraTarget, FollowMode, Shake},
        despawn::{Lifetime, StayNear, SweptList},
        effects::{Burst, DecorRng, Drift, Flipbook, Popup, Squash, parallax},
        game::{Choice, Game, Info, Mode, Record, Report},
        hud::{Counter, DebugView, Notice, TextSize, clock, debug_view, label, panel, pinned},
        input::{Attention, Controls, Hint, HintLine, Hints, has_attention},
        pose::{Blend, Origin, Pose, Rebase},
        run::{Edits, Flags, InRun, Input, Pilot, Retry, Run, Screen, Setup, Unsaved, bot_plays},
        saves::{Rivals, Scores, Settings},
        stage::{Depth, Pointer, STAGE, StageCamera, StagePixels},
        tick::{Tick, TickSystems},
        tuning::Tuned,
    };
    pub use crate::{data::Fault, sim::TICK_SECONDS};
}

/// Add this before any game. [`app`](crate::app) does.
pub struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            tick::plugin,
            run::plugin,
            saves::plugin,
            assets::plugin,
            input::plugin,
            tuning::plugin,
            despawn::plugin,
            pose::plugin,
            stage::plugin,
            camera::plugin,
            effects::plugin,
            hud::plugin,
        ));
    }
}
