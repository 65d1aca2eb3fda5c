//! How far the passes over the moves of unfinished positions have come.
//!
//! A position is known here only by its hash. A false match costs time, and never changes a value.

use avoider_search::driver::Driver;
use avoider_search::findings::{Solved, Subject};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    pub pass: u8,
    /// How many moves of that pass have used up their positions.
    pub unfinished: u8,
}

/// The low 16 bits of a hash pick a slot, and the bookmark takes their place. Most searches need none.
#[derive(Default)]
pub struct Bookmarks(OnceLock<Box<[AtomicU64]>>);

impl Bookmarks {
    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Bookmark> {
        let word = self.0.get()?[hash as usize % SLOTS].load(Relaxed);
        (word >> 16 == hash >> 16)
            .then_some(Bookmark { pass: (word >> 8) as u8, unfinished: word as u8 })
    }

    /// Keeps a bookmark that has cost so many positions.
    pub fn put(&self, hash: u64, bookmark: Bookmark, positions: u64, driver: &Driver) {
        let mark = u64::from(bookmark.pass) << 8 | u64::from(bookmark.unfinished);
        self.store(hash, mark);
        driver.note(Subject::Bookmark, positions, || [hash, mark]);
    }

    /// Takes over a finding, if it is a bookmark.
    pub fn learn(&self, solved: Solved) {
        if let Some(&[hash, mark]) = solved.entry(Subject::Bookmark) {
            self.store(hash, mark & 0xffff);
        }
    }

    fn store(&self, hash: u64, mark: u64) {
        let slots = self.0.get_or_init(|| (0..SLOTS).map(|_| 0.into()).collect());
        slots[hash as usize % SLOTS].store(hash >> 16 << 16 | mark, Relaxed);
    }
}
