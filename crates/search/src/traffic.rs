//! What the threads of a search tell each other about the positions that they are in.
//!
//! Positions are known here only by their hashes. A false match costs time, and never changes a value.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Far more than the positions that one thread can be in at once.
const SLOTS_PER_THREAD: usize = 1 << 11;
/// A position that took fewer than this is over before another thread would hear of it.
const LEAST_NEWS: u64 = 64;

#[derive(Default)]
struct Slot {
    /// A position that some thread is searching, or 0.
    busy: AtomicU64,
    /// One that has lately been solved.
    solved: AtomicU64,
}

/// It has no slots if there is one thread.
pub struct Traffic(Vec<Slot>);

impl Traffic {
    pub fn new(threads: usize) -> Traffic {
        let slots = if threads > 1 { (threads * SLOTS_PER_THREAD).next_power_of_two() } else { 0 };
        Traffic((0..slots).map(|_| Slot::default()).collect())
    }

    /// The tables use the two ends of a hash, and this its middle.
    #[inline(always)]
    fn slot(&self, hash: u64) -> Option<&Slot> {
        self.0.get((hash >> 16) as usize & self.0.len().wrapping_sub(1))
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).is_some_and(|slot| slot.busy.load(Relaxed) == hash)
    }

    /// Marks a position as busy, and says whether there was room. Earlier ones are higher up, and keep their slots.
    #[inline(always)]
    pub fn enter(&self, hash: u64) -> bool {
        let slot = self.slot(hash).filter(|slot| slot.busy.load(Relaxed) == 0);
        slot.inspect(|slot| slot.busy.store(hash, Relaxed)).is_some()
    }

    #[inline(always)]
    pub fn leave(&self, hash: u64) {
        if let Some(slot) = self.slot(hash) {
            slot.busy.store(0, Relaxed);
        }
    }

    /// Says that a position is in the table, after a search of so many.
    #[inline(always)]
    pub fn announce(&self, hash: u64, positions: u64) {
        if let Some(slot) = self.slot(hash).filter(|_| positions >= LEAST_NEWS) {
            slot.solved.store(hash, Relaxed);
        }
    }

    /// Takes back what was said of a position that the table has dropped again.
    pub fn retract(&self, hash: u64) {
        if let Some(slot) = self.slot(hash) {
            slot.solved.store(0, Relaxed);
        }
    }

    /// The first of a line of positions that has been announced.
    pub fn first_solved(&self, line: &[u64]) -> Option<usize> {
        let is_solved =
            |&hash: &u64| self.slot(hash).is_some_and(|slot| slot.solved.load(Relaxed) == hash);
        if self.0.is_empty() { None } else { line.iter().position(is_solved) }
    }
}
