//! What the player is asked or told: to set off, to place a start, to turn round.

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use crate::{
    games::car::{
        Car, CarState, PLAYING,
        circuit::Circuit,
        racer::{Course, Odometer, Player},
        view::ViewSystems,
    },
    shared::{
        prelude::*,
        widgets::{banner, caption, shown_if, start_prompt},
    },
    sim::car::track::TrackError,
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

fn ask_to_set_off(mut commands: Commands, run: Res<Run>) {
    let prompt = start_prompt::<Car>(&run, 56.0, &[(&["accelerate"], "to set off")]);
    commands.spawn((DespawnOnExit(CarState::Ready), prompt));
}

fn ask_for_start(mut commands: Commands) {
    let words = "Click on the road where the cars start, and drag the way that they go.";
    commands.spawn((
        DespawnOnExit(CarState::Placing),
        banner(3.0),
        children![caption(label(words, TextSize::Small, Ink::Cream))],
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
    visibility.set_if_neq(shown_if(is_wrong));
}

/// It takes a look at every pixel of the road, so on another thread.
fn warn_of_pinch(
    circuit: Single<&Circuit>,
    course: Single<&Course, With<Player>>,
    mut notices: MessageWriter<Notice>,
    mut checked: Local<u64>,
    mut check: Local<Option<Task<Result<(), TrackError>>>>,
) {
    if std::mem::replace(&mut *checked, circuit.hash()) != circuit.hash() {
        let (track, width) = (circuit.0.clone(), course.chassis.size.y);
        *check =
            Some(AsyncComputeTaskPool::get().spawn(async move { track.check_passable(width) }));
    }
    if let Some(result) = check.as_mut().and_then(check_ready) {
        *check = None;
        notices.write_batch(result.err().map(|error| Notice(format!("Careful: {error}"))));
    }
}
