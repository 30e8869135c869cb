//! A sound for each thing that happens on the player's side.

use super::{
    BlocksState, Show,
    phases::Moment,
    player::{Falling, You},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Event, Lock, Spin, Stage},
};

/// The pitches of the pentatonic scale, which a combo climbs.
const SCALE: [f32; 11] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0, 2.245, 2.52, 2.997, 3.364, 4.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sound_moments.in_set(Show::Draw))
        .add_systems(OnEnter(BlocksState::Ended), sound_the_end);
}

fn sound_moments(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    you: Single<Entity, With<You>>,
) {
    for moment in moments.read().filter(|moment| moment.side == *you) {
        let name = match moment.event {
            Event::Shifted => "blocks/shift.wav",
            Event::Turned { into_spin: false } => "blocks/turn.wav",
            Event::Turned { into_spin: true } => "blocks/twist.wav",
            Event::Held => "blocks/hold.wav",
            Event::Landed => "blocks/land.wav",
            Event::Dropped { rows: 1.., .. } => "blocks/drop.wav",
            Event::Threatened(_) => "blocks/threat.wav",
            Event::Rose(_) => "blocks/rise.wav",
            Event::Locked(lock) => {
                fanfare(lock).for_each(|sound| commands.trigger(sound));
                "blocks/lock.wav"
            }
            Event::Dropped { .. } | Event::ToppedOut => continue,
        };
        commands.trigger(Sound::varied(name));
    }
}

fn fanfare(Lock { clear, new_level, .. }: Lock) -> impl Iterator<Item = Sound> {
    let step = |step: u32| SCALE[(step as usize).min(SCALE.len() - 1)];
    let pitch = step(if clear.back_to_back { 3 } else { 0 });
    let main = match (clear.lines, clear.spin) {
        _ if clear.perfect => Some(Sound::new("blocks/perfect.wav")),
        (0, Spin::None) => None,
        (0, _) => Some(Sound::new("blocks/spin.wav").with_volume(0.5)),
        (_, Spin::Mini | Spin::Full) => Some(Sound::new("blocks/spin.wav").with_pitch(pitch)),
        (4.., _) => Some(Sound::new("blocks/quad.wav").with_pitch(pitch)),
        (lines, _) => {
            Some(Sound::new("blocks/clear.wav").with_pitch(step([0, 1, 3][lines as usize - 1])))
        }
    };
    let combo =
        (clear.combo > 0).then(|| Sound::new("blocks/combo.wav").with_pitch(step(clear.combo)));
    [main, combo, new_level.map(|_| Sound::new("blocks/level.wav"))].into_iter().flatten()
}

fn sound_the_end(mut commands: Commands, falling: Single<&Falling, With<You>>) {
    let lost = falling.stage() == Stage::ToppedOut;
    commands.trigger(Sound::new(if lost { "blocks/top_out.wav" } else { "blocks/finish.wav" }));
}
