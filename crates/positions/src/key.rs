//! What a position is filed under in the table. It is kept in full, so a hit cannot be wrong.

use avoider_basics::bits::Bits;
use avoider_basics::rng::mix;
use avoider_rules::Phase;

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

    #[inline(always)]
    pub fn quota(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn without_quota(self) -> u32 {
        self.0 >> 8
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key<const N: usize> {
    pub sets: [Bits<N>; 2],
    pub details: Details,
    pub hash: u64,
    /// The value that a larger quota can only help, if the theory knows one.
    pub quota_helps: Option<bool>,
}

impl<const N: usize> Key<N> {
    #[inline(always)]
    pub fn new(sets: [Bits<N>; 2], details: Details) -> Self {
        // Small boards leave the high bits of a set empty, so the details go there. The quota is left
        // to the table.
        let first =
            mix(sets[0].folded() ^ u64::from(details.without_quota()) << (72 - Details::BITS));
        Key { sets, details, hash: mix(first.wrapping_add(sets[1].folded())), quota_helps: None }
    }

    /// Whether a position with the same sets and these details settles this one, if it has this value.
    #[inline(always)]
    pub fn follows_from(&self, known: Details, value: bool) -> bool {
        let is_larger = self.details.quota() > known.quota();
        known == self.details
            || known.without_quota() == self.details.without_quota()
                && self.quota_helps == Some(value == is_larger)
    }
}
