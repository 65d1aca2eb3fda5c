//! Solved positions, as words that can be stored or sent.
//!
//! A search adds each as it is found, so a copy can be made at any moment without stopping it or
//! reading its table. When the list is full, those that took least work are dropped, and are only
//! searched again.
//!
//! ```text
//! word:  | 0                                               | 1 .. length |
//! bit:   | 63 .. 16 length | 15 .. 8 subject | 7 .. 0 work | the entry   |
//! ```

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The work of what has to be kept longest.
pub const MOST_WORK: u8 = 63;

/// The logarithm of a number of positions.
#[inline(always)]
pub fn work_of(positions: u64) -> u8 {
    (positions | 1).ilog2() as u8
}

/// Whose entry it is. Each says what the words mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The winner from a state of the real game.
    State = 0,
    /// The search by positions.
    Position = 1,
    /// The search by residuals, in version 1 of the format.
    Residual = 2,
    /// The search by residuals.
    PackedResidual = 3,
    /// How far that search has come with a position that it has not solved.
    Bookmark = 4,
}

/// One solved position.
#[derive(Clone, Copy)]
pub struct Solved<'a>(&'a [u64]);

impl<'a> Solved<'a> {
    /// The logarithm of the positions that it took.
    pub fn work(self) -> u8 {
        (self.0[0] as u8).min(MOST_WORK)
    }

    /// About how many positions it took.
    pub fn positions(self) -> u64 {
        1 << self.work()
    }

    /// Its words, if it has this subject.
    pub fn entry(self, subject: Subject) -> Option<&'a [u64]> {
        ((self.0[0] >> 8) as u8 == subject as u8).then(|| &self.0[1..])
    }
}

/// The solved positions in some words, up to the first that is cut short.
pub fn each(mut words: &[u64]) -> impl Iterator<Item = Solved<'_>> {
    std::iter::from_fn(move || {
        let length = usize::try_from(words.first()? >> 16).ok()?;
        words.split_off(..=length).map(Solved)
    })
}

/// The least work such that the positions of at least that much fit in `most` words.
fn least_work(words: &[u64], most: usize) -> u8 {
    let mut by_work = [0; MOST_WORK as usize + 1];
    each(words).for_each(|solved| by_work[usize::from(solved.work())] += solved.0.len());
    let fits = |&least: &u8| by_work[usize::from(least)..].iter().sum::<usize>() < most;
    (0..MOST_WORK).find(fits).unwrap_or(MOST_WORK)
}

/// Drops those that took the least work until at most `most` words are left. Gives the least work that stays.
pub fn thin(words: &mut Vec<u64>, most: usize) -> u8 {
    let least = least_work(words, most);
    retain(words, |solved| solved.work() >= least);
    least
}

/// Keeps those that pass a test.
pub fn retain(words: &mut Vec<u64>, keep: impl Fn(&Solved) -> bool) {
    *words = each(words).filter(keep).flat_map(|solved| solved.0).copied().collect();
}

/// A list of solved positions that stays within its memory.
pub struct Findings {
    words: Mutex<Vec<u64>>,
    most_words: usize,
    least_work: AtomicU8,
}

impl Findings {
    /// An empty list for a search with so much memory.
    pub fn within(memory: u64) -> Findings {
        /// So much is written or read in about half a second.
        const MOST_BYTES: u64 = 128 << 20;
        /// The list, a copy of it and its room to grow then stay within a quarter of the memory.
        const SHARE: u64 = 16;
        let most_words = (MOST_BYTES.min(memory / SHARE) / 8) as usize;
        Findings { words: Mutex::default(), most_words, least_work: 0.into() }
    }

    /// A list with what an earlier run has found.
    pub fn resumed(words: Vec<u64>, memory: u64) -> Findings {
        Findings { words: words.into(), ..Findings::within(memory) }
    }

    /// Whether a position that took this work is worth adding.
    #[inline(always)]
    pub fn wants(&self, work: u8) -> bool {
        work >= self.least_work.load(Relaxed)
    }

    /// Adds a position.
    pub fn add(&self, subject: Subject, work: u8, entry: impl IntoIterator<Item = u64>) {
        let mut words = self.words();
        let head = words.len();
        words.push((subject as u64) << 8 | u64::from(work));
        words.extend(entry);
        words[head] |= ((words.len() - head - 1) as u64) << 16;
        self.make_room(&mut words);
    }

    /// Adds the positions of another list.
    pub fn extend(&self, others: &[u64]) {
        let mut words = self.words();
        words.extend_from_slice(others);
        self.make_room(&mut words);
    }

    #[inline(always)]
    fn make_room(&self, words: &mut Vec<u64>) {
        if words.len() > self.most_words {
            let least = thin(words, self.most_words / 4 * 3);
            self.least_work.fetch_max(least, Relaxed);
        }
    }

    /// Empties the list, and gives what it had.
    pub fn take(&self) -> Vec<u64> {
        self.least_work.store(0, Relaxed);
        std::mem::take(&mut *self.words())
    }

    /// The list. A search that finds something waits while this is held.
    pub fn words(&self) -> MutexGuard<'_, Vec<u64>> {
        self.words.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_list_keeps_what_took_the_most_work() {
        let findings = Findings::within(16 * 8 * 100);
        for number in 0..1000 {
            findings.add(Subject::Position, if number % 100 == 0 { 30 } else { 5 }, [number, 7]);
        }
        let words = findings.words().clone();
        let heavy = each(&words).filter(|solved| solved.work() == 30);
        let numbers = heavy.map(|solved| solved.entry(Subject::Position).unwrap()[0]);
        assert!(numbers.eq((0..1000).step_by(100)) && words.len() <= 100);
        assert!(!findings.wants(5) && findings.wants(6));
        assert!(each(&words).all(|solved| solved.entry(Subject::Residual).is_none()));
        assert_eq!(each(&words[..5]).count(), 1);
    }
}
