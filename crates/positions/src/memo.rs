//! One thread's cache of a function of sets.

use avoider_basics::bits::Bits;

/// Most searches are tiny, and should not have to clear a large cache.
const FIRST_SIZE: usize = 1 << 8;
/// A larger cache would no longer fit in the processor's own.
const LAST_SIZE: usize = 1 << 16;
const GROWTH: usize = 16;
/// 2^64 over the golden ratio, which spreads similar sets far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Default)]
struct Entry<const N: usize, V> {
    /// The complement of the argument, so that an entry of zeros is one for the full set. That set
    /// is never looked up.
    inverse: Bits<N>,
    value: V,
}

pub struct Memo<const N: usize, V> {
    entries: Vec<Entry<N, V>>,
    misses: usize,
}

impl<const N: usize, V: Copy + Default> Memo<N, V> {
    pub fn new() -> Self {
        Self::of_size(FIRST_SIZE)
    }

    fn of_size(size: usize) -> Self {
        assert!(size.is_power_of_two());
        Memo { entries: vec![Entry::default(); size], misses: 0 }
    }

    #[inline(always)]
    pub fn get(&mut self, set: Bits<N>, compute: impl FnOnce() -> V) -> V {
        let size = self.entries.len();
        let index = (set.folded().wrapping_mul(SPREAD) >> 40) as usize & (size - 1);
        let inverse = !set;
        if self.entries[index].inverse == inverse && !inverse.is_empty() {
            return self.entries[index].value;
        }
        let value = compute();
        self.entries[index] = Entry { inverse, value };
        self.misses += 1;
        if self.misses == 2 * size && size < LAST_SIZE {
            *self = Self::of_size(GROWTH * size);
        }
        value
    }
}
