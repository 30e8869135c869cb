//! The hint in practice: where the bot would put the piece, and the keys that get it there.

use super::{
    Show,
    layout::{Layer, centre_of},
    player::{History, Rulebook, Side},
    practice::Tool,
    tiles::{Face, Tile, tile},
};
use crate::{
    shared::{prelude::*, widgets::shown_if},
    sim::blocks::{
        self as sim,
        bot::Advice,
        movegen::{Key, Placement},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wanted>().add_systems(Update, dress_hint.in_set(Show::Dress)).add_systems(
        Update,
        (toggle_hint.run_if(has_attention), think, draw_hint, list_keys).chain().in_set(Show::Draw),
    );
}

/// Whether hints are on. It outlasts a retry.
#[derive(Resource, Default)]
struct Wanted(bool);

#[derive(Component, Default)]
struct Adviser {
    /// What the advice is about. It is thought out afresh when any of this changes.
    about: Option<(sim::Board, sim::Queue, sim::Kind)>,
    advice: Option<Advice>,
    /// The advised placement, and the keys from where the piece is now.
    answer: Option<(Placement, Vec<Key>)>,
}

#[derive(Component)]
struct HintTile(usize);

#[derive(Component)]
struct KeyList;

fn dress_hint(mut commands: Commands, side: Single<Entity, Added<History>>) {
    commands.entity(*side).insert(Adviser::default());
    for index in 0..4 {
        commands.spawn((HintTile(index), tile(Layer::Marks), ChildOf(*side)));
    }
    let node = Node { width: px(136), padding: px(6).all(), ..pinned(12.0, 21.0) };
    commands.spawn((
        Name::new("Hint"),
        InRun,
        panel(node),
        Visibility::Hidden,
        children![(KeyList, label("", TextSize::Small, Ink::Cream))],
    ));
}

fn toggle_hint(_: Single<&Adviser>, controls: Res<Controls>, mut wanted: ResMut<Wanted>) {
    wanted.0 ^= controls.pressed(Tool::Hint);
}

fn think(you: Single<(Side, &mut Adviser)>, wanted: Res<Wanted>, book: Rulebook) {
    let (side, mut adviser) = you.into_inner();
    let piece = side.falling.piece().filter(|_| wanted.0);
    let about = piece.map(|piece| (*side.field.board(), side.queue.0.clone(), piece.kind));
    if about != adviser.about {
        let advice = about.as_ref().and_then(|_| Advice::new(side.view(), book.rules()));
        *adviser = Adviser { about, advice, answer: None };
    } else if let Some(advice) = &mut adviser.advice {
        adviser.answer = advice.think(side.view(), book.rules());
    }
}

fn draw_hint(tiles: Query<(&HintTile, Tile)>, adviser: Single<&Adviser>, theme: Res<Theme>) {
    for (&HintTile(index), mut tile) in tiles {
        let cell = adviser.answer.as_ref().map(|(placement, _)| placement.piece.cells()[index]);
        tile.show(
            cell.map(|cell| (Face::Flash, centre_of(cell), theme[Ink::Cream].with_alpha(0.2))),
        );
    }
}

fn list_keys(
    list: Single<(&mut Text, &ChildOf), With<KeyList>>,
    mut panels: Query<&mut Visibility>,
    adviser: Single<&Adviser>,
    wanted: Res<Wanted>,
) {
    let (mut text, panel) = list.into_inner();
    if let Ok(mut visibility) = panels.get_mut(panel.parent()) {
        visibility.set_if_neq(shown_if(wanted.0));
    }
    let keys = adviser.answer.iter().flat_map(|(_, keys)| keys.chunk_by(PartialEq::eq));
    let lines = keys.map(|run| match run.len() {
        1 => format!("\n{}", words_for(run[0])),
        times => format!("\n{} ×{times}", words_for(run[0])),
    });
    text.set_if_neq(Text(format!("The bot would:{}", String::from_iter(lines))));
}

fn words_for(key: Key) -> &'static str {
    match key {
        Key::Left => "move left",
        Key::Right => "move right",
        Key::LeftWall => "slide left",
        Key::RightWall => "slide right",
        Key::Clockwise => "turn right",
        Key::Anticlockwise => "turn left",
        Key::HalfTurn => "flip",
        Key::SoftDrop => "lower",
        Key::SonicDrop => "lower to the stack",
        Key::HardDrop => "drop",
        Key::Hold => "hold",
    }
}
