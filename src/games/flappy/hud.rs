//! The score, the best, the medal won so far, and the prompt before the first flap.

use super::{Flappy, FlappyState, PLAYING, course::Course};
use crate::{
    shared::{
        prelude::*,
        widgets::{banner, start_prompt},
    },
    sim::flappy as sim,
};

const MEDAL_FRAME: Vec2 = Vec2::new(24.0, 32.0);
const MEDALS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), spawn_hud)
        .add_systems(OnEnter(FlappyState::Hovering), spawn_prompt)
        .add_systems(Update, (show_score, show_best).run_if(in_state(PLAYING)));
}

#[derive(Component)]
struct Score;

#[derive(Component)]
struct Best;

#[derive(Component)]
struct Medal;

pub fn score_text(course: &sim::Course) -> String {
    match (course.mode(), course.score()) {
        (sim::Mode::Line, metres) => format!("{metres} m"),
        (sim::Mode::Pipes, 1) => "1 pipe".into(),
        (sim::Mode::Pipes, pipes) => format!("{pipes} pipes"),
    }
}

pub fn medals_won(course: &sim::Course, tuning: &sim::Tuning) -> usize {
    let thresholds = tuning.medals(course.mode()).iter().take(MEDALS);
    thresholds.filter(|&&score| course.score() as f32 >= score).count()
}

/// The best medal won, if any.
pub fn medal(course: &sim::Course, tuning: &sim::Tuning) -> Option<ImageNode> {
    let rect = frame(MEDAL_FRAME, medals_won(course, tuning).checked_sub(1)?);
    Some(ImageNode { rect, ..ImageNode::new(picture("flappy/medals.png")) })
}

fn spawn_hud(mut commands: Commands) {
    commands.spawn((
        Name::new("Score"),
        DespawnOnExit(PLAYING),
        banner(6.0),
        children![
            (Score, Counter::DIGITS, label("", TextSize::Huge, Ink::Cream)),
            (Best, label("", TextSize::Small, Ink::Mist)),
        ],
    ));
    commands.spawn((Medal, DespawnOnExit(PLAYING), pinned(-10.0, 8.0), ImageNode::default()));
}

fn spawn_prompt(mut commands: Commands, run: Res<Run>, setup: Res<Setup<Flappy>>) {
    let hints: &[Hint] = match setup.two_players {
        true => &[(&["flap"], "gold"), (&["flap2"], "pink")],
        false => &[(&["flap"], "to flap")],
    };
    commands
        .spawn((DespawnOnExit(FlappyState::Hovering), start_prompt::<Flappy>(&run, 84.0, hints)));
}

fn show_score(
    course: Single<&Course>,
    tuning: Res<Tuned<Flappy>>,
    score: Single<&mut Counter, With<Score>>,
    mut badge: Single<&mut ImageNode, With<Medal>>,
) {
    Counter::set(&mut score.into_inner(), course.score());
    let won = medal(&course, &tuning).unwrap_or_default();
    if won.rect != badge.rect {
        **badge = won;
    }
}

fn show_best(
    rivals: Res<Rivals<Flappy>>,
    scores: Res<Scores>,
    mut best: Single<&mut Text, With<Best>>,
) {
    let text = rivals.record(&scores).map(|record| format!("best {}", record.text));
    best.set_if_neq(Text(text.unwrap_or_default()));
}
