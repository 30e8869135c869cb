//! The leader's network, as it thinks.

use image::RgbaImage;

use crate::{
    games::car::{
        racer::{Beams, Body, Course, Player},
        swarm::Swarm,
        view::ViewSystems,
    },
    shared::{
        pixels::{rgba, to_image},
        prelude::*,
    },
    sim::car::{
        Activity, Network,
        sketch::{draw_disc, paint},
        track::pixel_at,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_network.in_set(ViewSystems::Draw));
}

#[derive(Component)]
pub struct Diagram;

impl Diagram {
    pub const SIZE: Vec2 = Vec2::new(132.0, 108.0);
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
    let size = Diagram::SIZE;
    let place = |layer: usize, neuron: usize| {
        let share =
            Vec2::new(layer as f32 / 2.0, (neuron as f32 + 0.5) / layers[layer].len() as f32);
        (Vec2::new(9.0, 2.0) + share * (size - Vec2::new(18.0, 4.0))).floor() + 0.5
    };
    let shade = |value: f32| {
        let ink = if value < 0.0 { Ink::Pink } else { Ink::Cyan };
        rgba(theme[Ink::Dusk].mix(&theme[ink], value.abs().min(1.0)))
    };

    let mut picture = RgbaImage::new(size.x as u32, size.y as u32);
    for neuron in 0..hidden.len() {
        let inward = senses.iter().zip(&network.inputs).enumerate();
        let inward = inward.map(|(it, (sense, weights))| (place(0, it), sense * weights[neuron]));
        let outward = network.outputs.iter().enumerate();
        let outward = outward.map(|(it, weights)| (place(2, it), hidden[neuron] * weights[neuron]));
        for (end, signal) in inward.chain(outward).filter(|(_, signal)| signal.abs() > 0.08) {
            let colour = shade(0.7 * signal / (1.0 + signal.abs()));
            hairline(place(1, neuron), end).for_each(|pixel| paint(&mut picture, pixel, colour));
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

/// Each pixel once, since there are dozens of lines in every frame.
fn hairline(from: Vec2, to: Vec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps as u32).map(move |step| pixel_at(from.lerp(to, step as f32 / steps)))
}
