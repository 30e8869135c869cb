//! Warnings: the meter of waiting garbage, and the glow, marks and heartbeat of a high stack.

use bevy::sprite::Anchor;

use super::{
    BlocksState, Show,
    layout::{CELL, FIELD, Layer, centre_of},
    player::{Field, Garbage, Rulebook, Side, SideItem, You},
    tiles::{Face, Tile, tile},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Piece, SHOWN_HEIGHT},
};

/// In rows, with waiting garbage counted in.
const DANGER_HEIGHT: usize = 16;
const HEARTBEAT_SECONDS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress_warnings.in_set(Show::Dress)).add_systems(
        Update,
        (
            fill_meters,
            pulse_glows,
            mark_entries,
            beat_heart.run_if(in_state(BlocksState::Stacking)),
        )
            .in_set(Show::Draw),
    );
}

/// One row of the meter.
#[derive(Component)]
struct Notch(u32);

#[derive(Component)]
struct Glow;

/// Marks one of the cells that the next piece needs.
#[derive(Component)]
struct EntryMark(usize);

fn is_in_danger(side: &SideItem) -> bool {
    side.field.board().height() + side.garbage.incoming() as usize >= DANGER_HEIGHT
}

fn dress_warnings(mut commands: Commands, sides: Query<Entity, Added<Field>>) {
    for side in sides {
        let mut side = commands.entity(side);
        for row in 0..SHOWN_HEIGHT as u32 {
            let custom_size = Some(Vec2::new(5.0, CELL - 1.0));
            let sprite = Sprite { custom_size, ..Sprite::from_image(picture("blocks/meter.png")) };
            let place = Layer::Frame.at(Vec2::new(-10.0, row as f32 * CELL));
            side.with_child((Notch(row), sprite, Anchor::BOTTOM_LEFT, place));
        }
        let glow = Sprite { flip_y: true, color: Color::NONE, ..picture("blocks/glow.png").into() };
        let place = Layer::Glow.at(Vec2::Y * FIELD.y);
        side.with_child((Glow, glow, Tint(Ink::Red), Anchor::TOP_LEFT, place));
        for index in 0..4 {
            side.with_child((EntryMark(index), tile(Layer::Ghost)));
        }
    }
}

/// Gold while the rows still wait, and red once they can rise.
fn fill_meters(
    notches: Query<(&Notch, &ChildOf, &mut Sprite)>,
    sides: Query<&Garbage>,
    theme: Res<Theme>,
) {
    for (&Notch(row), side, sprite) in notches {
        let Ok(garbage) = sides.get(side.parent()) else { continue };
        let colour = match row {
            _ if row < garbage.ready() => theme[Ink::Red],
            _ if row < garbage.incoming() => theme[Ink::Gold],
            _ => Color::NONE,
        };
        sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(colour);
    }
}

fn pulse_glows(
    glows: Query<(&ChildOf, &mut Sprite), With<Glow>>,
    sides: Query<Side>,
    (time, settings): (Res<Time>, Res<Settings>),
) {
    let since_beat = (time.elapsed_secs_wrapped() / HEARTBEAT_SECONDS).fract();
    let pulse = if settings.reduced_motion { 0.12 } else { 0.22 - 0.17 * since_beat };
    for (side, mut sprite) in glows {
        let goal =
            if sides.get(side.parent()).is_ok_and(|it| is_in_danger(&it)) { pulse } else { 0.0 };
        let mut alpha = sprite.color.alpha();
        alpha.smooth_nudge(&goal, 14.0, time.delta_secs());
        sprite.color.set_alpha(alpha);
    }
}

fn mark_entries(
    marks: Query<(&EntryMark, Tile)>,
    sides: Query<Side>,
    book: Rulebook,
    theme: Res<Theme>,
) {
    for (&EntryMark(index), mut tile) in marks {
        let side = sides.get(tile.side()).ok().filter(is_in_danger);
        let next = side.and_then(|side| side.queue.next(book.rules()));
        let cell = next.map(|kind| Piece::appearing(kind).cells()[index]);
        tile.show(cell.map(|cell| (Face::Cross, centre_of(cell), theme[Ink::Red])));
    }
}

fn beat_heart(mut commands: Commands, you: Single<Side, With<You>>, time: Res<Time>) {
    let since_beat = time.elapsed_secs_wrapped() % HEARTBEAT_SECONDS;
    if since_beat < time.delta_secs() && is_in_danger(&you) {
        commands.trigger(Sound::new("blocks/danger.wav"));
    }
}
