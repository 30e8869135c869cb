//! What the player is asked or told: to set off, to place a start, to turn round.

use super::column;
use crate::{
    games::car::{
        Car, CarState, PLAYING,
        circuit::Circuit,
        racer::{Course, Odometer, Player},
        view::ViewSystems,
    },
    shared::prelude::*,
};

const PLACING_HINTS: &[Hint] = &[
    (&["point"], "drag"),
    (&["accelerate", "brake", "left", "right"], "move"),
    (&["slower", "faster"], "turn"),
    (&["place"], "place"),
];
const TRAINING_HINTS: &[Hint] = &[
    (&["slower", "faster"], "speed"),
    (&["train"], "race the champion"),
    (&["view"], "view"),
    (&["save_driver"], "save"),
    (&["move_start"], "start"),
];
/// How many road widths a car may fall back before it is going the wrong way.
const WRONG_WAY: f64 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CarState::Ready), ask_to_set_off)
        .add_systems(OnEnter(CarState::Placing), ask_for_start)
        .add_systems(OnEnter(PLAYING), spawn_warning)
        .add_systems(
            Update,
            (choose_hints, warn_of_wrong_way, warn_of_pinch).in_set(ViewSystems::Draw),
        );
}

#[derive(Component, Default)]
struct WrongWay {
    farthest: f64,
    last: f64,
}

fn banner(top: f32) -> Node {
    column(Node {
        width: percent(100),
        align_items: AlignItems::Center,
        row_gap: px(4),
        ..pinned(0.0, top)
    })
}

fn ask_to_set_off(mut commands: Commands, run: Res<Run>) {
    let mode = Car::INFO.modes.iter().find(|mode| mode.name == run.mode);
    commands.spawn((
        DespawnOnExit(CarState::Ready),
        banner(56.0),
        children![
            label(mode.map_or("", |mode| mode.blurb), TextSize::Small, Ink::Cyan),
            HintLine::label(&[(&["accelerate"], "to set off")], TextSize::Large),
        ],
    ));
}

fn ask_for_start(mut commands: Commands) {
    let words = "Click on the road where the cars start, and drag the way that they go.";
    let frame = panel(Node { padding: UiRect::axes(px(6), px(2)), ..default() });
    commands.spawn((
        DespawnOnExit(CarState::Placing),
        banner(3.0),
        children![(frame, children![label(words, TextSize::Small, Ink::Cream)])],
    ));
}

fn choose_hints(state: Res<State<CarState>>, mut hints: ResMut<Hints>) {
    hints.set_if_neq(Hints(match **state {
        CarState::Placing => PLACING_HINTS,
        CarState::Training => TRAINING_HINTS,
        CarState::Ready | CarState::Driving => Car::INFO.hints,
    }));
}

fn spawn_warning(mut commands: Commands) {
    commands.spawn((
        DespawnOnExit(PLAYING),
        WrongWay::default(),
        Visibility::Hidden,
        banner(64.0),
        children![label("Wrong way", TextSize::Large, Ink::Red)],
    ));
}

fn warn_of_wrong_way(
    warning: Single<(&mut WrongWay, &mut Visibility)>,
    player: Single<(&Odometer, &Course), With<Player>>,
    state: Res<State<CarState>>,
) {
    let ((mut way, mut visibility), (odometer, course)) = (warning.into_inner(), *player);
    let now = odometer.progress() * f64::from(course.track.length() / course.track.road_width());
    // Going on, or being put somewhere else, makes a fresh start.
    if now > way.last || way.last - now > 1.0 {
        way.farthest = now;
    }
    way.last = now;
    let is_wrong = way.farthest - now > WRONG_WAY && **state == CarState::Driving;
    visibility.set_if_neq(if is_wrong { Visibility::Inherited } else { Visibility::Hidden });
}

fn warn_of_pinch(
    circuit: Single<&Circuit>,
    course: Single<&Course, With<Player>>,
    mut notices: MessageWriter<Notice>,
    mut checked: Local<u64>,
) {
    if std::mem::replace(&mut *checked, circuit.hash()) != circuit.hash()
        && let Err(error) = circuit.check_passable(course.chassis.size.y)
    {
        notices.write(Notice(format!("Careful: {error}")));
    }
}
