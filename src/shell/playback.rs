//! Watching a replay: pause, step, speed and seek.

use std::time::{Duration, Instant};

use bevy::{prelude::*, ui::RelativeCursorPosition, window::WindowResized};

use super::{
    Layer, MenuKey, ShellSystems,
    menu::{Repeater, dialog_is_open},
    status,
};
use crate::{
    shared::{cartridge::current_game, prelude::*, run::Started, stage::CoversGame},
    sim::TICKS_PER_SECOND,
};

const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;
const SEEK_TIME_A_FRAME: Duration = Duration::from_millis(25);

pub const HINTS: &[Hint] = &[
    (&["menu_confirm"], "play or pause"),
    (&["menu_left", "menu_right"], "seek or step"),
    (&["menu_up", "menu_down"], "speed"),
];

pub(super) fn plugin(app: &mut App) {
    // Seeking drops all messages, and these two have yet to be read.
    let has_news = on_message::<WindowResized>.or_eager(on_message::<AppExit>);
    let may_seek = is_watching.and_then(not(dialog_is_open)).and_then(not(has_news));
    app.init_resource::<Playback>()
        .add_observer(|_: On<Started>, mut playback: ResMut<Playback>| *playback = default())
        .add_systems(Startup, spawn_bar)
        .add_systems(
            PreUpdate,
            (follow_controls, follow_mouse)
                .in_set(ShellSystems::Shortcuts)
                .run_if(is_watching.and_then(not(dialog_is_open))),
        )
        .add_systems(PreUpdate, seek.in_set(ShellSystems::Settle).run_if(may_seek))
        .add_systems(Update, (is_watching.pipe(show_bar), update_bar.run_if(is_watching)));
}

#[derive(Resource, Default)]
pub struct Playback {
    pub is_paused: bool,
    /// The speed, as a power of two.
    doublings: i32,
    /// The tick that is being sought.
    pub goal: Option<u32>,
}

impl Playback {
    pub fn speed(&self) -> f32 {
        ops::exp2(self.doublings as f32)
    }
}

#[derive(Component)]
struct Bar;

#[derive(Component)]
struct Progress;

#[derive(Component)]
struct Readout;

fn is_watching(screen: Res<State<Screen>>, run: Res<Run>) -> bool {
    **screen != Screen::Menu && run.pilot == Pilot::Replay
}

/// A thin line on top of the status strip, with its figures in the strip, so that it hides no play.
fn spawn_bar(mut commands: Commands) {
    let bar = Node { width: percent(100), height: px(4), ..pinned(0.0, -status::HEIGHT) };
    let readout =
        (Readout, label("", TextSize::Small, Ink::Cream), TextLayout::no_wrap(), pinned(-6.0, 5.0));
    commands.spawn((
        Bar,
        bar,
        CoversGame,
        Fill(Ink::Slate, 1.0),
        Layer::Playback.z(),
        children![(Progress, Fill(Ink::Cream, 1.0)), readout],
    ));
}

fn show_bar(In(is_watching): In<bool>, bar: Single<&mut Node, With<Bar>>) {
    let display = if is_watching { Display::Flex } else { Display::None };
    bar.into_inner().map_unchanged(|bar| &mut bar.display).set_if_neq(display);
}

fn update_bar(
    run: Res<Run>,
    playback: Res<Playback>,
    mut progress: Single<(&mut Node, &mut Fill), With<Progress>>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let length = run.tick_limit.unwrap_or_default();
    progress.0.width = percent(100.0 * run.tick as f32 / length.max(1) as f32);
    progress.1.0 = if run.diverged_at.is_some() { Ink::Red } else { Ink::Cream };
    let tick = if playback.is_paused { format!("tick {}  ", run.tick) } else { String::new() };
    let pace = format!("{tick}×{}", playback.speed());
    let warning =
        run.diverged_at.map(|tick| format!("  diverged by tick {tick}")).unwrap_or_default();
    readout.set_if_neq(Text(format!("{} / {}  {pace}{warning}", clock(run.tick), clock(length))));
}

fn follow_controls(mut repeater: Repeater<MenuKey>, mut playback: ResMut<Playback>, run: Res<Run>) {
    for action in repeater.presses(MenuKey::DIRECTIONS) {
        let tick = playback.goal.unwrap_or(run.tick);
        let stride = if playback.is_paused { 1 } else { SEEK_TICKS };
        match action {
            MenuKey::Confirm => playback.is_paused ^= true,
            MenuKey::Up => playback.doublings = (playback.doublings + 1).min(4),
            MenuKey::Down => playback.doublings = (playback.doublings - 1).max(-3),
            MenuKey::Left => playback.goal = Some(tick.saturating_sub(stride)),
            MenuKey::Right => playback.goal = Some(tick + stride),
            MenuKey::Back => {}
        }
    }
}

fn follow_mouse(
    mut playback: ResMut<Playback>,
    buttons: Res<ButtonInput<MouseButton>>,
    cursor: Single<&RelativeCursorPosition, With<Bar>>,
    run: Res<Run>,
) {
    let is_down = buttons.pressed(MouseButton::Left) || buttons.just_pressed(MouseButton::Left);
    if let Some(at) = cursor.normalized.filter(|_| cursor.cursor_over && is_down) {
        playback.goal = Some(((at.x + 0.5) * run.tick_limit.unwrap_or_default() as f32) as u32);
    }
}

/// A long way is gone a part in each frame, so that the window lives and the bar shows it.
fn seek(world: &mut World) {
    let goal = world.resource::<Playback>().goal;
    let Some((game, goal)) = current_game(world).zip(goal) else { return };
    let started = Instant::now();
    while !game.seek(world, goal) {
        if started.elapsed() > SEEK_TIME_A_FRAME {
            return;
        }
    }
    world.resource_mut::<Playback>().goal = None;
}
