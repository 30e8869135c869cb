//! The home screen: a card for each game.

use bevy::{prelude::*, ui::RelativeCursorPosition, window::CursorMoved};

use super::{
    MenuKey, Menus, Place, ShellSystems, leaving,
    menu::{Repeater, dialog, dialog_is_open},
    pages, settings,
};
use crate::shared::{
    cartridge::{Cartridge, Catalog},
    prelude::*,
    saves::{Scores, score_key},
};

const CARD_PICTURE: Vec2 = Vec2::new(112.0, 128.0);
const CARD_FRAMES: usize = 24;
pub const CARD_FRAMES_PER_SECOND: f32 = 10.0;

/// They follow the cards in the order of selection.
const BUTTONS: [(&str, fn(&mut World)); 2] =
    [("Settings", |world| dialog(world).open(settings::page)), ("Quit", leaving::quit)];

const HINTS: &[Hint] = &[
    (&["menu_left", "menu_right"], "choose"),
    (&["menu_confirm"], "play"),
    (&["full_screen"], "full screen"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_systems(OnEnter(Screen::Menu), spawn_home)
        .add_systems(
            PreUpdate,
            (follow_mouse, follow_controls)
                .chain()
                .in_set(ShellSystems::Shortcuts)
                .run_if(in_state(Screen::Menu).and_then(not(dialog_is_open))),
        )
        .add_systems(Update, highlight_selection.run_if(in_state(Screen::Menu)));
}

#[derive(Resource, Default)]
struct Selection {
    item: usize,
    /// The card to go back up to from the buttons.
    last_card: usize,
}

/// A card or a button.
#[derive(Component)]
#[require(RelativeCursorPosition)]
struct Item {
    index: usize,
    accent: Ink,
    blurb: &'static str,
}

#[derive(Component)]
struct Blurb;

fn spawn_home(
    mut commands: Commands,
    catalog: Res<Catalog>,
    scores: Res<Scores>,
    mut hints: ResMut<Hints>,
) {
    hints.0 = HINTS;
    commands
        .spawn((DespawnOnExit(Screen::Menu), Sprite::from_image(picture("shared/backdrop.png"))));
    let row = |gap| Node { column_gap: px(gap), ..default() };
    let column = Node {
        width: percent(100),
        padding: px(24).top(),
        row_gap: px(18),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    commands.spawn((Name::new("Home"), DespawnOnExit(Screen::Menu), column)).with_children(
        |home| {
            home.spawn(ImageNode::new(picture("shared/logo.png")));
            // The cards grow narrower if there are more than five.
            let shelf = Node { max_width: px(STAGE.x - 24.0), ..row(8) };
            home.spawn(shelf).with_children(|cards| {
                for (index, &game) in catalog.iter().enumerate() {
                    cards.spawn(card(index, game, &scores));
                }
            });
            home.spawn((
                Blurb,
                label("", TextSize::Small, Ink::Cream),
                Node { height: px(6), margin: px(-6).top(), ..default() },
            ));
            home.spawn(row(8)).with_children(|buttons| {
                for (index, (name, _)) in (catalog.len()..).zip(BUTTONS) {
                    let node = Node {
                        width: px(80),
                        padding: px(3).all(),
                        justify_content: JustifyContent::Center,
                        ..default()
                    };
                    let item = Item { index, accent: Ink::Cream, blurb: "" };
                    buttons.spawn((
                        item,
                        panel(node),
                        children![label(name, TextSize::Small, Ink::Mist)],
                    ));
                }
            });
        },
    );
}

fn card(index: usize, game: &dyn Cartridge, scores: &Scores) -> impl Bundle + use<> {
    let Info { name, title, blurb, accent, modes, .. } = *game.info();
    let best =
        modes.iter().find_map(|mode| pages::best_under(scores, &score_key(name, mode.name, "")));
    let best = best.map_or("No score yet".into(), |best| format!("★ {best}"));
    let frame = Node {
        width: px(CARD_PICTURE.x + 4.0),
        min_width: px(0),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::new(px(1), px(1), px(1), px(5)),
        overflow: Overflow::clip_x(),
        ..default()
    };
    let moving_picture = (
        ImageNode::new(picture(&format!("{name}/card.png"))),
        Node {
            width: px(CARD_PICTURE.x),
            height: px(CARD_PICTURE.y),
            margin: px(4).bottom(),
            ..default()
        },
        Flipbook {
            size: CARD_PICTURE,
            first: 0,
            count: CARD_FRAMES,
            per_second: CARD_FRAMES_PER_SECOND,
        },
    );
    let (title, best) =
        (label(title, TextSize::Large, accent), label(best, TextSize::Small, Ink::Mist));
    (
        Item { index, accent, blurb },
        panel(frame),
        children![moving_picture, title, (best, TextLayout::no_wrap())],
    )
}

fn follow_mouse(
    mut commands: Commands,
    mut moves: MessageReader<CursorMoved>,
    buttons: Res<ButtonInput<MouseButton>>,
    items: Query<(&Item, &RelativeCursorPosition)>,
    mut selection: ResMut<Selection>,
) {
    let (has_moved, clicked) = (moves.read().count() > 0, buttons.just_pressed(MouseButton::Left));
    if let Some((item, _)) =
        items.iter().find(|(_, cursor)| cursor.cursor_over && (has_moved || clicked))
    {
        selection.item = item.index;
        if clicked {
            commands.queue(activate);
        }
    }
}

fn follow_controls(
    mut commands: Commands,
    mut repeater: Repeater<MenuKey>,
    catalog: Res<Catalog>,
    mut selection: ResMut<Selection>,
) {
    let (cards, count) = (catalog.len(), catalog.len() + BUTTONS.len());
    for action in repeater.presses(MenuKey::DIRECTIONS) {
        let Selection { item, last_card } = *selection;
        let row = if item < cards { 0..cards } else { cards..count };
        let along = |step| row.start + (item - row.start + step) % row.len();
        selection.item = match action {
            MenuKey::Left => along(row.len() - 1),
            MenuKey::Right => along(1),
            MenuKey::Up | MenuKey::Down if item >= cards => last_card,
            MenuKey::Up | MenuKey::Down => cards,
            MenuKey::Confirm => {
                repeater.controls.spend();
                return commands.queue(activate);
            }
            MenuKey::Back => continue,
        };
        selection.last_card = if item < cards { item } else { last_card };
        commands.trigger(Sound::varied("shared/move.wav"));
    }
}

fn activate(world: &mut World) {
    let (item, catalog) = (world.resource::<Selection>().item, world.resource::<Catalog>());
    match catalog.get(item).copied() {
        Some(game) => dialog(world).open(move |world| pages::modes(world, game)),
        None => BUTTONS[item - catalog.len()].1(world),
    }
    world.trigger(Sound::new("shared/confirm.wav"));
}

fn highlight_selection(
    selection: Res<Selection>,
    menus: Res<Menus>,
    items: Query<(&Item, &mut Edge, &mut Fill, &mut UiTransform)>,
    mut blurb: Single<&mut Text, With<Blurb>>,
) {
    for (item, mut edge, mut fill, mut transform) in items {
        let is_selected = item.index == selection.item;
        let (ink, ground, lift) =
            if is_selected { (item.accent, Ink::Dusk, -4) } else { (Ink::Slate, Ink::Night, 0) };
        (edge.0, fill.0) = (ink, ground);
        transform.set_if_neq(UiTransform::from_translation(Val2::px(0, lift)));
        if is_selected {
            blurb.set_if_neq(Text::new(if menus[Place::Dialog].is_open() {
                ""
            } else {
                item.blurb
            }));
        }
    }
}
