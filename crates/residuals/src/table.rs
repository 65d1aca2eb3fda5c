//! The table of solved positions. An entry holds its whole residual, so a hit cannot be wrong.
//!
//! Entries lie one after another, and an index finds them by their hash. When the memory is used
//! up, those that took the least work are dropped.

use crate::key::{Key, Outcome, Terms};
use crate::packing;
use avoider_basics::bits::Bits;
use avoider_search::findings::{Solved, Subject};
use avoider_search::theory::{self, Table as _};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The fixed part of an entry. Its sets are in a list of their own.
#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    details: Bits<N>,
    terms: Terms,
    outcome: Outcome<N>,
    start: usize,
    lengths: [u32; 2],
    /// The logarithm of the number of positions that it took.
    work: u8,
}

/// Most searches are tiny, and should touch only a few pages of memory.
const FIRST_SLOTS: usize = 256;

struct Shard<const N: usize> {
    /// The high half of a hash above the number of its entry, from 1. An unused slot is 0.
    slots: Vec<u64>,
    entries: Vec<Entry<N>>,
    sets: Vec<Bits<N>>,
    most_bytes: usize,
}

impl<const N: usize> Shard<N> {
    fn new(bytes: u64) -> Self {
        // A list that grows may be copied, so each gets only half of its share. The slots are numbered in 32 bits.
        let most_bytes = usize::try_from((bytes / 2).min(1 << 37)).unwrap_or(usize::MAX);
        Shard { slots: vec![0; FIRST_SLOTS], entries: Vec::new(), sets: Vec::new(), most_bytes }
    }

    #[inline(always)]
    fn lists(&self, entry: &Entry<N>) -> [&[Bits<N>]; 2] {
        let (first, rest) = self.sets[entry.start..].split_at(entry.lengths[0] as usize);
        [first, &rest[..entry.lengths[1] as usize]]
    }

    #[inline(always)]
    fn get(&self, key: &Key<N>) -> Option<Outcome<N>> {
        let mut at = (key.hash >> 32) as usize;
        loop {
            let slot = self.slots[at & (self.slots.len() - 1)];
            if slot == 0 {
                return None;
            } else if slot >> 32 == key.hash >> 32 {
                let entry = &self.entries[slot as u32 as usize - 1];
                if (entry.details, entry.terms, self.lists(entry))
                    == (key.details, key.terms, key.lists)
                {
                    return Some(entry.outcome);
                }
            }
            at = at.wrapping_add(1);
        }
    }

    fn put(&mut self, key: &Key<N>, outcome: Outcome<N>, positions: u64) {
        let lengths = key.lists.map(|list| list.len() as u32);
        let work = (positions + 1).ilog2() as u8;
        self.entries.push(Entry {
            details: key.details,
            terms: key.terms,
            outcome,
            start: self.sets.len(),
            lengths,
            work,
        });
        key.lists.iter().for_each(|list| self.sets.extend_from_slice(list));
        self.index(key.hash >> 32 << 32 | self.entries.len() as u64);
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
            let entry = &self.entries[at];
            let hash = Key::new(self.lists(entry), entry.details, entry.terms).hash;
            self.index(hash >> 32 << 32 | (at as u64 + 1));
        }
    }
}

/// With so many, two threads seldom want the same lock.
const SHARDS_PER_THREAD: usize = 16;

/// Each lock has lines of the processor's cache to itself.
#[repr(align(128))]
struct Locked<const N: usize>(Mutex<Shard<N>>);

pub struct Table<const N: usize>(Vec<Locked<N>>);

impl<const N: usize> Table<N> {
    pub fn new(bytes: u64, threads: usize) -> Self {
        let shards = if threads == 1 { 1 } else { SHARDS_PER_THREAD * threads };
        Table((0..shards).map(|_| Locked(Shard::new(bytes / shards as u64).into())).collect())
    }

    /// The low half of the hash picks the shard.
    #[inline(always)]
    fn shard(&self, key: &Key<N>) -> MutexGuard<'_, Shard<N>> {
        let index = (u64::from(key.hash as u32) * self.0.len() as u64) >> 32;
        self.0[index as usize].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes over a finding of this search. It has no claim.
    pub fn learn(&self, solved: Solved) -> Option<()> {
        let found = packing::unpack(solved)?;
        let (key, outcome) = (found.key(), found.outcome);
        self.get(&key).is_none().then(|| self.put(&key, outcome, solved.positions()))
    }
}

impl<const N: usize> theory::Table for Table<N> {
    type Key<'a> = Key<'a, N>;
    type Value = Outcome<N>;
    const SUBJECT: Subject = Subject::PackedResidual;

    #[inline(always)]
    fn hash(key: &Key<N>) -> u64 {
        key.hash
    }

    #[inline(always)]
    fn get(&self, key: &Key<N>) -> Option<Outcome<N>> {
        self.shard(key).get(key)
    }

    fn put(&self, key: &Key<N>, outcome: Outcome<N>, positions: u64) {
        self.shard(key).put(key, outcome, positions);
    }

    #[inline(always)]
    fn is_worth_saving(key: &Key<N>, positions: u64) -> bool {
        /// Below a long list, a position costs about as much as saving and reading so many sets.
        const SETS_PER_POSITION: u64 = 24;
        (key.lists[0].len() + key.lists[1].len()) as u64 <= SETS_PER_POSITION * positions
    }

    fn finding(key: &Self::Key<'_>, outcome: Outcome<N>) -> impl Iterator<Item = u64> {
        packing::pack(key, outcome).into_iter()
    }
}
