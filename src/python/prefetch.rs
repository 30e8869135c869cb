//! Asking the processor for memory before it is needed.

/// Starts to bring an entry into the nearest cache. It changes no result, whatever the index.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T>(list: &[T], index: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const CACHE_LINE: usize = 64;
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        let address = list.as_ptr().wrapping_add(index).wrapping_byte_add(line * CACHE_LINE);
        // SAFETY: every x86-64 processor has the instruction, and it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &[T], _: usize) {}
