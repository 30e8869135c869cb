//! The training panel: figures, a plot of fitness by generation, and the leader's network.

use super::{network::Diagram, plot::Plot, row};
use crate::{
    games::car::{
        CarState,
        swarm::{FLAT_OUT, Swarm},
        view::ViewSystems,
    },
    shared::{prelude::*, widgets::column},
};

/// What the panel takes from the right of the stage.
pub const LAB_WIDTH: f32 = 150.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_lab, show_figures)
            .chain()
            .in_set(ViewSystems::Draw)
            .run_if(in_state(CarState::Training)),
    );
}

#[derive(Component)]
enum Figure {
    Generation,
    Driving,
    Champion,
    Speed,
}

fn spawn_lab(mut commands: Commands, _new: Single<(), Added<Swarm>>, images: Res<Assets<Image>>) {
    let canvas = |size: Vec2| {
        let node = Node { width: px(size.x), height: px(size.y), ..default() };
        (node, Fill(Ink::Deep, 1.0), ImageNode::new(images.reserve_handle()))
    };
    let caption = |words: [(&'static str, Ink); 3]| {
        let line = Node {
            justify_content: JustifyContent::SpaceBetween,
            margin: px(5).top(),
            ..default()
        };
        (
            line,
            Children::spawn(SpawnIter(
                words.into_iter().map(|(word, ink)| label(word, TextSize::Small, ink)),
            )),
        )
    };
    let node = Node { width: px(LAB_WIDTH - 6.0), padding: px(5).into(), ..pinned(-6.0, 6.0) };
    commands.spawn((
        Name::new("Training"),
        InRun,
        panel(column(node)),
        children![
            label("Training", TextSize::Large, Ink::Cyan),
            row("generation", Figure::Generation),
            row("driving", Figure::Driving),
            row("champion", Figure::Champion),
            row("speed", Figure::Speed),
            caption([("fitness", Ink::Steel), ("best", Ink::Gold), ("mean", Ink::Cyan)]),
            (Plot::default(), canvas(Plot::SIZE)),
            caption([("beams", Ink::Steel), ("the leader", Ink::Gold), ("pedal", Ink::Steel)]),
            (Diagram, canvas(Diagram::SIZE)),
            caption([("speed", Ink::Steel), ("", Ink::Steel), ("wheel", Ink::Steel)]),
        ],
    ));
}

fn show_figures(figures: Query<(&Figure, &mut Text)>, swarm: Single<&Swarm>) {
    let lap = swarm.champion().and_then(|champion| champion.lap_seconds);
    for (figure, mut text) in figures {
        text.set_if_neq(Text(match (figure, swarm.pace.speed) {
            (Figure::Generation, _) => swarm.generations().saturating_add(1).to_string(),
            (Figure::Driving, _) => {
                format!("{} of {}", swarm.driving().count(), swarm.evolution.entries().count())
            }
            (Figure::Champion, _) => {
                lap.map_or("none yet".into(), |seconds| format!("{seconds:.2} s"))
            }
            (Figure::Speed, 1) => "real time".into(),
            (Figure::Speed, FLAT_OUT) => "flat out".into(),
            (Figure::Speed, speed) => format!("×{speed}"),
        }));
    }
}
