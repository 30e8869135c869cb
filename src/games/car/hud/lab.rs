//! The training panel: figures, a plot of fitness by generation, and the leader's network.

use image::RgbaImage;

use super::{column, row};
use crate::{
    games::car::{
        CarState,
        racer::{Beams, Body, Course, Player},
        swarm::Swarm,
        trainer::FLAT_OUT,
        view::{ViewSystems, rgba, to_image},
    },
    shared::prelude::*,
    sim::car::{
        Activity, Network,
        sketch::{draw_disc, draw_line},
        training::Report,
    },
};

/// What the panel takes from the right of the stage.
pub const LAB_WIDTH: f32 = 150.0;
const PLOT: Vec2 = Vec2::new(132.0, 84.0);
const NETWORK: Vec2 = Vec2::new(132.0, 108.0);
/// The fitness at the top of the plot: top speed along the shortest way.
const TOP_FITNESS: f32 = 2.05;
const HAIR: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_lab, show_figures, plot_fitness, draw_network)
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

#[derive(Component, Default)]
struct Plot {
    generations: Option<u32>,
}

#[derive(Component)]
struct Diagram;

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
            (Plot::default(), canvas(PLOT)),
            caption([("beams", Ink::Steel), ("the leader", Ink::Gold), ("pedal", Ink::Steel)]),
            (Diagram, canvas(NETWORK)),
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

fn plot_fitness(
    plot: Single<(&mut Plot, &ImageNode)>,
    swarm: Single<&Swarm>,
    theme: Res<Theme>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut plot, node) = plot.into_inner();
    if plot.generations.replace(swarm.generations()) == Some(swarm.generations())
        && !theme.is_changed()
    {
        return;
    }
    let mut picture = RgbaImage::new(PLOT.x as u32, PLOT.y as u32);
    let step = (PLOT.x - 6.0) / (swarm.history.len() as f32 - 1.0).max(9.0);
    let height = |fitness: f32| {
        (PLOT.y - 3.5 - (fitness / TOP_FITNESS).clamp(0.0, 1.0) * (PLOT.y - 6.0)).floor() + 0.5
    };
    // Above this line, a car has finished the lap.
    for x in (0..PLOT.x as u32).step_by(4) {
        let from = Vec2::new(x as f32 + 0.5, height(1.0));
        draw_line(&mut picture, from, from + Vec2::X, HAIR, rgba(theme[Ink::Slate]));
    }
    let curves: [(fn(&Report) -> f32, _); 2] =
        [(|it| it.mean, Ink::Cyan), (|it| it.best, Ink::Gold)];
    for (fitness, ink) in curves {
        let points = (0_u16..)
            .zip(&swarm.history)
            .map(|(x, it)| Vec2::new(3.0 + f32::from(x) * step, height(fitness(it))));
        for (from, to) in points.clone().zip(points.clone().skip(1)) {
            draw_line(&mut picture, from, to, 0.7, rgba(theme[ink]));
        }
        if let Some(last) = points.last() {
            draw_disc(&mut picture, last, 2.0, rgba(theme[ink]));
        }
    }
    images.insert(&node.image, to_image(picture)).ok();
}

/// Cyan is positive and pink negative, and the stronger, the brighter.
fn draw_network(
    node: Single<&ImageNode, With<Diagram>>,
    swarm: Single<&Swarm, Changed<Swarm>>,
    leader: Single<(&Body, &Beams, &Course), With<Player>>,
    theme: Res<Theme>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some(network) = swarm.leader().map(|entry| swarm.evolution.network(entry)) else { return };
    let (body, beams, course) = *leader;
    let senses: Vec<f32> = Network::senses(beams, body.speed, &course.chassis).collect();
    let Activity { hidden, outputs } = network.think(senses.iter().copied());
    let layers = [&senses[..], &hidden, &outputs];
    let place = |layer: usize, neuron: usize| {
        let share =
            Vec2::new(layer as f32 / 2.0, (neuron as f32 + 0.5) / layers[layer].len() as f32);
        (Vec2::new(9.0, 2.0) + share * (NETWORK - Vec2::new(18.0, 4.0))).floor() + 0.5
    };
    let shade = |value: f32| {
        let ink = if value < 0.0 { Ink::Pink } else { Ink::Cyan };
        rgba(theme[Ink::Dusk].mix(&theme[ink], value.abs().min(1.0)))
    };

    let mut picture = RgbaImage::new(NETWORK.x as u32, NETWORK.y as u32);
    for neuron in 0..hidden.len() {
        let inward = senses.iter().zip(&network.inputs).enumerate();
        let inward = inward.map(|(it, (sense, weights))| (place(0, it), sense * weights[neuron]));
        let outward = network.outputs.iter().enumerate();
        let outward = outward.map(|(it, weights)| (place(2, it), hidden[neuron] * weights[neuron]));
        for (end, signal) in inward.chain(outward).filter(|(_, signal)| signal.abs() > 0.08) {
            draw_line(
                &mut picture,
                place(1, neuron),
                end,
                HAIR,
                shade(0.7 * signal / (1.0 + signal.abs())),
            );
        }
    }
    for (layer, values) in layers.iter().enumerate() {
        for (neuron, &value) in values.iter().enumerate() {
            draw_disc(&mut picture, place(layer, neuron), 4.5, rgba(theme[Ink::Steel]));
            draw_disc(&mut picture, place(layer, neuron), 3.5, shade(value));
        }
    }
    images.insert(&node.image, to_image(picture)).ok();
}
