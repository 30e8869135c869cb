//! Asking before edits are dropped or a file's dialect is changed.

use bevy::ui::UiSystems;

use super::{
    buttons::{Answer, text_button},
    deeds::Deed,
};
use crate::{
    games::raycaster::{PLAYING, Raycaster, RaycasterState, level::Stage, overhead::placed},
    shared::prelude::*,
    sim::raycaster::Action,
};

const BOX: Rect = Rect { min: Vec2::new(99.0, 104.0), max: Vec2::new(359.0, 196.0) };
const BUTTON_SIZE: Vec2 = Vec2::new(80.0, 17.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_question.before(UiSystems::Prepare).run_if(in_state(PLAYING)))
        .add_systems(Tick, open_map.in_set(TickSystems::Decide).run_if(resource_exists::<Question>))
        .add_systems(OnExit(RaycasterState::Editing), dismiss_question)
        .add_systems(OnExit(PLAYING), dismiss_question);
}

/// Present until it is answered. Closing the map answers no.
#[derive(Resource)]
pub(super) struct Question {
    text: String,
    /// The label and the deed of yes.
    yes: &'static str,
    deed: Deed,
    is_shown: bool,
}

impl Question {
    pub fn new(text: String, yes: &'static str, deed: Deed) -> Self {
        Self { text, yes, deed, is_shown: false }
    }
}

#[derive(Component)]
struct QuestionBox;

/// A question that comes up during play is put on the large map, where enemies wait.
fn open_map(question: Res<Question>, stage: Single<&Stage>, mut input: ResMut<Input<Raycaster>>) {
    input.0 = input.with_pressed(Action::Map, !stage.is_editing && !question.is_shown);
}

fn show_question(
    mut commands: Commands,
    question: Option<ResMut<Question>>,
    boxes: Query<Entity, With<QuestionBox>>,
    state: Res<State<RaycasterState>>,
) {
    if question.as_ref().is_some_and(|it| it.is_shown) {
        return;
    }
    boxes.iter().for_each(|old| commands.entity(old).despawn());
    let Some(mut question) = question.filter(|_| **state == RaycasterState::Editing) else {
        return;
    };
    question.is_shown = true;
    let answer = |side: f32, text, deed| {
        let centre = Vec2::new(BOX.center().x + side * 46.0, BOX.max.y - 17.5);
        (Answer, text_button(Rect::from_center_size(centre, BUTTON_SIZE), text, deed))
    };
    let text = (
        label(&question.text, TextSize::Small, Ink::Cream),
        TextLayout::new(Justify::Center, LineBreak::WordOrCharacter),
    );
    let frame =
        Node { padding: px(10).all(), justify_content: JustifyContent::Center, ..placed(BOX) };
    commands.spawn((
        QuestionBox,
        DespawnOnExit(RaycasterState::Editing),
        placed(Rect::from_corners(Vec2::ZERO, STAGE)),
        Fill(Ink::Night, 0.8),
        GlobalZIndex(2),
        children![
            (panel(frame), children![text]),
            answer(-1.0, "Cancel", Deed::Cancel),
            answer(1.0, question.yes, question.deed.clone())
        ],
    ));
}

fn dismiss_question(mut commands: Commands) {
    commands.remove_resource::<Question>();
}
