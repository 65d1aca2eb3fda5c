//! An array with an entry for each possible member of a set.

use std::ops::{Index, IndexMut};

/// A value for each number below 64·N.
pub struct PerElement<T, const N: usize>([[T; 64]; N]);

impl<T: Copy, const N: usize> PerElement<T, N> {
    /// The same value for each.
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        PerElement([[value; 64]; N])
    }
}

/// Reducing modulo N changes nothing, and shows the compiler that no bound needs a check.
#[inline(always)]
fn place<const N: usize>(element: u8) -> (usize, usize) {
    debug_assert!(usize::from(element) < 64 * N);
    (usize::from(element / 64) % N, usize::from(element % 64))
}

impl<T, const N: usize> Index<u8> for PerElement<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, element: u8) -> &T {
        let (word, bit) = place::<N>(element);
        &self.0[word][bit]
    }
}

impl<T, const N: usize> IndexMut<u8> for PerElement<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, element: u8) -> &mut T {
        let (word, bit) = place::<N>(element);
        &mut self.0[word][bit]
    }
}
