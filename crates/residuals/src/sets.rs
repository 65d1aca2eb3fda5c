//! Residuals: lists of sets in increasing order as numbers, none of which includes another.
//!
//! A subset is a smaller number, so it always stands before its supersets.

use crate::columns::{BATCH, Column, Columns};
use avoider_basics::bits::Bits;
use avoider_basics::limits::Watch;
use avoider_basics::{Result, tuned};

pub type Sets<const N: usize> = Vec<Bits<N>>;

/// So many sets are tested with no branch between them, which fills the vector lanes.
const CHUNK: usize = 16;
/// A list is split on an element while it is longer than this.
const MOST_SCANNED: usize = 4096;
/// Turning a batch on its side pays from so many tests of one set within another.
const LEAST_SLICED: usize = 2048;

/// What one pass shows about a list.
#[derive(Clone, Copy)]
pub struct Survey<const N: usize> {
    /// The elements of all the sets.
    pub support: Bits<N>,
    /// Those that are a set by themselves.
    pub threats: Bits<N>,
    /// Those in a set of two.
    pub paired: Bits<N>,
    /// The size of a smallest set, which is `u32::MAX` if there is none, and of a largest.
    pub least: u32,
    pub most: u32,
}

tuned! {
    pub fn survey<const N: usize>(sets: &[Bits<N>]) -> Survey<N> {
        let none = Bits::EMPTY;
        let mut survey = Survey { support: none, threats: none, paired: none, least: u32::MAX, most: 0 };
        for &set in sets {
            let size = set.count();
            survey.support |= set;
            survey.threats |= if size == 1 { set } else { none };
            survey.paired |= if size == 2 { set } else { none };
            survey.least = survey.least.min(size);
            survey.most = survey.most.max(size);
        }
        survey
    }
}

#[inline(always)]
pub fn support<const N: usize>(sets: &[Bits<N>]) -> Bits<N> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}

/// Whether one of the sets lies within these elements.
#[inline(always)]
pub fn any_within<const N: usize>(sets: &[Bits<N>], elements: Bits<N>) -> bool {
    let any =
        |chunk: &[Bits<N>]| chunk.iter().fold(false, |found, set| found | set.is_within(elements));
    sets.chunks(CHUNK).any(any)
}

/// The sets that pass a test.
#[inline(always)]
pub fn filter<const N: usize>(sets: &[Bits<N>], keep: impl Fn(Bits<N>) -> bool) -> Sets<N> {
    let mut kept = sets.to_vec();
    let mut count = 0;
    // Writing each set, and stepping on only past one that is kept, needs no branch.
    for &set in sets {
        kept[count] = set;
        count += usize::from(keep(set));
    }
    kept.truncate(count);
    kept
}

tuned! {
    /// The residual once these elements have gone to the opponent.
    pub fn without<const N: usize>(sets: &[Bits<N>], elements: Bits<N>) -> Sets<N> {
        filter(sets, |set| !set.meets(elements))
    }
}

tuned! {
    /// The sets whose size is within these bounds.
    pub fn of_sizes<const N: usize>(sets: &[Bits<N>], least: u32, most: u32) -> Sets<N> {
        filter(sets, |set| (least..=most).contains(&set.count()))
    }
}

tuned! {
    /// The residual once the sets' owner has taken an element. The sets that shrink include no other,
    /// and only they can lie within one that does not.
    pub fn taken<const N: usize>(sets: &[Bits<N>], element: u8) -> Sets<N> {
        let mut shrunk = filter(sets, |set| set.has(element));
        shrunk.iter_mut().for_each(|set| *set = set.without(element));
        let mut others = filter(sets, |set| !set.has(element));
        drop_supersets(&mut others, &shrunk);
        // Merging from the back needs no third list.
        let mut left = others.len();
        others.resize(left + shrunk.len(), Bits::EMPTY);
        for (index, &set) in shrunk.iter().enumerate().rev() {
            while left > 0 && others[left - 1] > set {
                others[left + index] = others[left - 1];
                left -= 1;
            }
            others[left + index] = set;
        }
        others
    }
}

/// The residual once the sets' owner has taken all of these elements.
pub fn all_taken<const N: usize>(sets: &[Bits<N>], elements: Bits<N>) -> Sets<N> {
    elements.members().fold(sets.to_vec(), |sets, element| taken(&sets, element))
}

tuned! {
    /// Drops each set that includes one of `smaller`. The rest stay in increasing order.
    fn drop_supersets<const N: usize>(sets: &mut Sets<N>, smaller: &[Bits<N>]) {
        if smaller.len() > MOST_SCANNED && sets.len() > MOST_SCANNED && let Some(element) = halving(smaller) {
            // A set without the element can include only others without it.
            let (mut with, mut rest) = (filter(sets, |set| set.has(element)), filter(sets, |set| !set.has(element)));
            let lacking = filter(smaller, |set| !set.has(element));
            drop_supersets(&mut rest, &lacking);
            drop_supersets(&mut with, &lacking);
            drop_supersets(&mut with, &filter(smaller, |set| set.has(element)));
            rest.append(&mut with);
            rest.sort();
            *sets = rest;
            return;
        }
        let mut count = 0;
        for start in (0..sets.len()).step_by(BATCH) {
            let batch = start..sets.len().min(start + BATCH);
            if batch.len() * smaller.len() < LEAST_SLICED || batch.len() < CHUNK {
                for at in batch {
                    let set = sets[at];
                    sets[count] = set;
                    count += usize::from(!any_within(smaller, set));
                }
                continue;
            }
            // A subset is a smaller number, and lacks whatever all of the batch lack.
            let (last, present) = (sets[batch.end - 1], support(&sets[batch.clone()]));
            let columns = Columns::of(&sets[batch.clone()]);
            let mut dropped = Column::EMPTY;
            for &set in smaller.iter().filter(|&&set| set <= last && set.is_within(present)) {
                dropped |= columns.including(set);
            }
            for at in (Column::below(batch.len()) - dropped).members() {
                sets[count] = sets[start + usize::from(at)];
                count += 1;
            }
        }
        sets.truncate(count);
    }
}

/// An element that lies in about half of the sets, judging by a sample.
fn halving<const N: usize>(sets: &[Bits<N>]) -> Option<u8> {
    let sample = Vec::from_iter(sets.iter().copied().step_by(sets.len() / 32));
    let count = |element: u8| sample.iter().filter(|set| set.has(element)).count();
    let smaller_part = |element: u8| count(element).min(sample.len() - count(element));
    let best = support(&sample).members().max_by_key(|&element| smaller_part(element));
    best.filter(|&element| 8 * smaller_part(element) >= sample.len())
}

/// The minimal ones among any sets, as a residual.
pub fn minimal<const N: usize>(mut sets: Sets<N>, watch: &Watch) -> Result<Sets<N>> {
    /// So many sets are tested between two looks at the limits.
    const PER_LOOK: usize = 1 << 13;
    sets.sort_unstable_by_key(|&set| (set.count(), set));
    sets.dedup();
    let mut minimal = Sets::new();
    for same_size in sets.chunk_by(|a, b| a.count() == b.count()) {
        let smaller = minimal.len();
        for batch in same_size.chunks(PER_LOOK) {
            watch.check()?;
            let mut batch = batch.to_vec();
            drop_supersets(&mut batch, &minimal[..smaller]);
            minimal.append(&mut batch);
        }
    }
    minimal.sort_unstable();
    Ok(minimal)
}

tuned! {
    /// The elements of the component that holds the first set.
    pub fn component<const N: usize>(sets: &[Bits<N>], support: Bits<N>) -> Bits<N> {
        let mut reached = sets[0];
        loop {
            let before = reached;
            for &set in sets {
                reached |= if set.meets(reached) { set } else { Bits::EMPTY };
            }
            if reached == before || reached == support {
                return reached;
            }
        }
    }
}

/// Whether some set needs `element` to be completed within `zone`, which lacks it.
#[inline(always)]
pub fn is_needed<const N: usize>(sets: &[Bits<N>], element: u8, zone: Bits<N>) -> bool {
    sets.iter().any(|&set| set - zone == Bits::single(element))
}

/// Widens a zone until it has more than `picks` elements of each set that is larger than that.
pub fn padded<const N: usize>(sets: &[Bits<N>], mut zone: Bits<N>, picks: u32) -> Bits<N> {
    for &set in sets.iter().filter(|set| set.count() > picks) {
        let lacking = (picks + 1).saturating_sub((set & zone).count());
        zone |= (set - zone).members().take(lacking as usize).collect();
    }
    zone
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::limits::Limits;
    use avoider_basics::rng::Rng;

    #[test]
    fn residuals_are_the_minimal_sets_in_order() {
        let mut rng = Rng::new(1);
        let plain = |sets: &[Bits<2>]| {
            let is_minimal =
                |&set: &Bits<2>| !sets.iter().any(|&other| other != set && other.is_within(set));
            Vec::from_iter(std::collections::BTreeSet::from_iter(
                sets.iter().copied().filter(is_minimal),
            ))
        };
        for count in [0, 1, 5, 40, 300, 3000, 15_000] {
            let mut set = |_| (0..6 + rng.below(5)).map(|_| 52 + rng.below(24) as u8).collect();
            let given = Vec::from_iter((0..count).map(&mut set));
            let sets = minimal(given.clone(), &Limits::default().start()).unwrap();
            assert_eq!(sets, plain(&given));
            for element in [52, 63, 64, 75] {
                assert_eq!(
                    taken(&sets, element),
                    plain(&Vec::from_iter(sets.iter().map(|set| set.without(element))))
                );
            }
        }
    }
}
