//! Buttons that the cursor presses. Each has a fixed place on the stage.

use super::{Cursor, Editor, EditorSystems, cursor::move_cursor, deeds::Deed, question::Question};
use crate::{games::raycaster::overhead::placed, shared::prelude::*, sim::raycaster::Action};

/// Until a button that is held down first acts again, and from then on.
const REPEAT_SECONDS: [f32; 2] = [0.4, 0.06];

pub(super) fn plugin(app: &mut App) {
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

/// One of a question's two buttons. While there are any, no others work.
#[derive(Component)]
pub(super) struct Answer;

pub(super) fn button(place: Rect, deed: Deed) -> impl Bundle {
    let node = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..placed(place)
    };
    (Button { place, deed }, panel(node))
}

pub(super) fn text_button(place: Rect, text: &str, deed: Deed) -> impl Bundle + use<> {
    (button(place, deed), children![label(text.to_owned(), TextSize::Small, Ink::Cream)])
}

pub(super) fn press_buttons(
    mut commands: Commands,
    buttons: Query<(&Button, Has<Answer>)>,
    (question, controls, time): (Option<Res<Question>>, Res<Controls>, Res<Time<Real>>),
    mut cursor: ResMut<Cursor>,
    mut deeds: MessageWriter<Deed>,
    mut repeat: Local<Option<(Deed, f32)>>,
) {
    let mut working = buttons.iter().filter(|it| it.1 == question.is_some()).map(|it| it.0);
    let pointed = working.find(|button| button.place.contains(cursor.place)).map(|it| &it.deed);
    let now = time.elapsed_secs();
    repeat.take_if(|(deed, _)| pointed != Some(deed) || !controls.held(Action::Fire));
    let is_due = repeat.as_ref().is_some_and(|(_, due)| now >= *due);
    let Some(deed) = pointed.filter(|_| cursor.is_clicked || is_due) else { return };
    if matches!(deed, Deed::Resize(_) | Deed::Undo | Deed::Redo) {
        *repeat = Some((deed.clone(), now + REPEAT_SECONDS[usize::from(is_due)]));
    }
    cursor.is_clicked = false;
    deeds.write(deed.clone());
    commands.remove_resource::<Question>();
    commands.trigger(Sound::new("shared/move.wav"));
}

fn light_buttons(
    buttons: Query<(&Button, &mut Fill, &mut Edge)>,
    editor: Res<Editor>,
    cursor: Res<Cursor>,
) {
    let (can_undo, can_redo) = editor.draft.has_history();
    for (button, mut fill, mut edge) in buttons {
        let is_on = match button.deed {
            Deed::Brush(cell) => editor.brush == cell,
            Deed::ToggleFill => editor.fills,
            Deed::ToggleRay => editor.shows_ray,
            Deed::Save => editor.draft.is_changed(),
            _ => false,
        };
        let is_idle =
            button.deed == Deed::Undo && !can_undo || button.deed == Deed::Redo && !can_redo;
        (fill.0, edge.0) = match () {
            _ if is_on => (Ink::Plum, Ink::Red),
            _ if is_idle || button.deed == Deed::TurnPage => (Ink::Night, Ink::Dusk),
            _ if button.place.contains(cursor.place) => (Ink::Slate, Ink::Mist),
            _ => (Ink::Dusk, Ink::Slate),
        };
    }
}
