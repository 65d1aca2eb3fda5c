//! A solved position as the words of a checkpoint. Each set takes only as many bits as the position has elements.
//!
//! ```text
//! word 0:  | 63 .. 40 sets of the second list | 39 .. 16 of the first | 15 .. 8 best move | 7 .. 0 flags |
//! then:    | the sets needed | details | all the elements | the zone and the sets, one after another |
//! ```
//!
//! The flags are 1 for the value, 2 if there is a best move, 4 if the biases are swapped, and 8 if
//! several sets are needed. Their number is there only then.

use crate::key::{Key, Outcome, Terms};
use crate::sets::{self, Sets};
use avoider_basics::bits::Bits;
use avoider_search::findings::{Solved, Subject};

/// A solved position, with its own lists.
pub struct Unpacked<const N: usize> {
    lists: [Sets<N>; 2],
    details: Bits<N>,
    terms: Terms,
    pub outcome: Outcome<N>,
}

impl<const N: usize> Unpacked<N> {
    pub fn key(&self) -> Key<'_, N> {
        Key::new([&self.lists[0], &self.lists[1]], self.details, self.terms)
    }
}

pub fn pack<const N: usize>(key: &Key<N>, outcome: Outcome<N>) -> Vec<u64> {
    let [first, second] = key.lists;
    let flags = u64::from(outcome.value)
        | u64::from(key.terms.is_swapped) << 2
        | u64::from(key.terms.needed > 1) << 3;
    let best = outcome.best.map_or(0, |best| u64::from(best) << 8 | 2);
    let elements = sets::support(first) | sets::support(second) | outcome.zone;
    let mut words = vec![(second.len() as u64) << 40 | (first.len() as u64) << 16 | best | flags];
    words.extend((key.terms.needed > 1).then_some(u64::from(key.terms.needed)));
    words.extend(key.details.0.into_iter().chain(elements.0));
    let mut ranks = [0u8; 256];
    elements.members().zip(0..=u8::MAX).for_each(|(e, rank)| ranks[usize::from(e)] = rank);
    let (mut start, width) = (64 * words.len(), elements.count() as usize);
    words.resize((start + width * (1 + first.len() + second.len())).div_ceil(64), 0);
    for set in [outcome.zone].iter().chain(first).chain(second) {
        for bit in set.members().map(|e| start + usize::from(ranks[usize::from(e)])) {
            words[bit / 64] |= 1 << (bit % 64);
        }
        start += width;
    }
    words
}

/// The position of a finding, if it is one of this search. It has no claim.
pub fn unpack<const N: usize>(solved: Solved) -> Option<Unpacked<N>> {
    let Some(words) = solved.entry(Subject::PackedResidual) else { return of_version_1(solved) };
    let (&head, mut words) = words.split_first()?;
    let needed = if head & 8 == 0 { 1 } else { *words.split_off_first()? as u32 };
    let (&details, words) = words.split_first_chunk()?;
    let (&elements, words) = words.split_first_chunk::<N>()?;
    let elements = Vec::from_iter(Bits(elements).members());
    let lengths = [(head >> 16 & 0xff_ffff) as usize, (head >> 40) as usize];
    let count = 1 + lengths[0] + lengths[1];
    if (count * elements.len()).div_ceil(64) != words.len() || elements.is_empty() {
        return None;
    }
    // Each four bits of a set stand for one of 16 sets of elements.
    let meanings = Vec::from_iter(elements.chunks(4).map(|four| {
        let mut sets = [Bits::EMPTY; 16];
        for bits in 1..1usize << four.len() {
            sets[bits] = sets[bits & (bits - 1)].with(four[bits.trailing_zeros() as usize]);
        }
        sets
    }));
    let set = |number: usize| {
        let (start, mut set) = (number * elements.len(), Bits::EMPTY);
        for (part, meanings) in meanings.chunks(16).enumerate() {
            let (at, width) = (start + 64 * part, (elements.len() - 64 * part).min(64));
            let next = words.get(at / 64 + 1).copied().unwrap_or(0);
            let two = u128::from(next) << 64 | u128::from(words[at / 64]);
            let bits = (two >> (at % 64)) as u64 & u64::MAX >> (64 - width);
            (0..)
                .zip(meanings)
                .for_each(|(four, sets)| set |= sets[(bits >> (4 * four)) as usize % 16]);
        }
        set
    };
    let mut sets = Vec::from_iter((0..count).map(set));
    let second = sets.split_off(1 + lengths[0]);
    let outcome = outcome(head, sets.remove(0));
    Some(Unpacked {
        lists: [sets, second],
        details: Bits(details),
        terms: Terms { is_swapped: head & 4 != 0, needed },
        outcome,
    })
}

/// ```text
/// | best move and flags | zone | 1 if swapped, 2 · the sets of the first list | details | the sets |
/// ```
fn of_version_1<const N: usize>(solved: Solved) -> Option<Unpacked<N>> {
    let (&head, words) = solved.entry(Subject::Residual)?.split_first()?;
    let (&zone, words) = words.split_first_chunk()?;
    let (&shape, words) = words.split_first()?;
    let sets = Vec::from_iter(words.as_chunks().0.iter().copied().map(Bits));
    let (&details, sets) = sets.split_first()?;
    let (first, second) = sets.split_at_checked(usize::try_from(shape >> 1).ok()?)?;
    let lists = [first.to_vec(), second.to_vec()];
    Some(Unpacked {
        lists,
        details,
        terms: Terms { is_swapped: shape & 1 == 1, needed: 1 },
        outcome: outcome(head, Bits(zone)),
    })
}

fn outcome<const N: usize>(head: u64, zone: Bits<N>) -> Outcome<N> {
    let best = (head & 2 != 0).then_some((head >> 8) as u8);
    Outcome { value: head & 1 == 1, zone, best, link: None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_search::findings::{self, Findings};

    #[test]
    fn a_position_comes_back_as_it_was_packed() {
        let mut rng = Rng::new(1);
        for case in 0..300 {
            let mut set =
                |_| Bits::<4>::from_iter((0..5).map(|_| 255 - rng.below(case + 1).min(255) as u8));
            let lists =
                [1 + case % 40, case % 3].map(|count| Vec::from_iter((0..count).map(&mut set)));
            let key = Key::new(
                [&lists[0], &lists[1]],
                set(0),
                Terms { is_swapped: case % 2 == 0, needed: 1 + case as u32 % 3 },
            );
            let best = lists[0][0].lowest().filter(|_| case % 5 > 0);
            let outcome = Outcome { value: case % 7 < 3, zone: set(0), best, link: None };
            let findings = Findings::within(1 << 20);
            findings.add(Subject::PackedResidual, 1, pack(&key, outcome));
            let found = unpack::<4>(findings::each(&findings.words()).next().unwrap()).unwrap();
            assert_eq!(
                (&found.lists, found.details, found.terms),
                (&lists, key.details, key.terms)
            );
            let Outcome { value, zone, best, .. } = found.outcome;
            assert_eq!((value, zone, best), (outcome.value, outcome.zone, outcome.best));
        }
    }
}
