//! One thread's cache of positions with few elements.
//!
//! Their elements are numbered from 0 in order, so many positions become one. The sets of such a position
//! fit into a word or two, with a bit for each set that there could be.

use crate::key::Outcome;
use avoider_basics::bits::Bits;
use avoider_basics::rng::mix;

/// The most elements of a position that is kept here.
pub const MOST_ELEMENTS: u32 = 8;
/// Most searches are tiny, and should not have to clear a large cache.
const FIRST_SLOTS: usize = 1 << 6;
const LAST_SLOTS: usize = 1 << 15;
const GROWTH: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Ending {
    sets: Bits<4>,
    details: u32,
}

impl Ending {
    #[inline(always)]
    pub fn new<const N: usize>(
        sets: &[Bits<N>],
        support: Bits<N>,
        details: Bits<N>,
        is_swapped: bool,
    ) -> Ending {
        debug_assert!(support.count() <= MOST_ELEMENTS && details.is_within(Bits::below(31)));
        let packed = |set: Bits<N>| set.members().fold(0, |bits, e| bits | 1 << rank(support, e));
        let mut all = Bits::EMPTY;
        for packed in sets.iter().map(|&set| packed(set)) {
            all.0[packed / 64 % 4usize] |= 1 << (packed % 64);
        }
        Ending { sets: all, details: (details.0[0] as u32) << 1 | u32::from(is_swapped) }
    }
}

/// An element's number among these.
#[inline(always)]
pub fn rank<const N: usize>(support: Bits<N>, element: u8) -> u8 {
    (support & Bits::below(element.into())).count() as u8
}

pub struct Endings {
    /// An unused slot has no sets, which no position that is looked up has.
    slots: Vec<(Ending, Outcome<1>)>,
    stored: usize,
}

impl Endings {
    pub fn new() -> Endings {
        Endings::of_size(FIRST_SLOTS)
    }

    fn of_size(slots: usize) -> Endings {
        Endings { slots: vec![(Ending::default(), Outcome::leaf(false)); slots], stored: 0 }
    }

    #[inline(always)]
    fn place(&self, ending: &Ending) -> usize {
        mix(ending.sets.folded() ^ mix(ending.details.into())) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, ending: &Ending) -> Option<Outcome<1>> {
        let (kept, outcome) = &self.slots[self.place(ending)];
        (kept == ending).then_some(*outcome)
    }

    #[inline(always)]
    pub fn put(&mut self, ending: Ending, outcome: Outcome<1>) {
        self.stored += 1;
        if self.stored > 2 * self.slots.len() && self.slots.len() < LAST_SLOTS {
            *self = Endings::of_size(GROWTH * self.slots.len());
        }
        let place = self.place(&ending);
        self.slots[place] = (ending, outcome);
    }
}
