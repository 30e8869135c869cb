//! The lap clock, the place in a race, and the read-out of the car's state.

use super::row;
use crate::{
    games::car::{
        Car, CarState,
        ghost::BestLap,
        racer::{Body, Course, Odometer, Player},
        timing::{Timesheet, ordinal, place},
        view::ViewSystems,
    },
    shared::{prelude::*, widgets::column},
    sim::car::Event,
};

pub(super) fn plugin(app: &mut App) {
    let is_at_the_wheel = in_state(CarState::Ready).or_else(in_state(CarState::Driving));
    app.add_systems(
        Update,
        (spawn_dashboard, show_figures).chain().in_set(ViewSystems::Draw).run_if(is_at_the_wheel),
    );
}

#[derive(Component, Clone, Copy)]
enum Figure {
    Clock,
    Lap,
    Best,
    Place,
    Crashes,
    Position,
    Heading,
    Speed,
    Acceleration,
    Steering,
}

fn spawn_dashboard(
    mut commands: Commands,
    _new: Single<(), Added<Player>>,
    setup: Res<Setup<Car>>,
) {
    let boxed = |width: i32, node| {
        panel(column(Node { width: px(width), padding: UiRect::axes(px(5), px(2)), ..node }))
    };
    let (name, figure) =
        if setup.event == Event::Race { ("place", Figure::Place) } else { ("best", Figure::Best) };
    commands.spawn((
        Name::new("Timing"),
        InRun,
        boxed(92, pinned(6.0, 6.0)),
        children![
            (Figure::Clock, label("", TextSize::Large, Ink::Cream), TextLayout::no_wrap()),
            row("lap", Figure::Lap),
            row(name, figure),
            row("crashes", Figure::Crashes),
        ],
    ));
    commands.spawn((
        Name::new("Read-out"),
        InRun,
        boxed(112, pinned(6.0, -20.0)),
        children![
            row("at", Figure::Position),
            row("heading", Figure::Heading),
            row("speed", Figure::Speed),
            row("accel.", Figure::Acceleration),
            row("steering", Figure::Steering),
        ],
    ));
}

fn show_figures(
    figures: Query<(&Figure, &mut Text)>,
    player: Single<(&Body, &Odometer, &Timesheet, &Course), With<Player>>,
    field: Query<(&Timesheet, &Odometer)>,
    (setup, tuning, best): (Res<Setup<Car>>, Res<Tuned<Car>>, Res<BestLap>),
) {
    let (body, odometer, sheet, course) = *player;
    let is_race = setup.event == Event::Race;
    let lap = odometer.laps + u32::from(!sheet.finished);
    let whole = |number: f32| number.round() as i32;
    for (figure, mut text) in figures {
        text.set_if_neq(Text(match figure {
            Figure::Clock if is_race => clock(sheet.ticks),
            Figure::Clock if sheet.finished => clock(sheet.best_lap.unwrap_or_default()),
            Figure::Clock => clock(odometer.lap_ticks),
            Figure::Lap if !course.track.is_loop() => {
                format!("{}%", whole(100.0 * odometer.share().max(0.0)))
            }
            Figure::Lap if is_race => format!("{lap} of {}", tuning.race.laps),
            Figure::Lap => lap.to_string(),
            Figure::Best => best.ticks().map_or("-".into(), clock),
            Figure::Place => ordinal(place((sheet, odometer), field.iter())),
            Figure::Crashes => sheet.crashes.to_string(),
            Figure::Position => {
                format!("{}, {}", whole(body.pose.position.x), whole(body.pose.position.y))
            }
            Figure::Heading => format!("{}°", whole(body.pose.heading())),
            Figure::Speed => format!("{} px/s", whole(body.speed)),
            Figure::Acceleration => format!("{} px/s/s", whole(body.acceleration)),
            Figure::Steering => format!("{}°", whole(body.steering.to_degrees())),
        }));
    }
}
