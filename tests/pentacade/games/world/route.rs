//! Finds a way across the roofs by trying moves with the real physics. It knows no plan of them.

use std::collections::{BinaryHeap, HashSet};

use bevy::prelude::*;
use pentacade::{
    data::Intent,
    games::world::{Action, CHUNK_WIDTH, Layout, Runner, STREET, SolidKind, Terrain, Tuning},
};

use super::assert_outside_solids;

const MOST_TRIES: usize = 60_000;
const LONGEST_FLIGHT: usize = 900;
const FAR: f32 = 10_000.0;

/// Whether to jump, and how many pixels ahead to steer for. They are tried in this order.
const MOVES: [(bool, f32); 13] = [
    (false, FAR),
    (true, FAR),
    (false, 0.0),
    (true, 48.0),
    (true, 96.0),
    (true, 0.0),
    (false, 40.0),
    (true, 144.0),
    (true, 72.0),
    (true, 24.0),
    (true, 192.0),
    (false, 12.0),
    (false, -40.0),
];

/// Standing somewhere, and how it got there.
struct Stop {
    runner: Runner,
    origin: i32,
    clock: u32,
    previous: Option<usize>,
    intents: Vec<Intent<Action>>,
}

pub struct Search<'a> {
    pub layouts: &'a [Layout],
    pub tuning: &'a Tuning,
}

impl Stop {
    /// From the west end of a chunk.
    fn x(&self, chunk: i32) -> f32 {
        self.runner.feet.x + (self.origin - chunk) as f32 * CHUNK_WIDTH
    }
}

impl Search<'_> {
    /// The intents that lead from standing on one chunk's first roof to another's, or beyond.
    pub fn route(&self, from: i32, to: i32) -> Option<Vec<Intent<Action>>> {
        let first_roof = self.layouts.iter().find(|it| it.index == from)?.solids[0].area;
        let runner = Runner::standing(Vec2::new(64.0, first_roof.max.y));
        let way = (to - from).signum() as f32;
        let mut stops =
            vec![Stop { runner, origin: from, clock: 0, previous: None, intents: vec![] }];
        let mut seen = HashSet::new();
        // By progress: the stop, and how many moves are left to try from it.
        let mut open = BinaryHeap::from([(i32::MIN, MOVES.len(), 0)]);
        for _ in 0..MOST_TRIES {
            let (progress, left, index) = open.pop()?;
            if left > 1 {
                open.push((progress, left - 1, index));
            }
            let (jumps, ahead) = MOVES[MOVES.len() - left];
            let Some(stop) = self.try_move(&stops[index], jumps, ahead * way) else { continue };
            if !seen.insert(self.key(&stop)) {
                continue;
            }
            let progress = stop.x(from) * way + stop.runner.feet.y / 4.0;
            let has_arrived = (stop.x(to) - 64.0) * way >= 0.0;
            open.push((progress as i32, MOVES.len(), stops.len()));
            stops.push(Stop { previous: Some(index), ..stop });
            if has_arrived {
                let back = std::iter::successors(stops.last(), |it| Some(&stops[it.previous?]));
                let back: Vec<_> = back.collect();
                return Some(back.iter().rev().flat_map(|stop| stop.intents.clone()).collect());
            }
        }
        None
    }

    /// Lasts a few ticks, and then until the runner stands again.
    fn try_move(&self, from: &Stop, jumps: bool, ahead: f32) -> Option<Stop> {
        let mut stop = Stop { intents: Vec::new(), ..*from };
        let run = &self.tuning.run;
        let least_ticks = if ahead.abs() == FAR { 4 } else { 12 };
        while stop.intents.len() < least_ticks || !stop.runner.is_grounded {
            let left = from.runner.feet.x + ahead - stop.x(from.origin);
            let can_stop_from = (run.friction * run.air_control * left.abs()).sqrt();
            let axis =
                if left.abs() < 1.0 { 0.0 } else { can_stop_from.copysign(left) / run.speed };
            let is_aloft = !stop.runner.is_grounded && stop.runner.velocity.y > -100.0;
            let intent = Intent::default()
                .with_axis(Action::Run, axis)
                .with_held(Action::Jump, jumps && (stop.intents.is_empty() || is_aloft))
                .following(
                    stop.intents.last().or(from.intents.last()).copied().unwrap_or_default(),
                );
            stop.intents.push(intent);
            stop.clock += 1;
            let terrain = Terrain::near(stop.runner.feet, stop.origin, stop.clock, self.layouts);
            stop.runner.advance(intent, &terrain, self.tuning);
            if stop.runner.feet.y < STREET || stop.intents.len() > LONGEST_FLIGHT {
                return None;
            }
            assert_outside_solids(&stop.runner, &terrain);
            let chunks = (stop.runner.feet.x / CHUNK_WIDTH).floor();
            stop.origin += chunks as i32;
            stop.runner.feet.x -= chunks * CHUNK_WIDTH;
        }
        Some(stop)
    }

    /// Stops with one key are as good as each other. Time matters only beside a shuttle.
    fn key(&self, stop: &Stop) -> (i32, IVec2, i32, Option<u32>) {
        let phase = self.layouts.iter().find_map(|layout| {
            layout.solids.iter().find_map(|solid| {
                let SolidKind::Shuttle { travel, period } = solid.kind else { return None };
                let beside = solid.area.min.x - 32.0..solid.area.max.x + travel.x + 32.0;
                beside.contains(&stop.x(layout.index)).then_some(stop.clock % period / 12)
            })
        });
        let Runner { feet, velocity, .. } = stop.runner;
        (stop.origin, feet.as_ivec2(), (velocity.x / 20.0) as i32, phase)
    }
}

/// The intents as an input script.
pub fn script(intents: &[Intent<Action>]) -> String {
    let line = |(tick, intent): (usize, &Intent<Action>)| {
        let jump = if intent.held(Action::Jump) { "jump" } else { "" };
        format!("{tick} run={} {jump}\n", intent.axis(Action::Run))
    };
    intents.iter().enumerate().map(line).collect()
}
