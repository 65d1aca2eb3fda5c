//! What a position is filed under in the table. It is kept in full, so a hit cannot be wrong.

use avoider_core::bits::Bits;
use avoider_core::frontier::Name;
use avoider_core::rng::mix;
use avoider_core::rules::Phase;

/// All of a position but its two sets.
///
/// ```text
/// bit:  | 26       | 25       | 24    | 23 .. 16   | 15 .. 8    | 7 .. 0 |
///       | marks[1] | marks[0] | mover | numbers[1] | numbers[0] | quota  |
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Details(pub u32);

impl Details {
    pub const BITS: u32 = 27;

    /// Each theory says what its numbers and marks mean.
    #[inline(always)]
    pub fn new(phase: Phase, numbers: [u32; 2], marks: [bool; 2]) -> Details {
        // Only the start of a game on 256 elements has 256 free, so elsewhere 255 acts as more.
        let [quota, first, second] =
            [phase.quota, numbers[0], numbers[1]].map(|number| number.min(255));
        let flags = phase.mover as u32 | u32::from(marks[0]) << 1 | u32::from(marks[1]) << 2;
        Details(quota | first << 8 | second << 16 | flags << 24)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key<const N: usize> {
    pub sets: [Bits<N>; 2],
    pub details: Details,
    pub hash: u64,
}

impl<const N: usize> Key<N> {
    #[inline(always)]
    pub fn new(sets: [Bits<N>; 2], details: Details) -> Self {
        // Small boards leave the high bits of a set empty, so the details go there.
        let first = mix(sets[0].folded() ^ u64::from(details.0) << (64 - Details::BITS));
        Key { sets, details, hash: mix(first.wrapping_add(sets[1].folded())) }
    }

    /// The details, and then the words of both sets. Checkpoints hold these, so a change in what a key
    /// means needs a new version of their format.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        [self.details.0.into()].into_iter().chain(self.sets[0].0).chain(self.sets[1].0)
    }

    pub fn name(&self) -> Name {
        self.words().collect()
    }

    pub fn named(name: &[u64]) -> Option<Self> {
        let (&details, words) = name.split_first()?;
        let (&[first, second], []) = words.as_chunks() else { return None };
        (details >> Details::BITS == 0)
            .then(|| Key::new([Bits(first), Bits(second)], Details(details as u32)))
    }
}
