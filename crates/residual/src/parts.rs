//! Positions that leave this search or come into it: as findings, and as tasks.
//!
//! A position's name is its key, and a finding has its outcome in front of that. A set takes N words.
//! Checkpoints hold these, so a change in what a key means needs a new version of their format.
//!
//! ```text
//! outcome:  | value, 2 if there is a best move, 256 · that move | zone |
//! name:     | is_swapped, 2 · the sets of the first list | details | the sets of both lists |
//! ```

use crate::table::{Key, Outcome};
use avoider_core::bits::Bits;
use avoider_core::frontier::Name;

fn words<const N: usize>(key: &Key<N>) -> impl Iterator<Item = u64> {
    let head = (key.lists[0].len() as u64) << 1 | u64::from(key.is_swapped);
    let sets = [&key.details].into_iter().chain(key.lists.into_iter().flatten());
    [head].into_iter().chain(sets.flat_map(|set| set.0))
}

pub fn name<const N: usize>(key: &Key<N>) -> Name {
    words(key).collect()
}

pub fn finding<const N: usize>(key: &Key<N>, outcome: Outcome<N>) -> impl Iterator<Item = u64> {
    let best = outcome.best.map_or(0, |best| u64::from(best) << 8 | 2);
    [best | u64::from(outcome.value)].into_iter().chain(outcome.zone.0).chain(words(key))
}

/// A key that owns its sets.
pub struct Named<const N: usize> {
    /// The details, and then both lists.
    sets: Vec<Bits<N>>,
    first: usize,
    is_swapped: bool,
}

impl<const N: usize> Named<N> {
    pub fn read(name: &[u64]) -> Option<Self> {
        let (&head, words) = name.split_first()?;
        let sets = Vec::from_iter(words.as_chunks().0.iter().copied().map(Bits));
        let first = usize::try_from(head >> 1).ok().filter(|&first| first < sets.len())?;
        Some(Named { sets, first, is_swapped: head & 1 == 1 })
    }

    pub fn key(&self) -> Key<'_, N> {
        let lists = self.sets[1..].split_at(self.first).into();
        Key { lists, details: self.sets[0], is_swapped: self.is_swapped }
    }
}

/// The position and the outcome of a finding. It has no claim.
pub fn read_finding<const N: usize>(words: &[u64]) -> Option<(Named<N>, Outcome<N>)> {
    let (&head, words) = words.split_first()?;
    let (&zone, name) = words.split_first_chunk()?;
    let best = (head & 2 != 0).then_some((head >> 8) as u8);
    Some((Named::read(name)?, Outcome { value: head & 1 == 1, zone: Bits(zone), best, link: None }))
}
