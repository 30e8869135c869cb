//! What stands on a roof, and who lives there.

use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    Item, Layout, SLOPE, Solid, SolidKind,
    crossing::{BAY, PLANK, SPRING_WIDTH},
    plan::Planner,
};
use crate::games::world::{Breed, Enemy};

/// Each end of a roof is kept clear, to land on and to take off from.
const MARGIN: f32 = 32.0;
const CRATE: Vec2 = Vec2::splat(16.0);
const SIGN: Vec2 = Vec2::new(48.0, 16.0);
const WIDEST_GABLE: f32 = 160.0;
const MOST_ENEMIES: f32 = 3.0;
const ROOM_EACH: f32 = 32.0;
const ROOM_BETWEEN: f32 = 2.0 * Enemy::RADIUS;
/// The heights that a flier keeps between: from the runner's head to well within a jump.
const FLIGHT: Range<f32> = 22.0..44.0;
/// Lifts a flier over the head of whoever rides the ferry.
const FERRY_HEADROOM: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rooftop {
    Bare,
    Gable,
    /// Two crates, with the enemies between them.
    Pen,
    Sign,
    /// Planks that lead up to a gem.
    Perches,
    /// A spring on a crate, under a gem.
    Trampoline,
}

impl Planner<'_> {
    /// Returns the part of the roof that is left for enemies.
    pub fn furnish(&self, rooftop: Rooftop, roof: Rect, layout: &mut Layout) -> Rect {
        let at = |x, y| roof.center() + Vec2::new(x, y);
        let half = roof.half_size().x - MARGIN;
        let beat = |west, east| Rect::from_corners(at(west, 0.0), at(east, 0.0));
        match rooftop {
            Rooftop::Gable => {
                let run = (half + BAY / 2.0).min(WIDEST_GABLE / 2.0);
                let size = Vec2::new(run, run * SLOPE);
                layout.add(SolidKind::Slope { rises: 1.0 }, at(-run, size.y), size);
                layout.add(SolidKind::Slope { rises: -1.0 }, at(0.0, size.y), size);
                layout.add_coins(at(-20.0, size.y), Vec2::X * 40.0, 10.0);
                return beat(-half - BAY, half + BAY);
            }
            Rooftop::Pen if half >= 3.0 * BAY => {
                for x in [-half, half - CRATE.x] {
                    layout.add(SolidKind::Crate, at(x, CRATE.y), CRATE);
                    layout.add_coins(at(x + CRATE.x / 2.0, CRATE.y), Vec2::ZERO, 0.0);
                }
                // A pixel into the crates, so that it is they that a bouncer meets.
                let inside = half - CRATE.x - Enemy::RADIUS + 1.0;
                return beat(-inside, inside);
            }
            Rooftop::Sign if half >= SIGN.x => {
                layout.add(SolidKind::Sign, at(-SIGN.x / 2.0, 3.0 * SIGN.y), SIGN);
                layout.add_coins(at(-18.0, 3.0 * SIGN.y), Vec2::X * 36.0, 0.0);
            }
            Rooftop::Perches if half >= PLANK.x => {
                let step = self.reach.step().min(44.0).floor();
                layout.add(SolidKind::Plank, at(-PLANK.x, step), PLANK);
                layout.add(SolidKind::Plank, at(0.0, 2.0 * step), PLANK);
                layout.add_coins(at(-34.0, step), Vec2::X * 20.0, 0.0);
                layout.items.push(Item::Gem(at(PLANK.x / 2.0, 2.0 * step + 14.0)));
            }
            Rooftop::Trampoline => {
                let (top, height) =
                    (at(-CRATE.x / 2.0, CRATE.y), self.reach.spring_step().min(160.0));
                layout.add(SolidKind::Crate, top, CRATE);
                layout.add(SolidKind::Spring, top, Vec2::new(SPRING_WIDTH, 1.0));
                layout.add_coins(at(0.0, CRATE.y + height * 0.35), Vec2::Y * height * 0.45, 0.0);
                layout.items.push(Item::Gem(at(0.0, CRATE.y + height + 16.0)));
                return beat(BAY, (half + BAY / 2.0).max(BAY + 1.0));
            }
            _ => layout.add_coins(at(-20.0, 0.0), Vec2::X * 40.0, 0.0),
        }
        beat(-half, half)
    }

    /// More of them, and faster, the farther out.
    pub fn populate(&mut self, roof: Rect, beat: Rect, layout: &mut Layout) {
        let clear_of_ends = beat
            .intersect(Rect { min: roof.min + Vec2::X * MARGIN, max: roof.max - Vec2::X * MARGIN });
        let room = (clear_of_ends.width() / ROOM_EACH).clamp(1.0, MOST_ENEMIES);
        let count = self.head_count().min(room as u32);
        // A stretch each, so that one to stomp never hides behind one with spikes.
        let stretch = (clear_of_ends.width() + ROOM_BETWEEN) / count.max(1) as f32;
        for place in 0..count {
            let west = clear_of_ends.min + Vec2::X * stretch * place as f32;
            let own = Rect::from_corners(west, west + Vec2::X * (stretch - ROOM_BETWEEN));
            match self.pick(self.district.character().breeds) {
                Breed::Bouncer => self.add_enemy(Breed::Bouncer, own.center(), beat, layout),
                breed => self.add_enemy(breed, own.center(), own, layout),
            }
        }
    }

    /// Fliers over a ferry are stepping stones for whoever will not wait for it.
    pub fn bridge(&mut self, from: Vec2, gap: f32, layout: &mut Layout) {
        let count = self.head_count().min(2);
        for place in 1..=count {
            let post = from + Vec2::new(gap * place as f32 / (count + 1) as f32, FERRY_HEADROOM);
            let beat = Rect::from_center_half_size(post, Vec2::X * BAY);
            self.add_enemy(Breed::Flier, post, beat, layout);
        }
    }

    /// It starts over `post`, clear of any slope. A flier keeps above all else on its beat too.
    pub fn add_enemy(&mut self, breed: Breed, post: Vec2, mut beat: Rect, layout: &mut Layout) {
        let is_flier = breed == Breed::Flier;
        let reach = Enemy::RADIUS + if is_flier { beat.half_size().x } else { 0.0 };
        let is_in_the_way = |solid: &&Solid| match solid.kind {
            SolidKind::Slope { .. } => true,
            _ => is_flier && solid.blocks(),
        };
        let in_the_way = layout.solids.iter().filter(is_in_the_way);
        let ground = in_the_way.filter_map(|it| it.top_near(post.x, reach)).fold(post.y, f32::max);
        if is_flier {
            (beat.min.y, beat.max.y) = (ground + FLIGHT.start, ground + FLIGHT.end);
        }
        let pace = 1.0.lerp(self.tuning.enemies.top_pace, self.difficulty);
        let position = post.with_y(ground + Enemy::RADIUS + 1.0);
        let enemy = Enemy::new(breed, position, beat, pace * self.pick(&[-1.0, 1.0]));
        layout.items.push(Item::Enemy(enemy.with_phase(self.rng.random())));
    }

    fn head_count(&mut self) -> u32 {
        let expected = self.tuning.enemies.density * 1.0.lerp(2.2, self.difficulty);
        expected as u32 + u32::from(self.rng.random::<f32>() < expected.fract())
    }
}
