//! Questions about the losing sets, answered from their plain definition and remembered.

use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
pub use avoider_core::state::members;
use rustc_hash::FxHashMap;

pub struct Family<'a> {
    instance: &'a Instance,
    watch: &'a Watch,
    known: FxHashMap<u128, bool>,
    /// For a set: the elements tried with it, and those of them that complete a losing set.
    completing: FxHashMap<u128, (u128, u128)>,
    most_remembered: usize,
}

impl<'a> Family<'a> {
    pub fn new(instance: &'a Instance, watch: &'a Watch) -> Family<'a> {
        let most_remembered = (watch.memory() / 1024).min(1 << 22) as usize;
        Family {
            instance,
            watch,
            known: FxHashMap::default(),
            completing: FxHashMap::default(),
            most_remembered,
        }
    }

    pub fn contains(&mut self, set: u128) -> bool {
        if self.known.len() > self.most_remembered {
            self.known.clear();
            self.completing.clear();
        }
        *self.known.entry(set).or_insert_with(|| self.instance.contains(set))
    }

    /// The elements of `among` that complete a losing set with `own`.
    pub fn threats(&mut self, own: u128, among: u128) -> u128 {
        let (tried, mut found) = self.completing.get(&own).copied().unwrap_or_default();
        if among & !tried != 0 {
            found |= members(among & !tried)
                .filter(|e| self.contains(own | 1 << e))
                .map(|e| 1u128 << e)
                .sum::<u128>();
            self.completing.insert(own, (tried | among, found));
        }
        found & among
    }

    /// Whether the job has to stop. A search then gives up, and its caller reports the limit.
    pub fn is_stopped(&self) -> bool {
        self.watch.check().is_err()
    }

    /// Whether `size` elements of `free` can join `own`, which holds no losing set, and complete none.
    pub fn has_safe_set(&mut self, own: u128, free: u128, size: u32) -> bool {
        if size == 0 || self.is_stopped() {
            return true;
        }
        let safe = free & !self.threats(own, free);
        if safe.count_ones() < size || !self.contains(own | safe) {
            return safe.count_ones() >= size;
        } else if safe.count_ones() == size {
            return false;
        }
        // Every element of a losing set is soon decided, which keeps the search shallow.
        let set = members(safe).fold(safe, |set, e| {
            if self.contains(own | set & !(1 << e)) { set & !(1 << e) } else { set }
        });
        let (mut own, mut safe, mut size) = (own, safe, size);
        for e in members(set) {
            safe &= !(1 << e);
            if self.has_safe_set(own, safe, size) {
                return true;
            } else if self.contains(own | 1 << e) {
                break;
            }
            (own, size) = (own | 1 << e, size - 1);
        }
        false
    }
}
