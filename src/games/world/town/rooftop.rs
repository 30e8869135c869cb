//! What stands on a roof, and who lives there.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    Item, Layout, SLOPE, SolidKind,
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
    /// Furnishes the roof that runs east from `corner`. Returns the part that enemies may walk.
    pub fn furnish(&self, rooftop: Rooftop, corner: Vec2, width: f32, layout: &mut Layout) -> Rect {
        let middle = corner + Vec2::X * width / 2.0;
        let at = |x, y| middle + Vec2::new(x, y);
        let half = width / 2.0 - MARGIN;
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
    pub fn populate(&mut self, beat: Rect, layout: &mut Layout) {
        let expected = self.tuning.enemies.density * 0.9.lerp(2.0, self.difficulty);
        let room = (beat.width() / (2.0 * BAY)).clamp(1.0, MOST_ENEMIES);
        let count = (expected + self.rng.random_range(0.0..0.999)).min(room) as u32;
        for place in 0..count {
            let breed = self.pick(self.district.character().breeds);
            self.add_enemy(breed, beat, (place as f32 + 0.5) / count as f32, layout);
        }
    }

    /// It starts on top of whatever is a `share` of the way along its beat.
    pub fn add_enemy(&mut self, breed: Breed, beat: Rect, share: f32, layout: &mut Layout) {
        let x = beat.min.x.lerp(beat.max.x, share);
        let slopes = layout.solids.iter().filter(|it| matches!(it.kind, SolidKind::Slope { .. }));
        let top_near = |x, reach| {
            slopes.clone().filter_map(|it| it.top_near(x, reach)).fold(beat.min.y, f32::max)
        };
        let mut position = Vec2::new(x, top_near(x, Enemy::RADIUS) + Enemy::RADIUS + 1.0);
        let mut beat = beat;
        if breed == Breed::Flier {
            // From head height to well above it, over the highest point of the roof.
            position = beat.center().with_y(top_near(beat.center().x, beat.half_size().x) + 44.0);
            beat = Rect::from_center_half_size(position, Vec2::new(beat.half_size().x, 22.0));
        }
        let pace = 1.0.lerp(self.tuning.enemies.top_pace, self.difficulty);
        let enemy = Enemy::new(breed, position, beat, pace * self.pick(&[-1.0, 1.0]));
        layout.items.push(Item::Enemy(enemy.with_phase(share)));
    }
}
