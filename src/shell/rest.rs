//! The window draws only as often as what is on it needs.

use std::time::Duration;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    prelude::*,
    time::{TimeReceiver, TimeSystems},
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::{home::CARD_FRAMES_PER_SECOND, playback::Playback};
use crate::shared::prelude::*;

/// After any stir, so that layout, held keys and files that are half saved can run their course.
const ALERT_FRAMES: u32 = 6;
/// A pad cannot wake the window, so this is also the pace while one is connected.
const ALERT_FRAME: Duration = Duration::from_millis(30);
/// Only to find a pad that has been plugged in, and to take down an old notice.
const SLEEPING_FRAME: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<WinitSettings>() {
        wake_on_ctrl_c(app);
        app.init_resource::<QuietFrames>()
            .add_systems(First, read_the_true_time.before(TimeSystems).run_if(is_resting))
            .add_systems(Last, (notice_stirs, pace_frames).chain());
    }
}

/// Otherwise a second Ctrl-C could come first, and end the process before the run is filed.
fn wake_on_ctrl_c(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let handler = move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    };
    ctrlc::try_set_handler(handler).ok();
    app.add_plugins(TerminalCtrlCHandlerPlugin);
}

/// Since anything moved, was pressed or was saved.
#[derive(Resource, Default)]
struct QuietFrames(u32);

fn is_resting(winit: Res<WinitSettings>) -> bool {
    winit.focused_mode != UpdateMode::Continuous
}

/// Bevy's clock goes by the end of the last frame, so a sleep would count as time after waking.
fn read_the_true_time(frame_ends: Res<TimeReceiver>) {
    frame_ends.0.try_iter().for_each(drop);
}

fn notice_stirs(
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<(), With<Gamepad>>,
    winit: Res<WinitSettings>,
    files: Res<Files>,
    mut quiet: ResMut<QuietFrames>,
) {
    // The mouse's own motion is reported even while it is over another window.
    let is_ours = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_));
    let is_stirred = events.read().filter(is_ours).count() > 0
        || keys.get_pressed().next().is_some()
        || !pads.is_empty()
        || !is_resting(winit)
        || !files.are_at_rest();
    quiet.0 = if is_stirred { 0 } else { quiet.0.saturating_add(1) };
}

fn pace_frames(
    screen: Res<State<Screen>>,
    time: Res<Time<Virtual>>,
    playback: Res<Playback>,
    attention: Res<Attention>,
    quiet: Res<QuietFrames>,
    mut winit: ResMut<WinitSettings>,
) {
    let is_playing = **screen != Screen::Menu && !time.is_paused();
    let is_seeking = playback.goal.is_some() && *attention == Attention::Game;
    let mode = if is_playing || is_seeking {
        UpdateMode::Continuous
    } else if quiet.0 < ALERT_FRAMES {
        UpdateMode::reactive_low_power(ALERT_FRAME)
    } else if time.is_paused() {
        UpdateMode::reactive_low_power(SLEEPING_FRAME)
    } else {
        UpdateMode::reactive_low_power(Duration::from_secs_f32(CARD_FRAMES_PER_SECOND.recip()))
    };
    // Without the focus too: that is when a file is being edited beside the game.
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
