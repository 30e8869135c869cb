//! Buttons that the cursor presses. Each has a fixed place on the stage.

use super::{Cursor, Editor, EditorSystems, cursor::move_cursor, deeds::Deed, question::Question};
use crate::{
    shared::{prelude::*, tools::Repeat, widgets::placed},
    sim::raycaster::Action,
};

pub(super) fn plugin(app: &mut App) {
    let press_buttons = press_buttons.run_if(not(resource_exists::<Question>));
    app.add_systems(
        Update,
        (
            press_buttons.in_set(EditorSystems::Point).after(move_cursor),
            light_buttons.in_set(EditorSystems::Show),
        ),
    );
}

#[derive(Component)]
pub(super) struct Button {
    place: Rect,
    deed: Deed,
}

/// What the button under the cursor does.
pub(super) fn pointed<'a>(buttons: &'a Query<&Button>, cursor: &Cursor) -> Option<&'a Deed> {
    buttons.iter().find(|button| button.place.contains(cursor.place)).map(|button| &button.deed)
}

/// A panel with its content in the middle.
pub(super) fn face(place: Rect) -> impl Bundle {
    let (align_items, justify_content) = (AlignItems::Center, JustifyContent::Center);
    panel(Node { align_items, justify_content, ..placed(place) })
}

pub(super) fn button(place: Rect, deed: Deed) -> impl Bundle {
    (Button { place, deed }, face(place))
}

pub(super) fn press_buttons(
    mut commands: Commands,
    buttons: Query<&Button>,
    controls: Res<Controls>,
    mut cursor: ResMut<Cursor>,
    mut repeat: Repeat<Deed>,
) {
    let pointed = pointed(&buttons, &cursor);
    let clicked = pointed.filter(|_| cursor.is_clicked).cloned();
    if let Some(deed @ (Deed::MoveEdge(..) | Deed::Undo | Deed::Redo)) = clicked.clone() {
        repeat.start(deed);
    }
    let repeated = repeat.due(|deed| pointed == Some(deed) && controls.held(Action::Fire));
    if let Some(deed) = clicked.or(repeated) {
        cursor.is_clicked = false;
        commands.write_message(deed);
        commands.trigger(Sound::new("shared/move.wav"));
    }
}

fn light_buttons(
    buttons: Query<(&Button, &mut Fill, &mut Edge)>,
    editor: Res<Editor>,
    cursor: Res<Cursor>,
) {
    const ON: (Ink, Ink) = (Ink::Plum, Ink::Red);
    const IDLE: (Ink, Ink) = (Ink::Night, Ink::Dusk);

    for (button, mut fill, mut edge) in buttons {
        let (ground, rim) = match button.deed {
            Deed::Brush(cell) if editor.brush == cell => ON,
            Deed::ToggleFill if editor.fills => ON,
            Deed::ToggleRay if editor.shows_ray => ON,
            Deed::Save if editor.draft.is_changed() => ON,
            Deed::Undo if !editor.draft.can_undo() => IDLE,
            Deed::Redo if !editor.draft.can_redo() => IDLE,
            Deed::TurnPage => IDLE,
            _ if button.place.contains(cursor.place) => (Ink::Slate, Ink::Mist),
            _ => (Ink::Dusk, Ink::Slate),
        };
        fill.set_if_neq(Fill(ground, 1.0));
        edge.set_if_neq(Edge(rim));
    }
}
