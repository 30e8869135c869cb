//! What is kept of chunks that have been swept away. Neither part is slower to copy far out.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Tuning, chunks::Home};

const CHUNKS_A_PAGE: i32 = 64;

/// The tuning that each chunk was first made with, so that it keeps its shape.
///
/// The chunks made so far are one unbroken range. Each entry holds that range as it was when a
/// tuning was last used, so the first entry that has a chunk is the one that made it.
#[derive(Clone, Default, Serialize)]
pub struct Atlas(Vec<(RangeInclusive<i32>, Arc<Tuning>)>);

impl Atlas {
    pub fn tuning_of(&self, chunk: i32) -> Option<&Tuning> {
        self.0.iter().find(|(chunks, _)| chunks.contains(&chunk)).map(|(_, tuning)| &**tuning)
    }

    /// Notes that a chunk is made with `tuning`, unless it was made before.
    pub fn note(&mut self, chunk: i32, tuning: &Tuning) {
        if self.tuning_of(chunk).is_some() {
            return;
        }
        let known = self.0.last().map_or(chunk..=chunk, |(chunks, _)| chunks.clone());
        let chunks = chunk.min(*known.start())..=chunk.max(*known.end());
        match self.0.last_mut() {
            Some(last) if *last.1 == *tuning => last.0 = chunks,
            _ => self.0.push((chunks, Arc::new(tuning.clone()))),
        }
    }
}

/// The items that have been collected or defeated, a bit each. Snapshots share its pages.
#[derive(Clone, Default, Serialize)]
pub struct Ledger {
    #[serde(skip)]
    pages: Arc<BTreeMap<i32, Arc<[u128; CHUNKS_A_PAGE as usize]>>>,
    /// Stands for the pages in the state's hash. The order of the entries does not change it.
    digest: u64,
}

impl Ledger {
    pub fn has(&self, item: Home) -> bool {
        let (page, line) = Self::place(item);
        self.pages.get(&page).is_some_and(|page| page[line] >> item.slot & 1 == 1)
    }

    /// True only the first time.
    pub fn enter(&mut self, item: Home) -> bool {
        let is_new = !self.has(item);
        if is_new {
            let (page, line) = Self::place(item);
            let page = Arc::make_mut(&mut self.pages).entry(page);
            Arc::make_mut(page.or_insert_with(|| Arc::new([0; _])))[line] |= 1 << item.slot;
            self.digest ^= xxh3_64_with_seed(&item.chunk.to_le_bytes(), item.slot.into());
        }
        is_new
    }

    fn place(item: Home) -> (i32, usize) {
        (item.chunk.div_euclid(CHUNKS_A_PAGE), item.chunk.rem_euclid(CHUNKS_A_PAGE) as usize)
    }
}
