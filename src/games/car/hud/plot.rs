//! The plot of fitness by generation.

use image::RgbaImage;

use crate::{
    games::car::{garage::Garage, swarm::Swarm, view::ViewSystems},
    shared::{
        pixels::{rgba, to_image},
        prelude::*,
    },
    sim::car::{
        sketch::{draw_disc, draw_line},
        training::Report,
    },
};

/// The fitness at the top of the plot: top speed along the shortest way.
const TOP_FITNESS: f32 = 2.05;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, plot_fitness.in_set(ViewSystems::Draw));
}

#[derive(Component, Default)]
pub struct Plot {
    generations: Option<u32>,
}

impl Plot {
    pub const SIZE: Vec2 = Vec2::new(132.0, 84.0);
}

fn plot_fitness(
    plot: Single<(&mut Plot, &ImageNode)>,
    swarm: Single<&Swarm>,
    (garage, theme): (Res<Garage>, Res<Theme>),
    mut images: ResMut<Assets<Image>>,
) {
    let (mut plot, node) = plot.into_inner();
    if plot.generations.replace(swarm.generations()) == Some(swarm.generations())
        && !theme.is_changed()
    {
        return;
    }
    let (size, history) = (Plot::SIZE, garage.history(&swarm));
    let mut picture = RgbaImage::new(size.x as u32, size.y as u32);
    let step = (size.x - 6.0) / (history.len() as f32 - 1.0).max(9.0);
    let height = |fitness: f32| {
        (size.y - 3.5 - (fitness / TOP_FITNESS).clamp(0.0, 1.0) * (size.y - 6.0)).floor() + 0.5
    };
    // Above this line, a car has finished the lap.
    for x in (0..size.x as u32).step_by(4) {
        let from = Vec2::new(x as f32 + 0.5, height(1.0));
        draw_line(&mut picture, from, from + Vec2::X, 0.5, rgba(theme[Ink::Slate]));
    }
    let curves: [(fn(&Report) -> f32, _); 2] =
        [(|it| it.mean, Ink::Cyan), (|it| it.best, Ink::Gold)];
    for (fitness, ink) in curves {
        let points = (0_u16..)
            .zip(&history)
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
