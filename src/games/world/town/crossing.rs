//! The ways from one roof to the next. Each can be taken in both directions.

use bevy::prelude::*;

use super::{Layout, Reach, SLOPE, STREET, Solid, SolidKind};
use crate::sim::ticks;

/// Widths are multiples of this, which is one bay of a facade.
pub const BAY: f32 = 16.0;
/// No two neighbouring roofs differ by more.
pub const MOST_RISE: f32 = 128.0;
pub const PLANK: Vec2 = Vec2::new(48.0, 6.0);
pub const SPRING_WIDTH: f32 = 16.0;
/// The far side of a gap should be in view, however strong the jump.
const WIDEST_LEAP: f32 = 160.0;
const RUNG_WIDTH: f32 = 32.0;
const MOST_RUNGS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Leap,
    /// Stepping stones over a wide gap.
    Planks,
    Ferry,
    Lift,
    /// Planks one above another, up a wall.
    Ladder,
    /// At the foot of a wall.
    Spring,
    Ramp,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub way: Way,
    pub gap: f32,
    /// Towards the east.
    pub rise: f32,
    planks: u32,
}

impl Way {
    /// The least and the greatest difference in height that it is built for.
    pub fn rises(self) -> (f32, f32) {
        match self {
            Self::Leap | Self::Planks => (0.0, 56.0),
            Self::Ferry => (0.0, 0.0),
            Self::Ramp => (32.0, 72.0),
            Self::Lift | Self::Ladder | Self::Spring => (80.0, MOST_RISE),
        }
    }

    /// `effort` is the share of the reach to ask for. `None` if the runner could not make it.
    pub fn across(self, rise: f32, effort: f32, reach: &Reach) -> Option<Crossing> {
        let bays = |width: f32| (width / BAY).floor() * BAY;
        let leap = |rise| reach.gap(rise).map(|gap| bays(gap.min(WIDEST_LEAP) * effort));
        let (gap, planks) = match self {
            _ if rise.abs() > MOST_RISE => return None,
            // One bay would be a crack, and not a gap.
            Self::Leap => (leap(rise).map(|gap| if gap > BAY { gap } else { 0.0 })?, 0.0),
            Self::Planks => {
                let planks = if effort > 0.7 { 2.0 } else { 1.0 };
                let gap = leap(rise / (planks + 1.0)).filter(|&gap| gap > 0.0)?;
                (gap + planks * (PLANK.x + gap), planks)
            }
            Self::Ferry => (bays(144.0 + 80.0 * effort), 0.0),
            Self::Lift => (PLANK.x + BAY, 0.0),
            Self::Ladder => (0.0, (rise.abs() / reach.step()).floor()),
            Self::Spring if rise.abs() > reach.spring_step() => return None,
            Self::Spring => (0.0, 0.0),
            Self::Ramp => (rise.abs() / SLOPE, 0.0),
        };
        (planks <= MOST_RUNGS).then_some(Crossing { way: self, gap, rise, planks: planks as u32 })
    }
}

impl Crossing {
    /// Builds it eastwards from the edge of a roof. Shuttles move at `speed`.
    pub fn build(self, from: Vec2, speed: f32, layout: &mut Layout) {
        let Self { way, gap, rise, planks } = self;
        let span = Vec2::new(gap, rise);
        let (low, high) = (from.y + rise.min(0.0), from.y + rise.max(0.0));
        let foot_of_wall =
            |width: f32| Vec2::new(from.x - if rise > 0.0 { width } else { 0.0 }, low);
        let shares = (1..=planks).map(|plank| plank as f32 / (planks + 1) as f32);
        let shuttle = |corner, travel: Vec2| {
            let period = ticks(2.0 * travel.length().max(PLANK.x) / speed);
            Solid::new(SolidKind::Shuttle { travel, period }, corner, PLANK.x, PLANK.y)
        };
        match way {
            Way::Leap if gap > 0.0 => {
                layout.add_coins(from - Vec2::X * 8.0, span + Vec2::X * 16.0, 32.0)
            }
            Way::Leap => {}
            Way::Planks => {
                for share in shares {
                    let corner = from + Vec2::new((gap + PLANK.x) * share - PLANK.x, rise * share);
                    layout.add(SolidKind::Plank, corner.round(), PLANK);
                    layout.add_coins(corner + Vec2::X * 14.0, Vec2::X * 20.0, 0.0);
                }
            }
            Way::Ferry => {
                layout.solids.push(shuttle(from, Vec2::X * (gap - PLANK.x)));
                layout.add_coins(from + Vec2::X * PLANK.x, Vec2::X * (gap - 2.0 * PLANK.x), 0.0);
            }
            Way::Lift => {
                layout.solids.push(shuttle(from + Vec2::X * BAY / 2.0, Vec2::Y * rise));
                layout.add_coins(from + Vec2::X * gap / 2.0, Vec2::Y * rise, 0.0);
            }
            Way::Ladder => {
                for share in shares {
                    let corner = foot_of_wall(RUNG_WIDTH) + Vec2::Y * (rise.abs() * share).round();
                    layout.add(SolidKind::Plank, corner, PLANK.with_x(RUNG_WIDTH));
                    layout.add_coins(corner + Vec2::X * RUNG_WIDTH / 2.0, Vec2::ZERO, 0.0);
                }
            }
            Way::Spring => {
                let corner = foot_of_wall(SPRING_WIDTH);
                layout.add(SolidKind::Spring, corner, Vec2::new(SPRING_WIDTH, 1.0));
                let above = corner + Vec2::new(SPRING_WIDTH / 2.0, 32.0);
                layout.add_coins(above, Vec2::Y * (rise.abs() - 32.0), 0.0);
            }
            Way::Ramp => {
                layout.add(SolidKind::Building, from.with_y(low), Vec2::new(gap, low - STREET));
                let slope = SolidKind::Slope { rises: rise.signum() };
                layout.add(slope, from.with_y(high), span.abs());
                layout.add_coins(from + span * 0.25 + Vec2::Y * 4.0, span * 0.5, 0.0);
            }
        }
    }
}
