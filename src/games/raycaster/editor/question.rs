//! Asking before edits are dropped or a file's dialect is changed.

use super::{Cursor, EditorSystems, buttons::face, deeds::Deed, is_live};
use crate::{
    games::raycaster::{PLAYING, Raycaster, RaycasterState, level::Stage},
    shared::{
        input::ControlSystems,
        prelude::*,
        tools::MenuKey,
        widgets::{column, placed, shown_if},
    },
    sim::raycaster::Action,
};

const BOX: Rect = Rect { min: Vec2::new(99.0, 104.0), max: Vec2::new(359.0, 210.0) };
const HINTS: &[Hint] = &[
    (&["menu_left", "menu_right"], "choose"),
    (&["menu_confirm"], "ok"),
    (&["menu_back"], "cancel"),
];

pub(super) fn plugin(app: &mut App) {
    let is_asking = || resource_exists::<Question>;

    let is_answerable =
        || is_asking().and_then(any_with_component::<QuestionBox>).and_then(has_attention);
    // Before the game and the shell see the press, or Esc would also pause.
    let answer_by_keys = answer_by_keys.after(ControlSystems::Read).before(ControlSystems::Queue);
    app.add_systems(PreUpdate, answer_by_keys.run_if(is_answerable()))
        .add_systems(
            Update,
            answer_by_cursor
                .after(EditorSystems::Point)
                .before(EditorSystems::Act)
                .run_if(is_answerable()),
        )
        .add_systems(
            Update,
            (spawn_box, show_choice.run_if(is_asking()))
                .chain()
                .after(EditorSystems::Show)
                .run_if(in_state(PLAYING)),
        )
        .add_systems(
            Tick,
            open_map.in_set(TickSystems::Decide).run_if(is_asking().and_then(is_live)),
        )
        .add_systems(OnExit(RaycasterState::Editing), dismiss_question)
        .add_systems(OnExit(PLAYING), dismiss_question);
}

/// Present until it is answered.
#[derive(Resource)]
pub(super) struct Question {
    text: String,
    /// The label and the deed of yes.
    yes: &'static str,
    deed: Deed,
    chosen: Answer,
    is_shown: bool,
}

impl Question {
    pub fn new(text: String, yes: &'static str, deed: Deed) -> Self {
        Self { text, yes, deed, chosen: Answer::No, is_shown: false }
    }

    fn settle(&self, answer: Answer, commands: &mut Commands) {
        if answer == Answer::Yes {
            commands.write_message(self.deed.clone());
        }
        commands.remove_resource::<Self>();
        commands.trigger(Sound::new("shared/move.wav"));
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Answer {
    No,
    Yes,
}

impl Answer {
    fn place(self) -> Rect {
        let aside = if self == Self::Yes { 46.0 } else { -46.0 };
        Rect::from_center_size(
            Vec2::new(BOX.center().x + aside, BOX.max.y - 31.5),
            Vec2::new(80.0, 17.0),
        )
    }
}

#[derive(Component)]
struct QuestionBox;

/// A question that comes up during play is put on the large map, where enemies wait.
fn open_map(stage: Single<&Stage>, mut input: ResMut<Input<Raycaster>>) {
    input.0 = input.with_pressed(Action::Map, !stage.is_editing);
}

fn spawn_box(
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
    let words = |text: &str| label(text.to_owned(), TextSize::Small, Ink::Cream);
    let button = |answer: Answer, text| (answer, face(answer.place()), children![words(text)]);
    let text = (words(&question.text), TextLayout::new(Justify::Left, LineBreak::WordOrCharacter));
    let frame = column(Node {
        padding: UiRect::new(px(10), px(10), px(10), px(5)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        ..placed(BOX)
    });
    commands.spawn((
        QuestionBox,
        DespawnOnExit(RaycasterState::Editing),
        placed(Rect::from_corners(Vec2::ZERO, STAGE)),
        Fill(Ink::Night, 0.8),
        GlobalZIndex(2),
        children![
            (panel(frame), children![text, HintLine::label(HINTS, TextSize::Small)]),
            button(Answer::No, "Cancel"),
            button(Answer::Yes, question.yes)
        ],
    ));
}

/// The question stands aside while one of the shell's dialogs is open.
fn show_choice(
    mut visibility: Single<&mut Visibility, With<QuestionBox>>,
    answers: Query<(&Answer, &mut Fill, &mut Edge)>,
    (question, attention): (Res<Question>, Res<Attention>),
) {
    visibility.set_if_neq(shown_if(*attention == Attention::Game));
    for (&answer, mut fill, mut edge) in answers {
        let is_chosen = answer == question.chosen;
        fill.set_if_neq(Fill(if is_chosen { Ink::Plum } else { Ink::Dusk }, 1.0));
        edge.set_if_neq(Edge(if is_chosen { Ink::Red } else { Ink::Slate }));
    }
}

fn answer_by_keys(
    mut commands: Commands,
    mut question: ResMut<Question>,
    mut controls: ResMut<Controls>,
) {
    for key in Vec::from_iter(controls.presses()) {
        controls.spend();
        match key {
            MenuKey::Left => question.chosen = Answer::No,
            MenuKey::Right => question.chosen = Answer::Yes,
            MenuKey::Confirm => return question.settle(question.chosen, &mut commands),
            MenuKey::Back => return question.settle(Answer::No, &mut commands),
            MenuKey::Up | MenuKey::Down => {}
        }
    }
}

fn answer_by_cursor(mut commands: Commands, mut question: ResMut<Question>, cursor: Res<Cursor>) {
    let pointed =
        [Answer::No, Answer::Yes].into_iter().find(|it| it.place().contains(cursor.place));
    match pointed {
        Some(answer) if cursor.is_clicked => question.settle(answer, &mut commands),
        Some(answer) if cursor.motion != Vec2::ZERO => question.chosen = answer,
        _ => {}
    }
}

fn dismiss_question(mut commands: Commands) {
    commands.remove_resource::<Question>();
}
