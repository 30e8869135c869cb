//! Many episodes of one environment, in blocks that threads share.

use fearless_simd::{Level, dispatch};
use image::RgbaImage;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use super::{
    block::Block,
    crew::Crew,
    env::{Env, Recording, States},
    rows::{Results, Views},
};

/// How a batch is run, whatever its game.
pub struct Plan {
    pub size: usize,
    pub threads: usize,
    /// In steps.
    pub time_limit: Option<i64>,
    /// Whether to keep each episode's actions, for a replay.
    pub records: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Batch<E: Env> {
    pub env: E,
    pub size: usize,
    /// Of one observation.
    pub shape: Vec<usize>,
    crew: Crew,
    /// All but the last are full.
    blocks: Vec<Block<E>>,
}

impl<E: Env> Batch<E> {
    pub fn new(env: E, Plan { size, threads, time_limit, records }: Plan) -> Self {
        let time_limit = time_limit.unwrap_or(i64::MAX);
        let block = |first| Block::new(&env, E::BLOCK.min(size - first), time_limit, records);
        let blocks = (0..size).step_by(E::BLOCK).map(block).collect();
        Self { shape: env.space().shape, size, crew: Crew::new(threads), blocks, env }
    }

    pub fn restart(&mut self, index: usize, seed: Option<u64>) {
        self.blocks[index / E::BLOCK].restart(&self.env, index % E::BLOCK, seed);
    }

    pub fn is_over(&self, index: usize) -> bool {
        let (block, index) = self.find(index);
        block.are_over[index]
    }

    pub fn observe(&mut self, mut views: Views<E::Value>) -> PyResult<()> {
        let (env, width, share) = (&self.env, self.shape.iter().product(), self.share());
        let size = |blocks: &[Block<E>]| blocks.iter().map(Block::size).sum();
        let jobs = self.blocks.chunks(share).map(|it| (it, views.take::<E>(size(it), width)));
        self.crew.work(jobs, |(blocks, mut views)| {
            for block in blocks {
                env.show(&block.states, 0, views.take::<E>(block.size(), width));
            }
        })
    }

    pub fn step(
        &mut self,
        actions: &[E::Action],
        mut views: Views<E::Value>,
        mut results: Results,
    ) -> PyResult<()> {
        let (env, width, share) = (&self.env, self.shape.iter().product(), self.share());
        let shares = self.blocks.chunks_mut(share).zip(actions.chunks(share * E::BLOCK));
        let jobs = shares.map(|(blocks, actions)| {
            (blocks, actions, views.take::<E>(actions.len(), width), results.take(actions.len()))
        });
        self.crew.work(jobs, |(blocks, actions, mut views, mut results)| {
            for (block, actions) in blocks.iter_mut().zip(actions.chunks(E::BLOCK)) {
                let (views, results) =
                    (views.take::<E>(actions.len(), width), results.take(actions.len()));
                // The plain rules, compiled for the newest instructions that the processor has.
                dispatch!(Level::new(), _ => block.step(env, actions, views, results));
            }
        })
    }

    pub fn render(&self, index: usize) -> RgbaImage {
        let (block, index) = self.find(index);
        self.env.render(block.seeds[index], &block.states.copy_of(index))
    }

    /// `None` if actions are not kept.
    pub fn replay(&self, index: usize) -> Option<Recording> {
        let (block, index) = self.find(index);
        Some(self.env.replay(block.seeds[index], block.records.get(index)?))
    }

    /// An episode's block, and its place there.
    fn find(&self, index: usize) -> (&Block<E>, usize) {
        (&self.blocks[index / E::BLOCK], index % E::BLOCK)
    }

    /// The blocks that one thread takes.
    fn share(&self) -> usize {
        self.blocks.len().div_ceil((self.size / E::LEAST_SHARE).clamp(1, self.crew.threads()))
    }
}
