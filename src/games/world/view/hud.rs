//! Stars, coins, points, the clock of a rush, the district's name and the first prompt.

use super::{ViewSystems, items::COIN_FRAME, skyline::Whereabouts};
use crate::{
    games::world::{
        PLAYING, Runner, WorldGame, WorldState,
        chunks::Town,
        game::{PIXELS_A_METRE, RUSH},
        player::{Tally, Vitals},
    },
    shared::prelude::*,
    sim::TICKS_PER_SECOND,
};

/// The end of a rush is counted down aloud from here.
const LAST_SECONDS: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), spawn_hud)
        .add_systems(OnEnter(WorldState::Ready), spawn_prompt)
        .add_systems(Update, (show_counts, show_captions, show_clock).in_set(ViewSystems::Animate));
}

#[derive(Component)]
enum Count {
    Lives,
    Coins,
    Points,
}

#[derive(Component)]
enum Caption {
    Best,
    Place,
}

#[derive(Component)]
struct Clock;

fn column(node: Node, align_items: AlignItems) -> impl Bundle {
    let node = Node { flex_direction: FlexDirection::Column, align_items, ..node };
    (DespawnOnExit(PLAYING), node)
}

fn spawn_hud(mut commands: Commands) {
    let coin =
        ImageNode { rect: frame(COIN_FRAME, 0), ..ImageNode::new(picture("world/coin.png")) };
    commands.spawn((
        Name::new("Stars and coins"),
        column(pinned(8.0, 8.0), AlignItems::Start),
        children![
            (Count::Lives, Counter::icons("shared/star.png"), Node { height: px(15), ..default() }),
            (
                Node { align_items: AlignItems::Center, column_gap: px(3), ..default() },
                children![
                    coin,
                    (Count::Coins, Counter::DIGITS, label("", TextSize::Large, Ink::Gold))
                ],
            ),
        ],
    ));
    commands.spawn((
        Name::new("Points"),
        column(pinned(-8.0, 4.0), AlignItems::End),
        children![
            (Count::Points, Counter::DIGITS, label("", TextSize::Large, Ink::Cream)),
            (Caption::Best, label("", TextSize::Small, Ink::Mist)),
        ],
    ));
    commands.spawn((
        Name::new("Place and clock"),
        column(Node { width: percent(100), ..pinned(0.0, 8.0) }, AlignItems::Center),
        children![
            (Caption::Place, label("", TextSize::Small, Ink::Mist)),
            (Clock, label("", TextSize::Large, Ink::Cream)),
        ],
    ));
}

fn spawn_prompt(mut commands: Commands) {
    let hints: &[Hint] = &[(&["left", "right"], "run"), (&["jump"], "jump")];
    let advice = "Hold jump to go higher. Land on enemies, but not on spikes.";
    let lines = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::axes(px(10), px(5)),
        ..default()
    };
    commands.spawn((
        Name::new("Prompt"),
        DespawnOnExit(WorldState::Ready),
        column(Node { width: percent(100), ..pinned(0.0, -44.0) }, AlignItems::Center),
        children![(
            panel(lines),
            children![
                HintLine::label(hints, TextSize::Large),
                label(advice, TextSize::Small, Ink::Green)
            ],
        )],
    ));
}

fn show_counts(counters: Query<(&Count, &mut Counter)>, player: Single<(&Vitals, &Tally)>) {
    let (vitals, tally) = *player;
    for (count, mut counter) in counters {
        let value = match count {
            Count::Lives => vitals.lives,
            Count::Coins => tally.coins,
            Count::Points => tally.points,
        };
        Counter::set(&mut counter, value);
    }
}

fn show_captions(
    captions: Query<(&Caption, &mut Text)>,
    town: Single<(&Town, &Whereabouts)>,
    runner: Single<&Runner>,
    rivals: Res<Rivals<WorldGame>>,
    scores: Res<Scores>,
) {
    let (town, district) = *town;
    let metres = town.absolute(runner.feet).x as i64 / i64::from(PIXELS_A_METRE);
    for (caption, mut text) in captions {
        text.set_if_neq(Text(match caption {
            Caption::Best => {
                rivals.record(&scores).map(|it| format!("best {}", it.text)).unwrap_or_default()
            }
            Caption::Place => format!("{} · {metres} m", district.title()),
        }));
    }
}

fn show_clock(
    mut commands: Commands,
    clock: Single<(&mut Text, &mut Tint), With<Clock>>,
    tally: Single<&Tally>,
    tuning: Res<Tuned<WorldGame>>,
    run: Res<Run>,
) {
    let (mut text, mut tint) = clock.into_inner();
    let left = (run.mode == RUSH).then(|| tally.rush_left(&tuning).div_ceil(TICKS_PER_SECOND));
    let is_ending = left.is_some_and(|left| left <= LAST_SECONDS);
    tint.set_if_neq(Tint(if is_ending { Ink::Red } else { Ink::Cream }));
    let shown = left.map(|left| format!("{}:{:02}", left / 60, left % 60));
    if text.set_if_neq(Text(shown.unwrap_or_default())) && is_ending && run.is_live() {
        commands.trigger(Sound::new("world/tick.wav"));
    }
}
