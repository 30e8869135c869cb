//! The slices that a batch's answers are written to, and how they are divided.

use arrayvec::ArrayVec;

use super::env::Env;

/// The most keys in [`Env::COUNTS`].
pub const MOST_COUNTS: usize = 2;

/// Where what the episodes show is written: a row of each slice for each episode.
pub struct Views<'a, T> {
    /// Every value must be set, and none read.
    pub observations: &'a mut [T],
    /// Likewise, for each of [`Env::COUNTS`].
    pub counts: ArrayVec<&'a mut [i64], MOST_COUNTS>,
    /// All 0 to begin with.
    pub masks: &'a mut [i8],
}

impl<T> Views<'_, T> {
    /// Splits off the rows of the first `count` episodes, whose observations are `width` long.
    #[inline]
    pub fn take<E: Env>(&mut self, count: usize, width: usize) -> Self {
        Self {
            observations: take(&mut self.observations, count * width),
            counts: self.counts.iter_mut().map(|counts| take(counts, count)).collect(),
            masks: take(&mut self.masks, count * E::MASK_LENGTH),
        }
    }

    #[inline]
    pub fn lend(&mut self) -> Views<'_, T> {
        self.part(0, 1)
    }

    /// Lends the part at `index`, of so many equal `parts`.
    #[inline]
    pub fn part(&mut self, index: usize, parts: usize) -> Views<'_, T> {
        fn part<T>(slice: &mut [T], index: usize, parts: usize) -> &mut [T] {
            let length = slice.len() / parts;
            &mut slice[index * length..][..length]
        }
        Views {
            observations: part(self.observations, index, parts),
            counts: self.counts.iter_mut().map(|counts| part(counts, index, parts)).collect(),
            masks: part(self.masks, index, parts),
        }
    }
}

/// Where what a step did to each episode is written.
pub struct Results<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl Results<'_> {
    /// Splits off those of the first `count` episodes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Self {
        Self {
            rewards: take(&mut self.rewards, count),
            terminated: take(&mut self.terminated, count),
            truncated: take(&mut self.truncated, count),
        }
    }
}

#[inline]
fn take<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    slice.split_off_mut(..count).expect("there is a row for each episode")
}
