//! Sets of small numbers, in as many machine words as they need.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub, SubAssign};

/// The machine words in a set of elements of a small board.
pub const WORDS: usize = 4;
/// The most elements in an exact search or a proof.
pub const MAX_SOLVED: usize = 64 * WORDS;

/// A set of elements of a small board.
pub type Elements = Bits<WORDS>;

/// A set of numbers below 64·N. `a - b` is the difference, and `!a` the complement.
///
/// ```text
/// word:      |   N − 1    | ... |     1      |     0     |
/// members:   | 64N−1 ...  | ... | 127 ... 64 | 63 ... 0  |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    /// The set with no members.
    pub const EMPTY: Self = Bits([0; N]);

    /// The set of one member.
    #[inline(always)]
    pub fn single(member: u8) -> Self {
        debug_assert!(usize::from(member) < 64 * N);
        let mut words = [0; N];
        // A choice for each word, with no indexing, keeps the set in registers.
        for (index, word) in words.iter_mut().enumerate() {
            *word = u64::from(N == 1 || usize::from(member / 64) == index) << (member % 64);
        }
        Bits(words)
    }

    /// The numbers below `count`.
    pub fn below(count: usize) -> Self {
        assert!(count <= 64 * N);
        let lacking = |index: usize| (64 * (index + 1)).saturating_sub(count) as u32;
        Bits(std::array::from_fn(|index| u64::MAX.checked_shr(lacking(index)).unwrap_or(0)))
    }

    /// The same set in another number of words, which has to hold it.
    #[inline(always)]
    pub fn resized<const M: usize>(self) -> Bits<M> {
        debug_assert!(self.0.iter().skip(M).all(|&word| word == 0));
        Bits(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }

    /// The number of members.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether there is no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |union, word| union | word) == 0
    }

    /// Whether there are two members or more.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    /// Whether this is a member.
    #[inline(always)]
    pub fn has(self, member: u8) -> bool {
        self.meets(Self::single(member))
    }

    /// Whether the two sets share a member.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether each member is in the other set too.
    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The set with one more member.
    #[inline(always)]
    pub fn with(self, member: u8) -> Self {
        self | Self::single(member)
    }

    /// The set with one member less.
    #[inline(always)]
    pub fn without(self, member: u8) -> Self {
        self - Self::single(member)
    }

    /// The lowest member.
    #[inline(always)]
    pub fn lowest(self) -> Option<u8> {
        for (index, word) in self.0.into_iter().enumerate() {
            if word != 0 {
                return Some((64 * index as u32 + word.trailing_zeros()) as u8);
            }
        }
        None
    }

    /// The highest member.
    #[inline(always)]
    pub fn highest(self) -> Option<u8> {
        let index = self.0.iter().rposition(|&word| word != 0)?;
        Some((64 * index as u32 + self.0[index].ilog2()) as u8)
    }

    /// Each member less `by`, without those that would fall below 0.
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let words = by as usize / 64;
        Bits(std::array::from_fn(|index| {
            ((word(index + words + 1) << 64 | word(index + words)) >> (by % 64)) as u64
        }))
    }

    /// The subsets with so many members.
    pub fn subsets(self, size: u32) -> impl Iterator<Item = Self> {
        // A part of a subset, and the members that may still join it.
        let mut pending = vec![(Self::EMPTY, self)];
        std::iter::from_fn(move || {
            while let Some((part, rest)) = pending.pop() {
                if part.count() == size {
                    return Some(part);
                } else if part.count() + rest.count() >= size {
                    let later = rest.without_lowest();
                    pending.extend([(part, later), (part | (rest - later), later)]);
                }
            }
            None
        })
    }

    /// The set without its lowest member, if it has one.
    #[inline(always)]
    pub fn without_lowest(mut self) -> Self {
        // Subtracting 1 from the whole number changes the bits up to its lowest 1.
        let mut borrows = true;
        for word in &mut self.0 {
            let (less, borrowed) = word.overflowing_sub(borrows.into());
            *word &= less;
            borrows = borrowed;
        }
        self
    }

    /// The members, from the lowest.
    #[inline(always)]
    pub fn members(self) -> Members<N> {
        Members(self)
    }

    /// The set in one word, for hashing.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        /// Any odd number with its bits well mixed would do.
        const MIXER: u64 = 0xd6e8_feb8_6659_fd93;
        self.0.iter().rfold(0, |hash: u64, word| hash.wrapping_mul(MIXER) ^ word)
    }
}

/// The members of a set that are still to come.
#[derive(Clone)]
pub struct Members<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Members<N> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        for (index, word) in self.0.0.iter_mut().enumerate() {
            if *word != 0 {
                let member = 64 * index as u32 + word.trailing_zeros();
                *word &= *word - 1;
                return Some(member as u8);
            }
        }
        None
    }

    /// One pass over the words, where `next` starts from the first each time.
    #[inline(always)]
    fn fold<B, F: FnMut(B, u8) -> B>(self, mut value: B, mut add: F) -> B {
        for index in 0..N {
            let mut word = self.0.0[index];
            while word != 0 {
                value = add(value, (64 * index as u32 + word.trailing_zeros()) as u8);
                word &= word - 1;
            }
        }
        value
    }
}

impl<const N: usize> FromIterator<u8> for Bits<N> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set = set.with(member);
        }
        set
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $word:expr $(, $assign:ident, $assign_method:ident)?) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..N {
                    let $a = self.0[index];
                    let $b = other.0[index];
                    self.0[index] = $word;
                }
                self
            }
        }

        $(impl<const N: usize> $assign for Bits<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b, BitAndAssign, bitand_assign);
word_by_word!(BitOr, bitor, |a, b| a | b, BitOrAssign, bitor_assign);
word_by_word!(Sub, sub, |a, b| a & !b, SubAssign, sub_assign);
word_by_word!(BitXor, bitxor, |a, b| a ^ b);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits([u64::MAX; N]) - self
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// As the numbers that the bits spell.
impl<const N: usize> Ord for Bits<N> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Bits<N> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// As the list of its words.
impl<const N: usize> serde::Serialize for Bits<N> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0)
    }
}

impl<'de, const N: usize> serde::Deserialize<'de> for Bits<N> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let words = Vec::<u64>::deserialize(input)?.try_into();
        words.map(Bits).map_err(|_| serde::de::Error::custom("a set of another size"))
    }
}

impl<const N: usize> std::fmt::Debug for Bits<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.members()).finish()
    }
}

/// The number that the bits spell, with no leading zeros.
impl<const N: usize> std::fmt::LowerHex for Bits<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let top = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        write!(f, "{:x}", self.0[top])?;
        self.0[..top].iter().rev().try_for_each(|word| write!(f, "{word:016x}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use std::collections::BTreeSet;

    #[test]
    fn bits_behave_as_sets_of_numbers() {
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| {
                BTreeSet::from_iter((0..rng.below(5)).map(|_| (rng.below(24) * 8 + 7) as u8))
            });
            let [x, y] = [&a, &b].map(|set| Bits::<3>::from_iter(set.iter().copied()));
            for (found, expected) in
                [(x & y, &a & &b), (x | y, &a | &b), (x - y, &a - &b), (x ^ y, &a ^ &b)]
            {
                assert!(found.members().eq(expected.iter().copied()));
                assert_eq!(
                    (found.count() as usize, found.has_several()),
                    (expected.len(), expected.len() > 1)
                );
            }
            assert_eq!((x.is_within(y), x.meets(y)), (a.is_subset(&b), !a.is_disjoint(&b)));
            assert_eq!(x.highest(), a.last().copied());
            let by = rng.below(200) as u8;
            assert!(x.lowered(by.into()).members().eq(a.iter().filter_map(|e| e.checked_sub(by))));
            assert_eq!(x.subsets(2).count(), a.len() * a.len().saturating_sub(1) / 2);
            assert_eq!(x.cmp(&y), a.iter().rev().cmp(b.iter().rev()));
        }
        assert!(
            (0..=192).all(|count| Bits::<3>::below(count).members().map(usize::from).eq(0..count))
        );
        assert_eq!(format!("{:x}", Bits::<3>::from_iter([0, 65])), "20000000000000001");
    }
}
