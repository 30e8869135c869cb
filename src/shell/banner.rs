//! Lines across the top: a bad file until it is mended, and notices for a few seconds.

use bevy::prelude::*;

use super::Layer;
use crate::shared::{prelude::*, widgets::column};

const NOTICE_SECONDS: f32 = 5.0;
/// Of each kind. More would hide the game.
const MOST_LINES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_banner).add_systems(Update, update_banner);
}

/// The lines on screen, each with its ground.
#[derive(Component, Default)]
struct Banner(Vec<(String, Ink)>);

fn spawn_banner(mut commands: Commands) {
    let node = column(Node { width: percent(100), ..pinned(0.0, 0.0) });
    commands.spawn((Name::new("Banner"), Banner::default(), node, Layer::Banner.z()));
}

fn update_banner(
    mut commands: Commands,
    banner: Single<(Entity, &mut Banner)>,
    files: Res<Files>,
    time: Res<Time<Real>>,
    mut arrivals: MessageReader<Notice>,
    mut notices: Local<Vec<(String, f32)>>,
) {
    let now = time.elapsed_secs();
    for Notice(text) in arrivals.read() {
        notices.retain(|(shown, _)| shown != text);
        notices.push((text.clone(), now + NOTICE_SECONDS));
    }
    notices.retain(|&(_, until)| now < until);

    let problems = files.problems().take(MOST_LINES).map(|fault| (fault.to_string(), Ink::Red));
    let newest = notices.iter().rev().take(MOST_LINES).map(|(text, _)| (text.clone(), Ink::Blue));
    let lines: Vec<_> = problems.chain(newest).collect();
    let (entity, mut banner) = banner.into_inner();
    if banner.0 == lines {
        return;
    }
    commands.entity(entity).despawn_children();
    for (text, ink) in &lines {
        let line = Node { padding: UiRect::axes(px(6), px(2)), border: px(4).left(), ..default() };
        let wrapping = TextLayout { linebreak: LineBreak::WordOrCharacter, ..default() };
        let text = (
            label(text, TextSize::Small, Ink::Cream),
            wrapping,
            Node { width: percent(100), ..default() },
        );
        let ground = Fill(if *ink == Ink::Red { Ink::Plum } else { Ink::Deep }, 0.95);
        commands.spawn((line, ground, Edge(*ink), ChildOf(entity), children![text]));
    }
    banner.0 = lines;
}
