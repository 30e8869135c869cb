//! Small pieces of layout that several games use.

use super::prelude::*;

/// As its parent is, or hidden.
pub fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

/// The node, with its children one below another.
pub fn column(node: Node) -> Node {
    Node { flex_direction: FlexDirection::Column, ..node }
}

/// A column that is centred across the stage.
pub fn banner(top: f32) -> Node {
    column(Node { width: percent(100), align_items: AlignItems::Center, ..pinned(0.0, top) })
}

/// A node that covers a rectangle of the stage.
pub fn placed(place: Rect) -> Node {
    Node {
        width: px(place.width()),
        height: px(place.height()),
        ..pinned(place.min.x, place.min.y)
    }
}

/// A few words on a panel of their own, so that they read on any ground.
pub fn caption(words: impl Bundle) -> impl Bundle {
    (panel(Node { padding: UiRect::axes(px(6), px(2)), ..default() }), children![words])
}

/// What the run's mode asks of the player.
pub fn goal<G: Game>(run: &Run) -> &'static str {
    G::INFO.modes.iter().find(|mode| mode.name == run.mode).map_or("", |mode| mode.blurb)
}

/// The mode's goal, over the controls that start play.
pub fn start_prompt<G: Game>(run: &Run, top: f32, hints: &[Hint]) -> impl Bundle + use<G> {
    let goal = label(goal::<G>(run), TextSize::Small, G::INFO.accent);
    let lines = children![goal, HintLine::label(hints, TextSize::Large)];
    let (align_items, padding) = (AlignItems::Center, UiRect::axes(px(10), px(5)));
    let node = column(Node { row_gap: px(4), align_items, padding, ..default() });
    (Name::new("Prompt"), banner(top), children![(panel(node), lines)])
}
