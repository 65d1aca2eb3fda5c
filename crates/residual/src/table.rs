//! The table of solved positions. An entry holds its whole residual, so a hit cannot be wrong.
//!
//! Entries lie one after another, and an index finds them by their hash. When the memory is used
//! up, those that took the least work are dropped.

use crate::proof::Link;
use avoider_core::bits::Bits;
use avoider_core::rng::mix;

/// What is known of a solved position.
#[derive(Clone, Copy)]
pub struct Outcome<const N: usize> {
    /// The answer to the question that the theory asks.
    pub value: bool,
    /// The elements that the answer rests on. Each theory says in what way.
    pub zone: Bits<N>,
    /// A winning move, if the mover wins and one is known.
    pub best: Option<u8>,
    pub link: Link,
}

/// A position: one or two residuals, and all else that its value depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Key<'a, const N: usize> {
    pub lists: [&'a [Bits<N>]; 2],
    pub details: Bits<N>,
    /// Whether the biases are the other way round.
    pub is_swapped: bool,
}

impl<const N: usize> Key<'_, N> {
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        // The terms do not wait for each other, so long lists hash fast.
        let term = |set: &Bits<N>| {
            let product = u128::from(set.folded() ^ 0x9e37_79b9_7f4a_7c15)
                * u128::from(set.folded().rotate_left(29) ^ 0xd6e8_feb8_6659_fd93);
            product as u64 ^ (product >> 64) as u64
        };
        let sum = |sets: &[Bits<N>]| sets.iter().map(term).fold(0, u64::wrapping_add);
        let details = mix(self.details.folded());
        mix(mix(details ^ sum(self.lists[0])) ^ sum(self.lists[1]))
    }
}

/// The fixed part of an entry. Its sets are in a list of their own.
#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    details: Bits<N>,
    is_swapped: bool,
    outcome: Outcome<N>,
    start: usize,
    lengths: [u32; 2],
    /// The logarithm of the number of positions that it took.
    work: u8,
}

/// Most searches are tiny, and should touch only a few pages of memory.
const FIRST_SLOTS: usize = 256;

pub struct Table<const N: usize> {
    /// The high half of a hash above the number of its entry, from 1. An unused slot is 0.
    slots: Vec<u64>,
    entries: Vec<Entry<N>>,
    sets: Vec<Bits<N>>,
    most_bytes: usize,
}

impl<const N: usize> Table<N> {
    pub fn new(bytes: u64) -> Self {
        // A list that grows may be copied, so each gets only half of its share. The slots are numbered in 32 bits.
        let most_bytes = usize::try_from((bytes / 2).min(1 << 37)).unwrap_or(usize::MAX);
        Table { slots: vec![0; FIRST_SLOTS], entries: Vec::new(), sets: Vec::new(), most_bytes }
    }

    #[inline(always)]
    fn key(&self, entry: &Entry<N>) -> Key<'_, N> {
        let (first, rest) = self.sets[entry.start..].split_at(entry.lengths[0] as usize);
        Key {
            lists: [first, &rest[..entry.lengths[1] as usize]],
            details: entry.details,
            is_swapped: entry.is_swapped,
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<N>, hash: u64) -> Option<Outcome<N>> {
        let mut at = (hash >> 32) as usize;
        loop {
            let slot = self.slots[at & (self.slots.len() - 1)];
            if slot == 0 {
                return None;
            } else if slot >> 32 == hash >> 32 {
                let entry = &self.entries[slot as u32 as usize - 1];
                if self.key(entry) == *key {
                    return Some(entry.outcome);
                }
            }
            at = at.wrapping_add(1);
        }
    }

    /// Stores an outcome that took so many positions to find.
    pub fn put(&mut self, key: &Key<N>, hash: u64, outcome: Outcome<N>, positions: u64) {
        let lengths = key.lists.map(|list| list.len() as u32);
        let work = (positions + 1).ilog2() as u8;
        self.entries.push(Entry {
            details: key.details,
            is_swapped: key.is_swapped,
            outcome,
            start: self.sets.len(),
            lengths,
            work,
        });
        key.lists.iter().for_each(|list| self.sets.extend_from_slice(list));
        self.index(hash >> 32 << 32 | self.entries.len() as u64);
        if self.bytes() > self.most_bytes {
            self.evict();
        } else if 2 * self.entries.len() > self.slots.len() {
            let larger = vec![0; 2 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().filter(|&slot| slot != 0).for_each(|slot| self.index(slot));
        }
    }

    fn bytes(&self) -> usize {
        // There are at most four slots for each entry.
        self.entries.len() * (size_of::<Entry<N>>() + 32) + size_of_val(&self.sets[..])
    }

    #[inline(always)]
    fn index(&mut self, slot: u64) {
        let mask = self.slots.len() - 1;
        let mut at = (slot >> 32) as usize & mask;
        while self.slots[at] != 0 {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
    }

    /// Keeps the entries that took the most work, up to about half of the memory.
    #[cold]
    fn evict(&mut self) {
        let size = |entry: &Entry<N>| (entry.lengths[0] + entry.lengths[1]) as usize;
        let mut bytes_by_work = [0; 64];
        for entry in &self.entries {
            bytes_by_work[usize::from(entry.work)] +=
                size_of::<Entry<N>>() + 32 + size(entry) * size_of::<Bits<N>>();
        }
        let fits =
            |&least: &usize| bytes_by_work[least..].iter().sum::<usize>() <= self.most_bytes / 2;
        let least = (0..64).find(fits).unwrap_or(64);
        self.entries.retain(|entry| usize::from(entry.work) >= least);
        let mut end = 0;
        for entry in &mut self.entries {
            self.sets.copy_within(entry.start..entry.start + size(entry), end);
            entry.start = end;
            end += size(entry);
        }
        self.sets.truncate(end);
        self.slots.fill(0);
        for at in 0..self.entries.len() {
            self.index(self.key(&self.entries[at]).hash() >> 32 << 32 | (at as u64 + 1));
        }
    }
}
