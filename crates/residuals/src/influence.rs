//! What each element does for a residual: its weight, what dominates it, and its twin.
//!
//! **Dominance.** Say that every set with d also has e. Swap d and e in any line of play: the sets'
//! owner completes one with e whenever he did with d. So e is at least as good to take for Maker and
//! for Breaker, and d for Avoider and for Enforcer, at any bias and under either rules.
//!
//! **Twins** are two elements that can be swapped without changing the residual.

use crate::columns::{BATCH, Column, Columns};
use crate::sets;
use avoider_basics::bits::{Bits, MAX_SOLVED};
use avoider_basics::per_element::PerElement;
use avoider_basics::tuned;
use avoider_rules::Aim;
use smallvec::SmallVec;

/// From so many sets on, it pays to turn them on their side.
const LEAST_SLICED: usize = 96;

/// A set's weight in the order of moves, for each number of elements beyond the smallest set's.
/// Whole numbers add up exactly, so twins weigh the same.
pub struct Urgency([u64; MAX_SOLVED + 1]);

impl Urgency {
    /// Each further element divides the weight by `base`.
    pub fn new(base: f64) -> Urgency {
        // This leaves room for a sum over 2^22 sets, and for eight more bits below it.
        let mut weight = (1u64 << 33) as f64 * base;
        Urgency(std::array::from_fn(|_| {
            weight /= base;
            (weight as u64).max(1)
        }))
    }
}

pub type Order = SmallVec<[u8; 64]>;
pub type Pairs = SmallVec<[[u8; 2]; 8]>;

pub struct Influence<const N: usize> {
    pub weights: PerElement<u64, N>,
    /// The elements that lie in all of an element's sets, itself included.
    pub companions: PerElement<Bits<N>, N>,
}

impl<const N: usize> Influence<N> {
    #[inline(always)]
    pub fn of(sets: &[Bits<N>], least: u32, urgency: &Urgency) -> Self {
        let mut influence = Influence {
            weights: PerElement::filled(0),
            companions: PerElement::filled(!Bits::EMPTY),
        };
        influence.add(sets, least, urgency);
        influence
    }

    /// Takes in more sets, none of which has fewer than `least` elements.
    #[inline(always)]
    pub fn add(&mut self, sets: &[Bits<N>], least: u32, urgency: &Urgency) {
        add(self, sets, least, urgency);
    }

    /// The elements, with the heaviest first for who wants a set completed or blocked, and otherwise
    /// the lightest. No answer rests on the order.
    #[inline(always)]
    pub fn order(&self, elements: Bits<N>, aim: Aim) -> Order {
        let place = |e: u8| match aim {
            Aim::Complete => !self.weights[e],
            Aim::Avoid => self.weights[e],
        };
        let mut ranks: SmallVec<[u64; 64]> =
            elements.members().map(|e| place(e) << 8 | u64::from(e)).collect();
        ranks.sort_unstable();
        ranks.iter().map(|&rank| rank as u8).collect()
    }

    /// Disjoint pairs of twins among elements that are in order of weight. Unless `may_differ`, only
    /// those that lie in the same sets.
    #[inline(always)]
    pub fn twins(&self, sets: &[Bits<N>], order: &[u8], may_differ: bool) -> Pairs {
        let mut pairs = Pairs::new();
        let mut used = Bits::<N>::EMPTY;
        for equal in order.chunk_by(|&x, &y| self.weights[x] == self.weights[y]) {
            for (at, &x) in equal.iter().enumerate() {
                for &y in &equal[..at] {
                    let pair = Bits::single(x).with(y);
                    // Equal weights make one inclusion enough.
                    let are_twins = || {
                        self.companions[x].has(y)
                            || may_differ
                                && self.companions[x] - pair == self.companions[y] - pair
                                && can_swap(sets, pair)
                    };
                    if !used.meets(pair) && are_twins() {
                        pairs.push([x, y]);
                        used |= pair;
                    }
                }
            }
        }
        pairs
    }
}

#[inline(always)]
fn can_swap<const N: usize>(sets: &[Bits<N>], pair: Bits<N>) -> bool {
    let has_image = |&set: &Bits<N>| {
        !set.meets(pair) || pair.is_within(set) || sets.binary_search(&(set ^ pair)).is_ok()
    };
    sets.iter().all(has_image)
}

tuned! {
    fn add<const N: usize>(influence: &mut Influence<N>, sets: &[Bits<N>], least: u32, urgency: &Urgency) {
        for batch in sets.chunks(BATCH) {
            if batch.len() >= LEAST_SLICED {
                add_sliced(influence, batch, least, urgency);
                continue;
            }
            for &set in batch {
                let weight = urgency.0[(set.count() - least) as usize];
                for e in set.members() {
                    influence.weights[e] += weight;
                    influence.companions[e] &= set;
                }
            }
        }
    }
}

tuned! {
    fn add_sliced<const N: usize>(influence: &mut Influence<N>, batch: &[Bits<N>], least: u32, urgency: &Urgency) {
        let mut by_size = SmallVec::<[Column; 32]>::new();
        for (at, set) in batch.iter().enumerate() {
            let excess = (set.count() - least) as usize;
            if by_size.len() <= excess {
                by_size.resize(excess + 1, Column::EMPTY);
            }
            by_size[excess].0[at / 64 % 4] |= 1 << (at % 64);
        }
        let (columns, support) = (Columns::of(batch), sets::support(batch));
        for e in support.members() {
            let holders = columns.with(e);
            for (&of_size, weight) in by_size.iter().zip(&urgency.0) {
                influence.weights[e] += weight * u64::from((holders & of_size).count());
            }
            let first = batch[holders.lowest().map_or(0, usize::from)];
            let candidates = (influence.companions[e] & first).members();
            influence.companions[e] = candidates.filter(|&f| holders.is_within(columns.with(f))).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn a_long_list_has_the_influence_of_its_sets_one_by_one() {
        let (mut rng, urgency) = (Rng::new(1), Urgency::new(2.0));
        for count in [96, 256, 300, 700] {
            // The element 100 lies in every set that has 60.
            let mut set = |_| {
                let set: Bits<2> =
                    (0..2 + rng.below(9)).map(|_| 50 + rng.below(30) as u8).collect();
                if set.has(60) { set.with(100) } else { set }
            };
            let sets = Vec::from_iter((0..count).map(&mut set));
            let (whole, mut plain) =
                (Influence::of(&sets, 1, &urgency), Influence::of(&[], 1, &urgency));
            sets.iter().for_each(|&set| plain.add(&[set], 1, &urgency));
            assert!(whole.companions[60].has(100));
            for e in 0..128 {
                assert_eq!(
                    (whole.weights[e], whole.companions[e]),
                    (plain.weights[e], plain.companions[e])
                );
            }
        }
    }
}
