//! The table of solved positions, shared by all threads.
//!
//! An entry holds its whole key and is read and written under a lock, so a hit cannot be wrong.
//! The table is split into shards that grow one at a time up to their share of the memory. After
//! that a new entry evicts the one in its bucket that took the least work.
//!
//! ```text
//! bucket: | tag tag | tag  -  | own | rest | own | rest | own | rest |    one cache line
//! tag:    | work: 4 bits, 0 if unused | value: 1 | phase: 27 |
//! ```

use crate::position::Key;
use crate::word::Word;
use avoider_core::pages::Pages;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 128;
const PHASE: u32 = (1 << 27) - 1;

#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<Buckets>);

#[derive(Default)]
struct Buckets {
    words: Option<Pages>,
    count: usize,
    /// Entries written since the last growth, and those kept then.
    load: usize,
}

pub struct Table<W> {
    shards: Vec<Shard>,
    most_buckets: usize,
    word: PhantomData<W>,
}

impl<W: Word> Table<W> {
    /// The words in a bucket.
    const WIDTH: usize = 2 + 2 * WAYS * W::LIMBS;

    /// A table that never takes more than `bytes`, even while a shard is being moved.
    pub fn new(bytes: u64, threads: usize) -> Table<W> {
        let buckets = (bytes / 8 / Self::WIDTH as u64).min(1 << 40) as usize;
        let shards = (16 * threads).min(buckets / 64 + 1);
        let most_buckets = (buckets / (shards + threads)).clamp(1, u32::MAX as usize);
        Table {
            shards: (0..shards).map(|_| Shard::default()).collect(),
            most_buckets,
            word: PhantomData,
        }
    }

    #[inline(always)]
    fn shard(&self, key: &Key<W>) -> MutexGuard<'_, Buckets> {
        let index = (u64::from(key.hash as u32) * self.shards.len() as u64) >> 32;
        self.shards[index as usize].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn bucket<'a>(buckets: &'a mut Buckets, key: &Key<W>) -> Option<&'a mut [u64]> {
        let index = ((key.hash >> 32) * buckets.count as u64) >> 32;
        Some(&mut buckets.words.as_mut()?[index as usize * Self::WIDTH..][..Self::WIDTH])
    }

    #[inline(always)]
    fn entry(bucket: &[u64], way: usize) -> (u32, [W; 2]) {
        let set = |at: usize| {
            let limbs = &bucket[2 + (2 * way + at) * W::LIMBS..][..W::LIMBS];
            W::narrow(limbs.iter().rfold(0, |set, &limb| set << 64 | u128::from(limb)))
        };
        ((bucket[way / 2] >> (way % 2 * 32)) as u32, [set(0), set(1)])
    }

    #[inline(always)]
    fn write(buckets: &mut Buckets, key: &Key<W>, tag: u32) {
        buckets.load += 1;
        let Some(bucket) = Self::bucket(buckets, key) else { return };
        let worth = |way: &usize| match Self::entry(bucket, *way) {
            (old, sets) if sets == key.sets && old & PHASE == key.phase => 0,
            (old, _) => 1 + (old >> 28),
        };
        let way = (0..WAYS).min_by_key(worth).unwrap_or(0);
        let shift = way % 2 * 32;
        bucket[way / 2] = bucket[way / 2] & !(0xffff_ffff << shift) | u64::from(tag) << shift;
        for (at, limb) in bucket[2 + 2 * way * W::LIMBS..][..2 * W::LIMBS].iter_mut().enumerate() {
            *limb = (key.sets[at / W::LIMBS].wide() >> (at % W::LIMBS * 64)) as u64;
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<W>) -> Option<bool> {
        let mut shard = self.shard(key);
        let bucket = Self::bucket(&mut shard, key)?;
        for way in 0..WAYS {
            let (tag, sets) = Self::entry(bucket, way);
            if sets == key.sets && tag & PHASE == key.phase && tag != 0 {
                return Some(tag >> 27 & 1 == 1);
            }
        }
        None
    }

    /// Stores a value that took `work` positions to find.
    #[inline(always)]
    pub fn put(&self, key: &Key<W>, value: bool, work: u64) {
        let mut shard = self.shard(key);
        if shard.load >= shard.count && shard.count < self.most_buckets {
            self.grow(&mut shard);
        }
        Self::write(
            &mut shard,
            key,
            ((1 + (work + 1).ilog2() * 2 / 3).min(15) << 1 | u32::from(value)) << 27 | key.phase,
        );
    }

    #[cold]
    fn grow(&self, shard: &mut Buckets) {
        let count = (3 * shard.count).max(FIRST_BUCKETS).min(self.most_buckets);
        // If the system has no more memory to give, the shard goes on evicting.
        let Ok(words) = Pages::zeroed(count * Self::WIDTH) else { return shard.load = 0 };
        let old = std::mem::replace(shard, Buckets { words: Some(words), count, load: 0 });
        for bucket in old.words.iter().flat_map(|words| words.chunks_exact(Self::WIDTH)) {
            for (tag, sets) in
                (0..WAYS).map(|way| Self::entry(bucket, way)).filter(|&(tag, _)| tag != 0)
            {
                Self::write(shard, &Key::new(sets, tag & PHASE), tag);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_core::rng::Rng;

    #[test]
    fn a_hit_is_never_wrong_and_a_small_table_evicts() {
        for (bytes, hits) in [(1 << 24, 45_000..50_001), (2000, 1..60)] {
            let (table, mut rng) = (Table::<u128>::new(bytes, 2), Rng::new(1));
            // Keys that differ only in the high limb or in the phase.
            let keys: Vec<_> = (0..50_000u32)
                .map(|at| (Key::new([u128::from(at / 2) << 64, 7], at % 2), rng.below(2) == 0))
                .collect();
            keys.iter().for_each(|(key, value)| table.put(key, *value, 1));
            assert!(keys.iter().all(|(key, value)| table.get(key) != Some(!value)));
            assert!(
                hits.contains(&keys.iter().filter(|(key, _)| table.get(key).is_some()).count())
            );
        }
    }
}
