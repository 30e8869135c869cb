//! The solids round one point at one tick, and rapier's answers about them.
//!
//! Rapier's sets are built afresh from the chunks for each question. They hold a handful of
//! colliders, in the chunks' own order, so no answer depends on what was spawned or asked before.

use bevy::prelude::*;
use bevy_rapier2d::{
    parry::{
        partitioning::{Bvh, BvhBuildStrategy},
        query::{DefaultQueryDispatcher, ShapeCastOptions},
        shape::Shape,
    },
    rapier::{
        control::{CharacterLength, KinematicCharacterController},
        math::Pose as Isometry,
        prelude::{ColliderBuilder, ColliderSet, QueryPipeline, RigidBodySet},
    },
};

use super::{Layout, Solid, town::chunk_offset};
use crate::sim::TICK_SECONDS;

/// The gap that is kept between a moving shape and the solids.
pub const SKIN: f32 = 0.05;
/// Farther than anything reaches or moves in a tick.
const RANGE: f32 = 56.0;

pub struct Terrain(Vec<Surface>);

/// A solid where it is now.
#[derive(Clone, Copy)]
pub struct Surface {
    pub solid: Solid,
    /// In this tick.
    pub moved: Vec2,
}

/// Where a shape first touches a solid.
pub struct Hit {
    /// Of the motion, from 0 to 1.
    pub share: f32,
    pub normal: Vec2,
}

impl Terrain {
    /// What is near `centre`, with all positions measured from the chunk `origin`.
    pub fn near<'a>(
        centre: Vec2,
        origin: i32,
        clock: u32,
        layouts: impl IntoIterator<Item = &'a Layout>,
    ) -> Self {
        let mut surfaces = Vec::new();
        for layout in layouts {
            let offset = chunk_offset(layout.index, origin);
            for solid in &layout.solids {
                let sway = solid.sway(clock);
                let placed = solid.shifted(offset + sway);
                if centre.clamp(placed.area.min, placed.area.max).abs_diff_eq(centre, RANGE) {
                    let moved = sway - solid.sway(clock.saturating_sub(1));
                    surfaces.push(Surface { solid: placed, moved });
                }
            }
        }
        Self(surfaces)
    }

    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.0.iter()
    }

    /// Each surface that is within `reach` of `x`, with its height there.
    pub fn tops(&self, x: f32, reach: f32) -> impl Iterator<Item = (f32, &Surface)> {
        self.0.iter().filter_map(move |it| Some((it.solid.top_near(x, reach)?, it)))
    }

    /// Moves a shape with the character controller, which slides it along what it meets.
    /// Returns how far it got.
    pub fn slide(&self, shape: &dyn Shape, from: Vec2, motion: Vec2) -> Vec2 {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            // The runner does that itself, since it knows planks.
            snap_to_ground: None,
            normal_nudge_factor: SKIN / 10.0,
            ..default()
        };
        self.ask(from, |scene| {
            controller.move_shape(TICK_SECONDS, scene, shape, &Isometry::IDENTITY, motion, drop)
        })
        .translation
    }

    /// The first solid in the way of a shape.
    pub fn cast(&self, shape: &dyn Shape, from: Vec2, motion: Vec2) -> Option<Hit> {
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..default() };
        let (_, hit) =
            self.ask(from, |scene| scene.cast_shape(&Isometry::IDENTITY, motion, shape, options))?;
        Some(Hit { share: hit.time_of_impact, normal: hit.normal1 })
    }

    /// Puts a question to the blocking solids, as seen from `centre`.
    fn ask<T>(&self, centre: Vec2, question: impl FnOnce(&QueryPipeline) -> T) -> T {
        let (mut colliders, mut boxes) = (ColliderSet::new(), Vec::new());
        let nearby = Rect::from_center_half_size(centre, Vec2::splat(RANGE));
        for Surface { solid, .. } in self.0.iter().filter(|it| it.solid.blocks()) {
            // Casts are the more exact the smaller the shapes.
            let Some(solid) = solid.cut_to(nearby) else { continue };
            let place = solid.area.center() - centre;
            let collider = ColliderBuilder::new(solid.collider().raw).translation(place).build();
            boxes.push(collider.compute_aabb());
            colliders.insert(collider);
        }
        question(&QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            bodies: &RigidBodySet::new(),
            colliders: &colliders,
            filter: default(),
        })
    }
}
