//! One thread's account of its work.

use crate::driver::Driver;
use crate::halt::{Answer, Halt};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The clock and the other threads are consulted once so many sets have been handled, which takes about
/// a tenth of a millisecond.
const SETS_PER_POLL: usize = 1 << 13;
/// What a position costs beside its sets.
const SETS_PER_POSITION: usize = 32;

/// One of the threads of a search.
pub struct Thread {
    /// What it shares with the others.
    pub driver: Arc<Driver>,
    /// The positions that it has searched.
    pub positions: u64,
    /// No new position is begun once `positions` has reached this.
    pub(crate) budget: u64,
    /// The hashes of the positions that are being searched, from the root down.
    pub(crate) line: Vec<u64>,
    /// How many of its positions the driver has counted.
    reported: u64,
    handled: usize,
}

impl Thread {
    /// A thread that has done nothing yet.
    pub fn new(driver: &Arc<Driver>) -> Thread {
        let driver = Arc::clone(driver);
        Thread { driver, positions: 0, budget: u64::MAX, line: Vec::new(), reported: 0, handled: 0 }
    }

    /// The hash of the position that is being searched.
    #[inline(always)]
    pub fn position(&self) -> Option<u64> {
        self.line.last().copied()
    }

    /// Counts work on a position with so many sets, and halts when the search should not go on.
    #[inline(always)]
    pub fn step(&mut self, sets: usize) -> Answer<()> {
        self.handled += SETS_PER_POSITION + sets;
        if self.handled >= SETS_PER_POLL { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Answer<()> {
        self.driver.spend(std::mem::take(&mut self.handled) as u64)?;
        let positions = self.report();
        self.driver.watch.report("positions", positions, None)?;
        if self.driver.finished.load(Relaxed) {
            return Err(Halt::Finished);
        }
        self.driver
            .traffic
            .first_solved(&self.line)
            .map_or(Ok(()), |depth| Err(Halt::Solved { depth }))
    }

    /// Adds its new positions to the driver's count, and gives that.
    pub fn report(&mut self) -> u64 {
        let new = self.positions - std::mem::replace(&mut self.reported, self.positions);
        self.driver.positions.fetch_add(new, Relaxed) + new
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.report();
        self.driver.work.fetch_add(self.handled as u64, Relaxed);
    }
}
