//! What the threads of one search share, and how they are run.
//!
//! They all start at the root and meet in the table. One that comes to a position that another is
//! working on may defer it, and try the next move first. The first to know the answer stops the others.

use crate::findings::{Findings, Subject, work_of};
use crate::halt::{Answer, Halt};
use crate::options::Options;
use crate::techniques::{Technique, Techniques};
use crate::traffic::Traffic;
use avoider_basics::limits::{self, STACK_BYTES, Watch, with_stack};
use avoider_basics::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What the program and each thread need beside the table, as measured.
const RESERVED: u64 = 8 << 20;
const RESERVED_PER_THREAD: u64 = 4 << 20;
/// Other threads join in only if a search takes longer than this. Most take less.
const HEAD_START: Duration = Duration::from_millis(2);
/// A helper that finds no idle core asks again after so long.
const RETRY: Duration = Duration::from_millis(20);

/// What a caller gives a search.
#[derive(Clone)]
pub struct Means {
    /// How to search.
    pub options: Options,
    /// The limits.
    pub watch: Watch,
    /// Where dear values are also noted, for a checkpoint.
    pub findings: Option<Arc<Findings>>,
}

/// What a theory needs beside its table.
pub struct Needs {
    /// The words in a set.
    pub words: usize,
    /// The memory that all threads share.
    pub shared_bytes: u64,
    /// The memory of each thread.
    pub thread_bytes: u64,
}

/// The part of a search that is the same in every theory.
pub struct Driver {
    /// The techniques in use.
    pub techniques: Techniques,
    /// The limits.
    pub watch: Watch,
    /// The most threads at work.
    pub threads: usize,
    /// The memory for the theory's table.
    pub table_bytes: u64,
    findings: Option<Arc<Findings>>,
    pub(crate) positions: AtomicU64,
    /// The work done so far, counted as [`Thread::step`](crate::thread::Thread::step) does.
    pub(crate) work: AtomicU64,
    /// The search is paused once it has done this much.
    pause_at: AtomicU64,
    pub(crate) finished: AtomicBool,
    pub(crate) traffic: Traffic,
    words: usize,
}

fn paused() -> Error {
    Error::Limit("the search was paused".into())
}

impl Driver {
    /// Shares the memory out. The threads may have half of it, and the table gets what is left, or at
    /// least an eighth. Beside findings it gets at most half.
    pub fn new(means: Means, needs: Needs) -> Arc<Driver> {
        let Means { options, watch, findings } = means;
        let memory = watch.memory().saturating_sub(needs.shared_bytes);
        let per_thread = RESERVED_PER_THREAD + needs.thread_bytes;
        let affordable =
            if options.techniques.has(Technique::Table) { memory / 2 / per_thread } else { 1 };
        let threads = limits::threads(options.threads).min(affordable as usize).max(1);
        let spare = memory.saturating_sub(RESERVED + threads as u64 * per_thread).max(memory / 8);
        let caps = options.table_bytes.into_iter().chain(findings.as_ref().map(|_| memory / 2));
        Arc::new(Driver {
            techniques: options.techniques,
            watch,
            threads,
            table_bytes: caps.fold(spare, u64::min),
            findings,
            positions: 0.into(),
            work: 0.into(),
            pause_at: u64::MAX.into(),
            finished: false.into(),
            traffic: Traffic::new(threads),
            words: needs.words,
        })
    }

    /// How many positions have been searched.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Adds an entry that took so many positions to the findings, if they are kept and it is dear enough.
    #[inline(always)]
    pub fn note<Entry: IntoIterator<Item = u64>>(
        &self,
        subject: Subject,
        positions: u64,
        entry: impl FnOnce() -> Entry,
    ) {
        if let Some(findings) = &self.findings
            && findings.wants(work_of(positions))
        {
            findings.add(subject, work_of(positions), entry());
        }
    }

    /// How much work has been done. A unit takes about ten nanoseconds.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Counts work, and fails if the search has to pause.
    pub(crate) fn spend(&self, work: u64) -> Result<()> {
        let is_due = self.work.fetch_add(work, Relaxed) + work > self.pause_at.load(Relaxed);
        if is_due { Err(paused()) } else { Ok(()) }
    }

    /// The result of a search on this driver, unless it takes more than so much work. The table keeps what an
    /// unfinished search has found.
    pub fn within<R>(&self, work: u64, search: impl FnOnce() -> Result<R>) -> Result<Option<R>> {
        let outer = self.pause_at.fetch_min(self.work().saturating_add(work), Relaxed);
        let result = search();
        self.pause_at.store(outer, Relaxed);
        match result {
            Err(cause) if cause == paused() && self.work() <= outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs a job on this thread alone.
    pub fn alone<R>(&self, job: impl FnOnce() -> Answer<R>) -> Result<R> {
        self.run(job).expect("no other thread is running")
    }

    /// It gives None if another thread finishes first.
    fn run<R>(&self, job: impl FnOnce() -> Answer<R>) -> Option<Result<R>> {
        match with_stack(self.words, job) {
            Ok(value) => Some(Ok(value)),
            Err(Halt::Limit(limit)) => Some(Err(*limit)),
            Err(Halt::Finished) => None,
            Err(Halt::Budget | Halt::Busy | Halt::Solved { .. }) => {
                unreachable!("it is caught where it was set")
            }
        }
    }

    /// Runs a job on each thread, which is told its number, until one has the answer.
    pub fn together<R: Send + PartialEq>(
        &self,
        job: &(dyn Fn(usize) -> Answer<R> + Sync),
    ) -> Result<R> {
        let work = |number: usize| {
            let answer = self.run(|| job(number));
            self.finished.store(true, Relaxed);
            answer
        };
        let help = |number: usize| {
            std::thread::park_timeout(HEAD_START);
            while !self.finished.load(Relaxed) {
                if let Some(answer) = self.watch.on_idle_core(|| work(number)) {
                    return answer;
                }
                std::thread::park_timeout(RETRY);
            }
            None
        };
        let mut answers = Vec::new();
        std::thread::scope(|scope| {
            // A thread that the system refuses is only missed for its speed.
            let spawn = |number| {
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || help(number))
                    .ok()
            };
            let helpers = Vec::from_iter((1..self.threads).filter_map(spawn));
            answers.extend(work(0));
            for helper in &helpers {
                helper.thread().unpark();
            }
            for helper in helpers {
                answers
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        self.finished.store(false, Relaxed);
        let found = || answers.iter().flatten();
        assert!(found().all(|answer| Some(answer) == found().next()), "two threads disagree");
        let answer = answers.into_iter().min_by_key(Result::is_err);
        answer.expect("the first thread to stop has an answer or a limit")
    }
}
