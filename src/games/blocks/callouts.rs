//! Words for what a lock achieved. They stand beside the field, so that they never hide it.

use super::{
    Show,
    layout::{LEFT_COLUMN, pinned_to, slot_area},
    phases::Moment,
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Event, Lock, Slot, Spin},
};

const WIDTH: f32 = 100.0;
const SECONDS: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (call_out, slide_in).chain().in_set(Show::Draw));
}

/// With its side.
#[derive(Component)]
struct Callout(Entity);

fn lines_for(Lock { clear, points, new_level, .. }: Lock) -> Vec<(String, TextSize, Ink)> {
    use TextSize::{Large, Small};
    let count = ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][clear.lines.min(4) as usize];
    let count_ink = if clear.lines >= 4 { Ink::Cyan } else { Ink::Cream };
    let lines = [
        (clear.back_to_back, "back to back".into(), Small, Ink::Gold),
        (clear.spin == Spin::Mini, "mini".into(), Small, Ink::Pink),
        (clear.spin != Spin::None, "T-SPIN".into(), Large, Ink::Pink),
        (clear.lines > 0, count.into(), Large, count_ink),
        (clear.combo > 0, format!("combo ×{}", clear.combo), Small, Ink::Orange),
        (clear.perfect, "perfect clear".into(), Small, Ink::Gold),
        (points > 0, format!("+{points}"), Small, Ink::Mist),
        (new_level.is_some(), format!("level {}", new_level.unwrap_or(0)), Small, Ink::Green),
    ];
    lines.into_iter().filter(|line| line.0).map(|(_, text, size, ink)| (text, size, ink)).collect()
}

fn call_out(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    sides: Query<&Transform>,
    callouts: Query<(Entity, &Callout)>,
) {
    let mut called = Vec::new();
    // The newest first, since a slow frame can hold several locks.
    for &Moment { side, event } in Vec::from_iter(moments.read()).into_iter().rev() {
        let (Event::Locked(lock), Ok(transform)) = (event, sides.get(side)) else { continue };
        let lines = lines_for(lock);
        if lines.is_empty() || called.contains(&side) {
            continue;
        }
        called.push(side);
        for (old, _) in callouts.iter().filter(|(_, callout)| callout.0 == side) {
            commands.entity(old).try_despawn();
        }
        let top = slot_area(Slot::Hold).min.y - 12.0;
        let node = Node {
            width: px(WIDTH),
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::End,
            ..pinned_to(transform, Vec2::new(LEFT_COLUMN - WIDTH, top))
        };
        let mut callout = commands.spawn((Callout(side), InRun, Lifetime::seconds(SECONDS), node));
        for (text, size, ink) in lines {
            callout.with_child(label(text, size, ink));
        }
    }
}

fn slide_in(
    callouts: Query<(&Lifetime, &mut UiTransform), With<Callout>>,
    settings: Res<Settings>,
) {
    for (lifetime, mut transform) in callouts {
        let age = (1.0 - lifetime.share_left()) * SECONDS;
        let drop =
            if settings.reduced_motion { 0.0 } else { (10.0 * ops::exp(-20.0 * age)).round() };
        transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, drop)));
    }
}
