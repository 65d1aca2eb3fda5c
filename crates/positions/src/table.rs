//! The table of solved positions, shared by all threads.
//!
//! An entry holds its whole key and is read and written under a lock, so a hit cannot be wrong.
//! The table is split into shards that grow one at a time up to their share of the memory. After
//! that a new entry evicts the one in its bucket that took the least work.

use crate::key::{Details, Key};
use avoider_basics::bits::Bits;
use avoider_basics::pages::Pages;
use avoider_basics::rng::mix;
use avoider_search::findings::{Solved, Subject};
use avoider_search::theory::{self, Table as _};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The entries in a bucket. With sets of one word, three fill a line of the processor's cache:
///
/// ```text
/// word:  | 0           | 1         | 2 .. 3  | 4 .. 5  | 6 .. 7  |
///        | tag 0 tag 1 | tag 2  -  | sets 0  | sets 1  | sets 2  |
/// ```
const WAYS: usize = 3;
const TAG_WORDS: usize = WAYS.div_ceil(2);

/// With so many, two threads seldom want the same lock.
const SHARDS_PER_THREAD: usize = 16;
const LEAST_BUCKETS_PER_SHARD: usize = 64;
/// Most searches are tiny, and should touch only a few pages of memory.
const FIRST_BUCKETS: usize = 128;
const GROWTH: usize = 3;

/// An entry apart from its sets. An unused one is 0.
///
/// ```text
/// bit:  | 31 .. 28      | 27    | 26 .. 0 |
///       | work, from 1  | value | details |
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tag(u32);

impl Tag {
    const UNUSED: Tag = Tag(0);

    #[inline(always)]
    fn new(details: Details, value: bool, positions: u64) -> Tag {
        // Four bits of a logarithm cover searches of up to two million positions.
        let work = (1 + (positions + 1).ilog2() * 2 / 3).min(15);
        Tag((work << 1 | u32::from(value)) << Details::BITS | details.0)
    }

    #[inline(always)]
    fn details(self) -> Details {
        Details(self.0 & ((1 << Details::BITS) - 1))
    }

    #[inline(always)]
    fn value(self) -> bool {
        self.0 >> Details::BITS & 1 == 1
    }

    #[inline(always)]
    fn work(self) -> u32 {
        self.0 >> (Details::BITS + 1)
    }
}

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    tag: Tag,
    sets: [Bits<N>; 2],
}

impl<const N: usize> Entry<N> {
    /// The words in a bucket.
    const BUCKET: usize = TAG_WORDS + WAYS * 2 * N;

    #[inline(always)]
    fn read(bucket: &[u64], way: usize) -> Self {
        let words = &bucket[TAG_WORDS + way * 2 * N..][..2 * N];
        let set = |which: usize| Bits(std::array::from_fn(|index| words[which * N + index]));
        Entry { tag: Tag((bucket[way / 2] >> (way % 2 * 32)) as u32), sets: [set(0), set(1)] }
    }

    #[inline(always)]
    fn write(self, bucket: &mut [u64], way: usize) {
        let shift = way % 2 * 32;
        bucket[way / 2] &= !(u64::from(u32::MAX) << shift);
        bucket[way / 2] |= u64::from(self.tag.0) << shift;
        let words = &mut bucket[TAG_WORDS + way * 2 * N..][..2 * N];
        words[..N].copy_from_slice(&self.sets[0].0);
        words[N..].copy_from_slice(&self.sets[1].0);
    }

    #[inline(always)]
    fn settles(self, key: &Key<N>) -> bool {
        self.sets == key.sets
            && self.tag != Tag::UNUSED
            && key.follows_from(self.tag.details(), self.tag.value())
    }

    #[inline(always)]
    fn is_for(self, key: &Key<N>) -> bool {
        self.sets == key.sets && self.tag.details() == key.details && self.tag != Tag::UNUSED
    }
}

#[derive(Default)]
struct Shard<const N: usize> {
    words: Option<Pages>,
    buckets: usize,
    /// Entries written since the last growth, and those kept then.
    load: usize,
    /// What each pick of the quota adds to a hash.
    per_pick: u64,
}

impl<const N: usize> Shard<N> {
    /// The high half of the hash picks the bucket.
    #[inline(always)]
    fn bucket(&mut self, key: &Key<N>) -> Option<&mut [u64]> {
        let hash = key.hash.wrapping_add(self.per_pick.wrapping_mul(key.details.quota().into()));
        let index = ((hash >> 32) * self.buckets as u64) >> 32;
        let words = self.words.as_mut()?;
        Some(&mut words[index as usize * Entry::<N>::BUCKET..][..Entry::<N>::BUCKET])
    }

    #[inline(always)]
    fn insert(&mut self, key: &Key<N>, tag: Tag) {
        self.load += 1;
        let Some(bucket) = self.bucket(key) else { return };
        let worth = |&way: &usize| match Entry::read(bucket, way) {
            old if old.is_for(key) => 0,
            old => 1 + old.tag.work(),
        };
        let way = (0..WAYS).min_by_key(worth).expect("a bucket has ways");
        Entry { tag, sets: key.sets }.write(bucket, way);
    }

    #[cold]
    fn grow(&mut self, most_buckets: usize) {
        let buckets = (GROWTH * self.buckets).max(FIRST_BUCKETS).min(most_buckets);
        self.load = 0;
        // If the system has no more memory to give, the shard goes on evicting.
        let Ok(words) = Pages::zeroed(buckets * Entry::<N>::BUCKET) else { return };
        self.buckets = buckets;
        let Some(old) = self.words.replace(words) else { return };
        for bucket in old.chunks_exact(Entry::<N>::BUCKET) {
            let entries = (0..WAYS).map(|way| Entry::<N>::read(bucket, way));
            for entry in entries.filter(|entry| entry.tag != Tag::UNUSED) {
                self.insert(&Key::new(entry.sets, entry.tag.details()), entry.tag);
            }
        }
    }
}

/// Each lock has lines of the processor's cache to itself.
#[repr(align(128))]
struct Locked<const N: usize>(Mutex<Shard<N>>);

pub struct Table<const N: usize> {
    shards: Vec<Locked<N>>,
    most_buckets: usize,
}

impl<const N: usize> Table<N> {
    /// A table that never takes more than `bytes`, even while each thread is moving a shard.
    /// Where a position `subsumes` those that differ only in their quotas, they share a bucket. Elsewhere they
    /// would only crowd each other out.
    pub fn new(bytes: u64, threads: usize, subsumes: bool) -> Self {
        let per_pick = if subsumes { 0 } else { mix(1) };
        let buckets = bytes / (8 * Entry::<N>::BUCKET) as u64;
        let buckets = usize::try_from(buckets).unwrap_or(usize::MAX);
        let shards = (SHARDS_PER_THREAD * threads).min(buckets / LEAST_BUCKETS_PER_SHARD + 1);
        Table {
            shards: (0..shards)
                .map(|_| Locked(Shard { per_pick, ..Shard::default() }.into()))
                .collect(),
            most_buckets: (buckets / (shards + threads)).clamp(1, u32::MAX as usize),
        }
    }

    /// The low half of the hash picks the shard.
    #[inline(always)]
    fn shard(&self, key: &Key<N>) -> MutexGuard<'_, Shard<N>> {
        let index = (u64::from(key.hash as u32) * self.shards.len() as u64) >> 32;
        self.shards[index as usize].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes over a finding of this search.
    pub fn learn(&self, solved: Solved) {
        if let Some([value, details, sets @ ..]) = solved.entry(Subject::Position)
            && let (&[first, second], []) = sets.as_chunks()
            && details >> Details::BITS == 0
        {
            let key = Key::new([Bits(first), Bits(second)], Details(*details as u32));
            self.put(&key, *value == 1, solved.positions());
        }
    }
}

impl<const N: usize> theory::Table for Table<N> {
    type Key<'a> = Key<N>;
    type Value = bool;
    const SUBJECT: Subject = Subject::Position;

    #[inline(always)]
    fn hash(key: &Key<N>) -> u64 {
        key.hash ^ u64::from(key.details.0) << 16
    }

    /// The value, the details, and the words of both sets.
    fn finding(key: &Self::Key<'_>, value: bool) -> impl Iterator<Item = u64> {
        [value.into(), key.details.0.into()].into_iter().chain(key.sets[0].0).chain(key.sets[1].0)
    }

    #[inline(always)]
    fn get(&self, key: &Key<N>) -> Option<bool> {
        let mut shard = self.shard(key);
        let bucket = shard.bucket(key)?;
        for way in 0..WAYS {
            let entry = Entry::read(bucket, way);
            if entry.settles(key) {
                return Some(entry.tag.value());
            }
        }
        None
    }

    #[inline(always)]
    fn put(&self, key: &Key<N>, value: bool, positions: u64) {
        let mut shard = self.shard(key);
        if shard.load >= shard.buckets && shard.buckets < self.most_buckets {
            shard.grow(self.most_buckets);
        }
        shard.insert(key, Tag::new(key.details, value, positions));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn positions_that_differ_only_in_their_quotas_are_all_kept() {
        let kept = |subsumes| {
            let table = Table::<1>::new(1 << 20, 1, subsumes);
            let keys = (0..12).map(|quota| Key::new([Bits([1]), Bits([6])], Details(quota)));
            keys.clone().for_each(|key| table.put(&key, true, 1));
            keys.filter(|key| table.get(key).is_some()).count()
        };
        assert_eq!([kept(false), kept(true)], [12, WAYS]);
    }

    #[test]
    fn a_hit_is_never_wrong_and_a_small_table_evicts() {
        for (bytes, hits) in [(1 << 24, 45_000..50_001), (2000, 1..60)] {
            let table = Table::<2>::new(bytes, 2, true);
            let mut rng = Rng::new(1);
            // Keys that differ only in the high word or in the details.
            let key = |at: u32| {
                Key::new([Bits([0, u64::from(at / 2)]), Bits([7, 0])], Details((at % 2) << 8))
            };
            let keys = Vec::from_iter((0..50_000).map(|at| (key(at), rng.below(2) == 0)));
            keys.iter().for_each(|(key, value)| table.put(key, *value, 1));
            assert!(keys.iter().all(|(key, value)| table.get(key) != Some(!value)));
            assert!(
                hits.contains(&keys.iter().filter(|(key, _)| table.get(key).is_some()).count())
            );
        }
    }
}
