//! Sets of elements in one machine word, or two.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A set in which element e is bit e. The search is compiled for 64 and for 128 elements.
pub trait Word:
    Copy
    + Ord
    + std::hash::Hash
    + std::fmt::Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const EMPTY: Self;
    /// The size in `u64`s.
    const LIMBS: usize;

    fn narrow(set: u128) -> Self;
    fn wide(self) -> u128;
    fn bit(element: u8) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> u8;
    fn without_lowest(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn has(self, element: u8) -> bool {
        (self & Self::bit(element)).any()
    }

    #[inline(always)]
    fn with(self, element: u8) -> Self {
        self | Self::bit(element)
    }

    #[inline(always)]
    fn without(self, element: u8) -> Self {
        self & !Self::bit(element)
    }

    #[inline(always)]
    fn members(self) -> Members<Self> {
        Members(self)
    }

    #[inline(always)]
    fn of(elements: impl IntoIterator<Item = u8>) -> Self {
        elements.into_iter().fold(Self::EMPTY, Self::with)
    }

    /// The set in 64 bits, for hashing.
    #[inline(always)]
    fn folded(self) -> u64 {
        (self.wide() as u64) ^ ((self.wide() >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}

#[derive(Clone)]
pub struct Members<W>(W);

impl<W: Word> Iterator for Members<W> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let set = self.0;
        self.0 = set.without_lowest();
        set.any().then(|| set.lowest())
    }
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const EMPTY: Self = 0;
            const LIMBS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn narrow(set: u128) -> Self {
                set as Self
            }

            #[inline(always)]
            fn wide(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn bit(element: u8) -> Self {
                1 << element
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

word!(u64);
word!(u128);

/// Compiles a function twice, and runs the copy that uses POPCNT, BMI and AVX2 where the processor
/// has them. What it inlines is compiled that way too.
macro_rules! tuned {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}
pub(crate) use tuned;
