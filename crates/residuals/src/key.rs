//! A position as the table knows it, and what is known of it.

use crate::proof::Link;
use avoider_basics::bits::Bits;
use avoider_basics::rng::mix;

/// What is known of a solved position.
#[derive(Clone, Copy)]
pub struct Outcome<const N: usize> {
    /// The answer to the question that the theory asks.
    pub value: bool,
    /// The elements that the answer rests on. Each theory says in what way.
    pub zone: Bits<N>,
    /// A winning move, if the mover wins and one is known.
    pub best: Option<u8>,
    pub link: Link,
}

/// What a question is, beside its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Whether the biases are the other way round.
    pub is_swapped: bool,
    /// How many sets decide the game.
    pub needed: u32,
}

/// A position: one or two residuals, and all else that its value depends on.
#[derive(Clone, Copy)]
pub struct Key<'a, const N: usize> {
    pub lists: [&'a [Bits<N>]; 2],
    pub details: Bits<N>,
    pub terms: Terms,
    pub hash: u64,
}

impl<'a, const N: usize> Key<'a, N> {
    #[inline(always)]
    pub fn new(lists: [&'a [Bits<N>]; 2], details: Bits<N>, terms: Terms) -> Self {
        // The terms do not wait for each other, so long lists hash fast.
        let term = |set: &Bits<N>| {
            let product = u128::from(set.folded() ^ 0x9e37_79b9_7f4a_7c15)
                * u128::from(set.folded().rotate_left(29) ^ 0xd6e8_feb8_6659_fd93);
            product as u64 ^ (product >> 64) as u64
        };
        let sum = |sets: &[Bits<N>]| sets.iter().map(term).fold(0, u64::wrapping_add);
        let hash =
            mix(mix(mix(details.folded()).wrapping_add(terms.needed.into()) ^ sum(lists[0]))
                ^ sum(lists[1]));
        Key { lists, details, terms, hash }
    }
}
