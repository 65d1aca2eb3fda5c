//! Sets of elements as the bits of a number.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shr};

/// A set on any board that can be solved.
pub type Set = ethnum::U256;

pub trait Mask:
    Copy
    + Ord
    + Debug
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    /// The elements are below this.
    const WIDTH: u32;

    /// The set of one element, or of none if it is too high.
    fn of(element: u8) -> Self;
    fn narrowed(set: Set) -> Self;
    /// The elements below 64.
    fn low_word(self) -> u64;
    fn size(self) -> u32;
    /// The lowest element, or `WIDTH`.
    fn lowest(self) -> u32;
    /// One more than the highest element, or 0.
    fn end(self) -> u32;

    fn has(self, element: u8) -> bool {
        self & Self::of(element) != Self::NONE
    }

    fn is_within(self, other: Self) -> bool {
        self & !other == Self::NONE
    }

    /// Each element less `by`, without those that would fall below 0.
    fn lowered(self, by: u32) -> Self {
        if by < Self::WIDTH { self >> by } else { Self::NONE }
    }

    /// The numbers below `count`.
    fn below(count: u32) -> Self {
        (!Self::NONE).lowered(Self::WIDTH.saturating_sub(count))
    }

    fn gathered(elements: impl IntoIterator<Item = u8>) -> Self {
        elements.into_iter().fold(Self::NONE, |set, element| set | Self::of(element))
    }
}

macro_rules! mask {
    ($number:ty, $narrowed:expr) => {
        impl Mask for $number {
            const NONE: Self = <$number>::MIN;
            const WIDTH: u32 = <$number>::BITS;

            fn of(element: u8) -> Self {
                Self::from(1u8).checked_shl(element.into()).unwrap_or(Self::NONE)
            }

            fn narrowed(set: Set) -> Self {
                $narrowed(set)
            }

            fn low_word(self) -> u64 {
                Set::from(self).as_u64()
            }

            fn size(self) -> u32 {
                self.count_ones()
            }

            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            fn end(self) -> u32 {
                Self::WIDTH - self.leading_zeros()
            }
        }
    };
}

mask!(u64, Set::as_u64);
mask!(Set, std::convert::identity);

/// The elements of a set, from the lowest.
pub fn members<M: Mask>(mut set: M) -> impl Iterator<Item = u8> + Clone {
    let mut word = set.low_word();
    let mut start = 0;
    std::iter::from_fn(move || {
        while word == 0 {
            set = Some(set.lowered(64)).filter(|&higher| higher != M::NONE)?;
            word = set.low_word();
            start += 64;
        }
        let lowest = start + word.trailing_zeros() as u8;
        word &= word - 1;
        Some(lowest)
    })
}

/// The subsets with so many elements.
pub fn subsets(set: Set, size: u32) -> impl Iterator<Item = Set> {
    let mut pending = vec![(Set::NONE, set)];
    std::iter::from_fn(move || {
        loop {
            let (chosen, open) = pending.pop()?;
            if chosen.size() == size {
                return Some(chosen);
            } else if chosen.size() + open.size() >= size {
                let next = Set::of(open.lowest() as u8);
                pending.push((chosen, open ^ next));
                pending.push((chosen | next, open ^ next));
            }
        }
    })
}
