//! Finding the few of many that need attention.

/// The places at which a flag is set. A branch on each flag would be slower, and often guessed
/// wrongly: these are gathered as bits, which the compiler does in vectors.
pub(crate) struct Places {
    first: usize,
    bits: u32,
}

impl Places {
    /// How many flags are looked at.
    pub const SPAN: usize = u32::BITS as usize;

    /// `first` is the place of the first flag.
    #[inline(always)]
    pub fn of(first: usize, flags: impl Iterator<Item = bool>) -> Self {
        let bits =
            flags.zip(0..u32::BITS).fold(0, |bits, (flag, bit)| bits | u32::from(flag) << bit);
        Self { first, bits }
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.bits != 0).then(|| self.first + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits.wrapping_sub(1);
        place
    }
}
