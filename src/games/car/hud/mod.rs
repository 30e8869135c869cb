//! What stands over the track: the dashboard, the map, the training panel and the prompts.

mod dashboard;
mod lab;
mod map;
mod network;
mod plot;
mod prompts;

pub use lab::LAB_WIDTH;

use crate::shared::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dashboard::plugin, lab::plugin, plot::plugin, network::plugin))
        .add_plugins((map::plugin, prompts::plugin));
}

/// A line with a name on the left and, marked with `figure`, a value on the right.
fn row(name: &str, figure: impl Component) -> impl Bundle {
    (
        Node { justify_content: JustifyContent::SpaceBetween, ..default() },
        children![
            label(name, TextSize::Small, Ink::Steel),
            (figure, label("", TextSize::Small, Ink::Cream), TextLayout::no_wrap()),
        ],
    )
}
