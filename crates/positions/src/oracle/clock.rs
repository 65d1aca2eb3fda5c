//! Lets a test of the losing sets give up at a limit, since one test can take exponential time.

use avoider_basics::limits::Watch;
use avoider_basics::{Error, Result};
use avoider_families::Budget;
use std::cell::{Cell, OnceCell};

/// A step takes some nanoseconds, so the limits are looked at many times in a millisecond.
const STEPS_PER_LOOK: usize = 1 << 13;
/// About what a search by the plain definition takes.
const STEPS_PER_SEARCH: usize = 256;

/// One thread's view of the limits. Once it has stopped, tests return at once and their answers
/// mean nothing, so whoever keeps an answer must call [`check`](Self::check) first.
pub struct Clock<'a> {
    watch: &'a Watch,
    steps: Cell<usize>,
    /// The steps before the last look.
    earlier: Cell<u64>,
    stopped: OnceCell<Error>,
}

impl<'a> Clock<'a> {
    pub fn new(watch: &'a Watch) -> Clock<'a> {
        Clock { watch, steps: Cell::new(0), earlier: Cell::new(0), stopped: OnceCell::new() }
    }

    /// Counts steps of work, and says whether the test may go on.
    #[inline(always)]
    pub fn allows(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() >= STEPS_PER_LOOK {
            self.look();
        }
        self.stopped.get().is_none()
    }

    /// Counts steps that need no look at the limits, and gives about all that there have been.
    #[inline(always)]
    pub fn add(&self, steps: usize) -> u64 {
        self.earlier.set(self.earlier.get() + steps as u64);
        self.earlier.get()
    }

    /// Looks at the limits now, and says whether the test may go on.
    #[cold]
    pub fn look(&self) -> bool {
        self.add(self.steps.take());
        if let Err(limit) = self.watch.check() {
            self.stopped.get_or_init(|| limit);
        }
        self.stopped.get().is_none()
    }

    /// Runs a search that counts its own steps, and that gives None if a limit cuts it short.
    pub fn run(&self, search: impl FnOnce(&mut Budget) -> Option<bool>) -> bool {
        self.add(STEPS_PER_SEARCH);
        let found = self.look().then(|| search(&mut Budget::until(self.watch))).flatten();
        found.unwrap_or_else(|| {
            let limit = self.watch.check().err().unwrap_or(Error::Limit("interrupted".into()));
            self.stopped.get_or_init(|| limit);
            false
        })
    }

    /// Fails if some test has given up.
    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        self.stopped.get().map_or(Ok(()), |limit| Err(limit.clone()))
    }
}
