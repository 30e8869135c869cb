//! All that is in one chunk, measured from its west end.

use bevy::prelude::*;

use super::{
    District, STREET, Solid, SolidKind,
    crossing::Way,
    plan::{Planner, first_height},
    rooftop::Rooftop,
};
use crate::games::world::{Breed, Enemy, Tuning};

/// What is remembered of a chunk is one bit for each item.
const MOST_ITEMS: usize = u128::BITS as usize;
const COIN_SPACING: f32 = 20.0;
/// From the surface that a coin floats over to its middle.
const COIN_LIFT: f32 = 13.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub index: i32,
    pub district: District,
    pub solids: Vec<Solid>,
    pub items: Vec<Item>,
}

/// Something that can be taken or defeated for good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Coin(Vec2),
    Gem(Vec2),
    Enemy(Enemy),
    /// Stands on the chunk's doorstep.
    Checkpoint,
}

/// A safe place on a chunk's first roof, where a run starts and starts again.
pub fn doorstep(seed: u64, chunk: i32) -> Vec2 {
    Vec2::new(64.0, first_height(seed, chunk))
}

impl Layout {
    pub fn generate(seed: u64, index: i32, tuning: &Tuning) -> Self {
        let mut planner = Planner::new(seed, index, tuning);
        let district = planner.district;
        let mut layout = Self { index, district, solids: Vec::new(), items: Vec::new() };
        if index % tuning.town.checkpoint_chunks as i32 == 0 {
            layout.items.push(Item::Checkpoint);
        }

        let mut x = 0.0;
        for (place, lot) in planner.lots().into_iter().enumerate() {
            let corner = Vec2::new(x, lot.height);
            layout.add(SolidKind::Building, corner, Vec2::new(lot.width, lot.height - STREET));
            let roof = Rect::from_corners(corner, corner + Vec2::X * lot.width);
            let is_calm = (-1..=0).contains(&index);
            match (index, place) {
                // The run opens on coins, and then one walker.
                (0, 0) => layout.add_coins(corner + Vec2::X * 130.0, Vec2::X * 100.0, 0.0),
                (0, 1) => {
                    let beat = planner.furnish(Rooftop::Bare, roof, &mut layout);
                    if tuning.enemies.density > 0.0 {
                        planner.add_enemy(Breed::Walker, beat.center(), beat, &mut layout);
                    }
                }
                // A doorstep is safe.
                (_, 0) => {}
                _ => {
                    let rooftop = planner.pick(district.character().rooftops);
                    let beat = planner.furnish(rooftop, roof, &mut layout);
                    if !is_calm {
                        planner.populate(roof, beat, &mut layout);
                    }
                }
            }
            if lot.exit.way == Way::Ferry && !is_calm {
                planner.bridge(roof.max, lot.exit.gap, &mut layout);
            }
            lot.exit.build(roof.max, tuning.town.platform_speed, &mut layout);
            x += lot.width + lot.exit.gap;
        }
        layout.items.truncate(MOST_ITEMS);
        layout
    }

    /// A solid, from the left end of its top.
    pub(super) fn add(&mut self, kind: SolidKind, corner: Vec2, size: Vec2) {
        self.solids.push(Solid::new(kind, corner, size.x, size.y));
    }

    /// Coins over a line, bowed upwards by `arch` in its middle.
    pub(super) fn add_coins(&mut self, from: Vec2, span: Vec2, arch: f32) {
        let gaps = (span.length() / COIN_SPACING).round();
        self.items.extend((0..=gaps as u32).map(|coin| {
            let share = coin as f32 / gaps.max(1.0);
            let lift = COIN_LIFT + 4.0 * arch * share * (1.0 - share);
            Item::Coin((from + span * share + Vec2::Y * lift).round())
        }));
    }
}
