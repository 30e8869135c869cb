//! Three, two, one, over the field, with the mode's goal.

use super::{
    Blocks, BlocksState, Show,
    layout::{FIELD, pinned_to},
    player::{Clock, You},
};
use crate::{
    shared::{
        prelude::*,
        widgets::{column, goal},
    },
    sim::ticks,
};

const BEATS: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let go = OnTransition { exited: BlocksState::Countdown, entered: BlocksState::Stacking };
    app.add_systems(OnEnter(BlocksState::Countdown), spawn_countdown)
        .add_systems(go, sound_the_start)
        .add_systems(Update, count_down.in_set(Show::Draw));
}

#[derive(Component)]
struct Beat;

fn spawn_countdown(mut commands: Commands, side: Single<&Transform, With<You>>, run: Res<Run>) {
    let node = Node {
        width: px(FIELD.x),
        padding: px(14).horizontal(),
        row_gap: px(4),
        align_items: AlignItems::Center,
        ..pinned_to(&side, Vec2::Y * 0.87 * FIELD.y)
    };
    let goal = label(goal::<Blocks>(&run), TextSize::Small, Ink::Mist);
    commands.spawn((
        Name::new("Countdown"),
        InRun,
        DespawnOnExit(BlocksState::Countdown),
        column(node),
        children![
            label(run.mode.to_uppercase(), TextSize::Large, Ink::Violet),
            (goal, TextLayout::justify(Justify::Center)),
            (Beat, label("", TextSize::Huge, Ink::Cream)),
        ],
    ));
}

fn count_down(
    mut commands: Commands,
    mut beat: Single<&mut Text, With<Beat>>,
    clock: Single<&Clock>,
    tuning: Res<Tuned<Blocks>>,
) {
    let left = (clock.countdown * BEATS).div_ceil(ticks(tuning.countdown).max(1));
    if beat.set_if_neq(Text(left.clamp(1, BEATS).to_string())) {
        commands.trigger(Sound::new("blocks/count.wav"));
    }
}

fn sound_the_start(mut commands: Commands) {
    commands.trigger(Sound::new("blocks/count.wav").with_pitch(2.0));
}
