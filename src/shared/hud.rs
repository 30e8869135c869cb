//! Text, panels and counters, for games and menus alike.

use bevy::{prelude::*, text::detect_text_needs_rerender, ui::UiSystems};

use super::assets::{Edge, Fill, Ink, Tint, picture};
use crate::sim::TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .init_resource::<DebugView>()
        .configure_sets(
            PostUpdate,
            HudSystems.before(UiSystems::Prepare).before(detect_text_needs_rerender),
        )
        .add_systems(PostUpdate, draw_counters.in_set(HudSystems));
}

/// These write text and spawn nodes, after the games' systems and in time for this frame's layout.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HudSystems;

/// A line for the player, shown for a few seconds.
#[derive(Message)]
pub struct Notice(pub String);

/// Whether colliders and other workings are drawn.
#[derive(Resource, Default)]
pub struct DebugView(pub bool);

/// Holds while colliders and other workings are to be drawn.
pub fn debug_view(view: Res<DebugView>) -> bool {
    view.0
}

/// Whole multiples of the font's pixel. A line is 12 pixels tall for each.
#[derive(Clone, Copy)]
pub enum TextSize {
    Small = 1,
    Large = 2,
    Huge = 3,
}

impl TextSize {
    /// For text that is not a [`label`], such as `Text2d`.
    pub fn font(self) -> TextFont {
        TextFont::from_font_size(10.0 * f32::from(self as u8))
    }
}

/// UI text with a drop shadow, so that it reads on any ground.
pub fn label(text: impl Into<String>, size: TextSize, ink: Ink) -> impl Bundle {
    let offset = Vec2::splat(f32::from(size as u8));
    let shadow = TextShadow { offset, color: Color::BLACK.with_alpha(0.55) };
    (Text::new(text), size.font(), Tint(ink), shadow)
}

/// A dark, framed box, laid out as `node` says.
pub fn panel(node: Node) -> impl Bundle {
    let node = Node { border: px(1).into(), border_radius: BorderRadius::all(px(3)), ..node };
    (node, Fill(Ink::Night, 1.0), Edge(Ink::Slate))
}

/// A node at a fixed place. A negative coordinate counts from the right or from the bottom.
pub fn pinned(x: f32, y: f32) -> Node {
    let ends = |at: f32| if at.is_sign_negative() { (auto(), px(-at)) } else { (px(at), auto()) };
    let ((left, right), (top, bottom)) = (ends(x), ends(y));
    Node { position_type: PositionType::Absolute, left, right, top, bottom, ..default() }
}

/// Ticks as minutes, seconds and hundredths.
pub fn clock(ticks: u32) -> String {
    let (seconds, rest) = (ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / TICKS_PER_SECOND)
}

/// Shows an integer: as digits on a [`label`], or as a row of icons.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(Node)]
pub struct Counter {
    value: i64,
    icon: Option<&'static str>,
}

impl Counter {
    /// A longer row would run into its neighbours.
    const MOST_ICONS: i64 = 12;

    /// Goes on an entity with a [`label`].
    pub const DIGITS: Self = Self { value: 0, icon: None };

    /// A row of the picture of this name.
    pub fn icons(picture: &'static str) -> Self {
        Self { value: 0, icon: Some(picture) }
    }

    /// Leaves an equal counter unchanged, so that it is not drawn again.
    pub fn set(counter: &mut Mut<Self>, value: impl Into<i64>) {
        counter.set_if_neq(Self { value: value.into(), ..**counter });
    }
}

fn draw_counters(
    mut commands: Commands,
    counters: Query<(Entity, &Counter, Option<&mut Text>), Changed<Counter>>,
) {
    for (entity, counter, text) in counters {
        if let Some(icon) = counter.icon {
            commands.entity(entity).despawn_children();
            for _ in 0..counter.value.min(Counter::MOST_ICONS) {
                commands.spawn((ImageNode::new(picture(icon)), ChildOf(entity)));
            }
        } else if let Some(mut text) = text {
            text.0 = counter.value.to_string();
        }
    }
}
