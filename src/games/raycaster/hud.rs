//! Health, keys and score, the crosshair, the level's title and the prompt at a door.

use super::{
    Frame, Raycaster, RaycasterState,
    level::{Level, Stage},
    player::Player,
};
use crate::{
    shared::{
        prelude::*,
        widgets::{banner, caption, shown_if},
    },
    sim::{
        raycaster::{Cell, Origin},
        ticks,
    },
};

const TITLE_SECONDS: f32 = 2.5;
const BAR_WIDTH: f32 = 72.0;
/// Below this share of full health the bar is red.
const LOW_HEALTH: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(RaycasterState::Exploring), spawn_hud)
        .add_systems(Update, (show_figures, show_title, show_prompt).in_set(Frame::Prepare));
}

#[derive(Component)]
enum Figure {
    Health,
    Keys,
    Score,
}

#[derive(Component)]
struct HealthBar;

#[derive(Component)]
struct Title;

#[derive(Component)]
struct Prompt;

#[derive(Component)]
struct PromptBox;

fn spawn_hud(mut commands: Commands, mut hints: ResMut<Hints>) {
    hints.0 = Raycaster::INFO.hints;
    let row = |node| {
        let padding = UiRect::axes(px(5), px(2));
        panel(Node { align_items: AlignItems::Center, column_gap: px(4), padding, ..node })
    };
    let icon = |name| ImageNode::new(picture(name));
    let digits = |figure| (figure, Counter::DIGITS, label("", TextSize::Small, Ink::Cream));
    let bar = (HealthBar, Node::default(), Fill(Ink::Green, 1.0));
    let prompt = (Prompt, HintLine::label(&[], TextSize::Small));
    let slot = Node { width: px(BAR_WIDTH), height: px(6), ..default() };
    commands.spawn((
        Name::new("HUD"),
        DespawnOnExit(RaycasterState::Exploring),
        Node { width: percent(100), height: percent(100), ..pinned(0.0, 0.0) },
        children![
            (
                row(pinned(6.0, -20.0)),
                children![
                    icon("raycaster/heart.png"),
                    (slot, Fill(Ink::Dusk, 1.0), children![bar]),
                    digits(Figure::Health)
                ],
            ),
            (Figure::Keys, Counter::icons("raycaster/key.png"), pinned(8.0, -42.0)),
            (row(pinned(-6.0, -20.0)), children![icon("shared/star.png"), digits(Figure::Score)]),
            (icon("raycaster/crosshair.png"), pinned(STAGE.x / 2.0 - 6.0, STAGE.y / 2.0 - 6.0)),
            (banner(52.0), children![(Title, label("", TextSize::Large, Ink::Cream))]),
            (PromptBox, banner(204.0), Visibility::Hidden, children![caption(prompt)]),
        ],
    ));
}

fn show_figures(
    player: Single<&Player>,
    figures: Query<(&Figure, &mut Counter)>,
    bar: Single<(&mut Node, &mut Fill), With<HealthBar>>,
    tuning: Res<Tuned<Raycaster>>,
) {
    for (figure, mut counter) in figures {
        let value = match figure {
            Figure::Health => player.health,
            Figure::Keys => player.keys,
            Figure::Score => player.score,
        };
        Counter::set(&mut counter, value);
    }
    let (node, mut fill) = bar.into_inner();
    let share = (player.health as f32 / tuning.player.health as f32).min(1.0);
    node.map_unchanged(|node| &mut node.width).set_if_neq(px((share * BAR_WIDTH).ceil()));
    fill.0 = if share < LOW_HEALTH { Ink::Red } else { Ink::Green };
}

fn show_title(
    stage: Single<&Stage>,
    mut title: Single<&mut Text, With<Title>>,
    setup: Res<Setup<Raycaster>>,
    tuning: Res<Tuned<Raycaster>>,
) {
    let (number, count, name) = (stage.number + 1, setup.length(&tuning), stage.map.name());
    title.set_if_neq(Text(match stage.map.origin {
        _ if stage.ticks > ticks(TITLE_SECONDS) => String::new(),
        _ if setup.maps.is_empty() => format!("Maze {number} of {count}"),
        Origin::Asset(_) => {
            format!("Level {number} of {count}: the {}", name.trim_end_matches(".cub"))
        }
        _ => format!("{name:.30}"),
    }));
}

fn show_prompt(
    player: Single<&Player>,
    level: Single<&Level>,
    mut line: Single<&mut HintLine, With<Prompt>>,
    mut visibility: Single<&mut Visibility, With<PromptBox>>,
    tuning: Res<Tuned<Raycaster>>,
) {
    let door = player.door_in_reach(&level, &tuning).filter(|it| level.doors.openness(it.0) == 0.0);
    let hint = door.map(|(_, door)| -> Hint {
        match door {
            Cell::Door => (&["use"], "open"),
            _ if player.keys > 0 => (&["use"], "unlock"),
            _ => (&[], "Locked: find a key"),
        }
    });
    line.set_if_neq(HintLine(Vec::from_iter(hint)));
    visibility.set_if_neq(shown_if(hint.is_some()));
}
