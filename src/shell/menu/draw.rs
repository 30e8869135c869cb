//! Draws the open pages.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::{Menus, Page, Place, Row, page::Kind};
use crate::{
    shared::{input::Hint, prelude::*, stage::CoversGame},
    shell::Layer,
};

/// A longer list scrolls.
const MOST_ROWS: usize = 15;

const DIALOG_HINTS: &[Hint] =
    &[(&["menu_up", "menu_down"], "choose"), (&["menu_confirm"], "ok"), (&["menu_back"], "back")];
const SIDE_HINTS: &[Hint] = &[
    (&["panel_up", "panel_down"], "choose"),
    (&["panel_less", "panel_more"], "turn"),
    (&["panel_save"], "save"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, redraw_menus);
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(RelativeCursorPosition)]
pub(super) struct RowNode {
    pub place: Place,
    pub index: usize,
}

/// The groove of a row's slider.
#[derive(Component)]
#[require(RelativeCursorPosition)]
pub(super) struct Track(pub RowNode);

/// What is on screen for one place, besides its page.
#[derive(Default)]
struct Drawn {
    root: Option<Entity>,
    selected: usize,
    first_row: usize,
}

fn redraw_menus(world: &mut World, mut drawn: Local<[Drawn; 2]>) {
    for (place, drawn) in Place::ALL.into_iter().zip(&mut *drawn) {
        let menu = &world.resource::<Menus>()[place];
        let (page, selected) = menu.page(world).map_or((None, 0), |(page, row)| (Some(page), row));
        if page == menu.shown && selected == drawn.selected {
            continue;
        }
        if let Some(root) = drawn.root.take() {
            world.despawn(root);
        }
        drawn.selected = selected;
        if let Some(page) = &page {
            let last_start = page.rows.len().saturating_sub(MOST_ROWS);
            let in_view = drawn.first_row.clamp((selected + 1).saturating_sub(MOST_ROWS), selected);
            drawn.first_row = in_view.min(last_start);
            drawn.root = Some(spawn_page(world, place, page, drawn));
        }
        world.resource_mut::<Menus>()[place].shown = page;
    }
}

fn spawn_page(world: &mut World, place: Place, page: &Page, drawn: &Drawn) -> Entity {
    let column = Node { flex_direction: FlexDirection::Column, padding: px(8).all(), ..default() };
    let is_wide =
        page.rows.iter().any(|row| row.label.len() + row.value.len() > 30 || row.note.len() > 42);
    let (root, frame, title_size, hints) = match place {
        Place::Dialog => {
            let (align_items, justify_content) = (AlignItems::Center, JustifyContent::Center);
            let screen = Node {
                width: percent(100),
                height: percent(100),
                align_items,
                justify_content,
                ..default()
            };
            let root =
                world.spawn((screen, Fill(Ink::Night, 0.75), Layer::Dialog.z(), CoversGame)).id();
            (
                root,
                Node { width: px(if is_wide { 320 } else { 230 }), ..column },
                TextSize::Large,
                DIALOG_HINTS,
            )
        }
        Place::Side => {
            let root = world.spawn((pinned(-4.0, 4.0), Layer::Panel.z(), CoversGame)).id();
            (root, Node { width: px(250), ..column }, TextSize::Small, SIDE_HINTS)
        }
    };
    world.spawn((panel(frame), ChildOf(root))).with_children(|frame| {
        frame.spawn((label(&page.title, title_size, page.accent), centred(4)));
        if let Some((image, rect)) = page.badge.clone() {
            frame.spawn((ImageNode { image, rect, ..default() }, centred(4)));
        }
        for (name, figure) in &page.figures {
            let line = children![text(name, Ink::Mist), text(figure, Ink::Cream)];
            frame.spawn((line_node(13), line));
        }
        frame.spawn((
            Node { height: px(1), margin: px(4).vertical(), ..default() },
            Fill(Ink::Dusk, 1.0),
        ));
        for (index, row) in page.rows.iter().enumerate().skip(drawn.first_row).take(MOST_ROWS) {
            spawn_row(
                frame,
                RowNode { place, index },
                row,
                (index == drawn.selected).then_some(page.accent),
            );
        }
        if page.rows.len() > MOST_ROWS {
            let position = format!("{} of {}", drawn.selected + 1, page.rows.len());
            frame.spawn((text(&position, Ink::Steel), centred(0)));
        }
        if page.rows.iter().any(|row| !row.note.is_empty()) {
            let note = page.rows.get(drawn.selected).map_or("", |row| &row.note);
            let room = Node {
                min_height: px(24),
                margin: UiRect::new(px(6), px(6), px(5), px(0)),
                ..default()
            };
            frame.spawn((label(note, TextSize::Small, Ink::Steel), room));
        }
        frame.spawn((
            HintLine::label(hints, TextSize::Small),
            Node { margin: px(6).top(), ..centred(0) },
        ));
    });
    root
}

/// `highlight` is the selected row's colour.
fn spawn_row(frame: &mut ChildSpawner, node: RowNode, row: &Row, highlight: Option<Ink>) {
    let ink = highlight.map_or(Ink::Mist, |_| Ink::Cream);
    let value_ink = row.flag.or(highlight).unwrap_or(Ink::Steel);
    let ground = Fill(Ink::Dusk, highlight.map_or(0.0, |_| 1.0));
    let line = Node { border: px(2).left(), ..line_node(15) };
    frame.spawn((node, line, ground, Edge(highlight.unwrap_or(Ink::Night)))).with_children(
        |line| {
            let room = Node {
                flex_grow: 1.0,
                min_width: px(0),
                overflow: Overflow::clip_x(),
                ..default()
            };
            line.spawn((room, children![text(&row.label, ink)]));
            match row.kind {
                Kind::Button => drop(line.spawn(text(&row.value, value_ink))),
                Kind::Choice => drop(line.spawn(text(&format!("◀ {} ▶", row.value), value_ink))),
                Kind::Slider(share) => {
                    line.spawn(text(&row.value, value_ink));
                    let groove =
                        Node { width: px(56), height: px(5), flex_shrink: 0.0, ..default() };
                    let level =
                        (Node { width: percent(share * 100.0), ..default() }, Fill(value_ink, 1.0));
                    line.spawn((Track(node), groove, Fill(Ink::Slate, 0.7), children![level]));
                }
            }
        },
    );
}

fn text(text: &str, ink: Ink) -> impl Bundle + use<> {
    (label(text.to_owned(), TextSize::Small, ink), TextLayout::no_wrap())
}

fn centred(space_below: i32) -> Node {
    Node { align_self: AlignSelf::Center, margin: px(space_below).bottom(), ..default() }
}

fn line_node(height: i32) -> Node {
    Node {
        height: px(height),
        padding: px(5).horizontal(),
        column_gap: px(6),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    }
}
