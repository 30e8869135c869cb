//! The strip along the bottom: the controls, the seed, and who is playing.

use bevy::prelude::*;

use super::{Layer, Menus, Place, playback};
use crate::shared::{cartridge::Catalog, prelude::*};

pub const HEIGHT: f32 = 14.0;

const LOOP_HINTS: &[Hint] =
    &[(&["tuning_panel"], "tune"), (&["tweak_loop"], "stop"), (&[], "Play to take over")];
const ALWAYS: &[Hint] = &[(&["pause"], "menu")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_strip).add_systems(Update, (show_hints, show_run));
}

#[derive(Component)]
struct StripHints;

#[derive(Component)]
struct RunTag;

fn spawn_strip(mut commands: Commands) {
    let strip = Node {
        width: percent(100),
        height: px(HEIGHT),
        padding: px(6).horizontal(),
        column_gap: px(8),
        align_items: AlignItems::Center,
        position_type: PositionType::Absolute,
        bottom: px(0),
        ..default()
    };
    let room = Node { flex_grow: 1.0, min_width: px(0), overflow: Overflow::clip_x(), ..default() };
    let hints = (StripHints, HintLine::label(&[], TextSize::Small), TextLayout::no_wrap());
    let tag = (RunTag, label("", TextSize::Small, Ink::Steel), TextLayout::no_wrap());
    commands.spawn((
        Name::new("Status"),
        strip,
        Fill(Ink::Night, 0.94),
        Layer::Status.z(),
        children![(room, children![hints]), (tag, Node { flex_shrink: 0.0, ..default() })],
    ));
}

fn show_hints(
    mut line: Single<&mut HintLine, With<StripHints>>,
    hints: Res<Hints>,
    screen: Res<State<Screen>>,
    menus: Res<Menus>,
    run: Res<Run>,
    catalog: Res<Catalog>,
) {
    // A game that has put up hints of its own has keys to offer even while a bot plays.
    let are_usual = catalog.find(run.game).is_some_and(|game| game.info().hints == hints.0);
    line.set_if_neq(HintLine(match run.pilot {
        _ if menus[Place::Dialog].is_open() && !run.over => Vec::new(),
        _ if **screen == Screen::Menu => hints.0.to_vec(),
        Pilot::Replay => [playback::HINTS, ALWAYS].concat(),
        Pilot::Loop => LOOP_HINTS.to_vec(),
        _ if run.over => vec![(&["retry"], "retry")],
        Pilot::Bot if are_usual => [&[(&["retry"][..], "retry")], ALWAYS].concat(),
        Pilot::Player | Pilot::Bot | Pilot::Script => [hints.0, ALWAYS].concat(),
    }));
}

fn show_run(mut tag: Single<&mut Text, With<RunTag>>, screen: Res<State<Screen>>, run: Res<Run>) {
    let who = match run.pilot {
        Pilot::Player if run.counts => "",
        Pilot::Replay => "",
        Pilot::Player => "unranked · ",
        Pilot::Bot => "bot · ",
        Pilot::Script => "script · ",
        Pilot::Loop => "loop · ",
    };
    tag.set_if_neq(Text(match **screen {
        Screen::Menu => concat!("v", env!("CARGO_PKG_VERSION")).into(),
        // The replay's own figures stand there.
        Screen::Playing(_) if run.pilot == Pilot::Replay => String::new(),
        Screen::Playing(_) => format!("{who}seed {}", run.seed),
    }));
}
