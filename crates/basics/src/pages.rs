//! Large zeroed arrays on huge pages, where the system has them.
//!
//! Bit matrices and hash tables are read at random, and on small pages most of such a read is
//! spent translating its address.

use crate::platform::Words;
use crate::{Error, Result, limits};
use std::ops::{Deref, DerefMut};

/// An array of words, all zero at first, that takes memory only where it is touched.
pub struct Pages(Store);

enum Store {
    Heap(Vec<u64>),
    Large(Words),
}

/// Giving a mapping back interrupts every other thread, which would slow a sweep of small games.
const MOST_ON_HEAP: usize = 1 << 15;

impl Pages {
    /// An array of `words` words.
    pub fn zeroed(words: usize) -> Result<Pages> {
        if words <= MOST_ON_HEAP {
            return Ok(Pages(Store::Heap(vec![0; words.max(1)])));
        }
        Words::zeroed(words).map(Store::Large).map(Pages).map_err(|cause| {
            let size = limits::bytes((words as u64).saturating_mul(8));
            Error::Limit(format!("the system refused {size}: {cause}"))
        })
    }
}

impl Deref for Pages {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match &self.0 {
            Store::Heap(words) => words,
            Store::Large(words) => words,
        }
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Store::Heap(words) => words,
            Store::Large(words) => words,
        }
    }
}

/// Starts loading an item that will be needed soon.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
