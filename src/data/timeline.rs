//! Things that happen at ticks, in order.

use serde::{Deserialize, Serialize};

/// Entries by tick. A tick may have none, or several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline<T>(Vec<(u32, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Timeline<T> {
    /// Adds an entry, after any others at the same tick.
    pub fn insert(&mut self, tick: u32, value: T) {
        self.0.insert(self.count_through(tick), (tick, value));
    }

    /// The entries at exactly this tick.
    pub fn at(&self, tick: u32) -> impl Iterator<Item = &T> {
        self.0[self.count_before(tick)..self.count_through(tick)].iter().map(|(_, value)| value)
    }

    /// The last entry at or before `tick`.
    pub fn latest(&self, tick: u32) -> Option<&T> {
        self.0[..self.count_through(tick)].last().map(|(_, value)| value)
    }

    /// Removes the entries from `tick` on.
    pub fn truncate(&mut self, tick: u32) {
        self.0.truncate(self.count_before(tick));
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    /// Only a timeline that was read from a file can be out of order.
    pub(super) fn is_in_order(&self) -> bool {
        self.0.is_sorted_by_key(|&(tick, _)| tick)
    }

    fn count_before(&self, tick: u32) -> usize {
        self.0.partition_point(|&(at, _)| at < tick)
    }

    fn count_through(&self, tick: u32) -> usize {
        self.0.partition_point(|&(at, _)| at <= tick)
    }
}

/// For a value that holds until it changes, and starts as its default.
impl<T: Copy + Default + PartialEq> Timeline<T> {
    /// The value in force at `tick`.
    pub fn get(&self, tick: u32) -> T {
        self.latest(tick).copied().unwrap_or_default()
    }

    /// Adds an entry only if it changes the value.
    pub fn set(&mut self, tick: u32, value: T) {
        if self.get(tick) != value {
            self.insert(tick, value);
        }
    }
}
