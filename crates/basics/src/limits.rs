//! Time, memory, interruption and progress: what a caller controls in a long job.

use crate::platform::{self, Instant, available_memory};
use crate::{Error, Result, bail, ensure};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// The stack of any thread that searches. A line of play is at most a few hundred frames deep.
pub const STACK_BYTES: usize = 16 << 20;

/// How often a thread that waits looks at the limits: too often for a person to notice the delay.
const LOOK_INTERVAL: Duration = Duration::from_millis(20);

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted: `"edges"`, `"bytes"`, `"positions"` or `"games"`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, where that is known.
    pub total: Option<u64>,
}

/// Limits on a job. By default it has no time limit, and four fifths of the available memory.
#[derive(Clone, Default)]
pub struct Limits {
    time: Option<Duration>,
    /// The part of the time that went on reading the board.
    spent: Duration,
    memory: Option<u64>,
    stop: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    stop_if: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    idle: Option<Arc<AtomicUsize>>,
}

impl Limits {
    /// Gives up on each game after this long.
    pub fn time(self, time: Duration) -> Self {
        Limits { time: Some(time), ..self }
    }

    /// The same limits, with so much of the time gone already.
    #[doc(hidden)]
    pub fn after(self, spent: Duration) -> Self {
        Limits { spent, ..self }
    }

    /// The same limits, with none on time.
    #[doc(hidden)]
    pub fn untimed(self) -> Self {
        Limits { time: None, ..self }
    }

    /// Keeps within this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Limits { memory: Some(bytes), ..self }
    }

    /// Gives up soon after another thread sets the flag.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Limits { stop: Some(flag), ..self }
    }

    /// Calls `report` many times a second while the job runs.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Limits { progress: Some(Arc::new(report)), ..self }
    }

    /// Gives up once `asked` says so. It is called often, and from any of the job's threads.
    #[doc(hidden)]
    pub fn stop_if(self, asked: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Limits { stop_if: Some(Arc::new(asked)), ..self }
    }

    /// Whether the job has been told to stop.
    #[doc(hidden)]
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|flag| flag.load(Relaxed))
            || self.stop_if.as_ref().is_some_and(|asked| asked())
    }

    /// The limits for one game of many: its own memory, and one more flag that stops it.
    #[doc(hidden)]
    pub fn part(&self, memory: u64, stop: Arc<AtomicBool>) -> Limits {
        let whole = self.clone();
        let time = self.time;
        Limits { time, ..Limits::default() }
            .memory(memory)
            .stop_on(stop)
            .stop_if(move || whole.is_stopped())
    }

    /// Lets a search's further threads work only on cores that this counts as idle.
    #[doc(hidden)]
    pub fn borrowing(self, idle: Arc<AtomicUsize>) -> Self {
        Limits { idle: Some(idle), ..self }
    }

    /// Starts the clock.
    #[doc(hidden)]
    pub fn start(&self) -> Watch {
        Watch { limits: self.clone(), started: Instant::now() }
    }
}

impl std::fmt::Debug for Limits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Limits");
        fields.field("time", &self.time).field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// The limits of a job that is running.
#[derive(Clone)]
pub struct Watch {
    limits: Limits,
    started: Instant,
}

impl Watch {
    /// The time since the start.
    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// The limits for a step of the job: the time that is left, or `most` if that is less. The step
    /// reports no progress of its own.
    pub fn rest(&self, most: Option<Duration>) -> Limits {
        let time = self.left().into_iter().chain(most).min();
        Limits { time, spent: Duration::ZERO, progress: None, ..self.limits.clone() }
    }

    /// The time that is left, if it is limited.
    pub fn left(&self) -> Option<Duration> {
        Some(self.limits.time?.saturating_sub(self.limits.spent + self.started.elapsed()))
    }

    /// The bytes that the job may use.
    pub fn memory(&self) -> u64 {
        self.limits.memory.unwrap_or_else(|| available_memory() / 5 * 4)
    }

    /// Fails once the job has to stop.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.limits.is_stopped(), Limit, "interrupted");
        match self.limits.time {
            Some(time) if self.started.elapsed() + self.limits.spent >= time => {
                bail!(Limit, "the time limit of {} s was reached", time.as_secs_f64())
            }
            _ => Ok(()),
        }
    }

    /// Does work that cannot look at the limits itself, as when it waits for input. If the job has
    /// to stop first, the work is left to end unseen on its thread.
    pub fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        spawn(move || drop(sender.send(work())))?;
        self.receive(&receiver)?.expect("the work does not panic")
    }

    /// The next thing that another thread sends, or None once it has ended.
    pub fn receive<T>(&self, receiver: &Receiver<T>) -> Result<Option<T>> {
        loop {
            match receiver.recv_timeout(LOOK_INTERVAL) {
                Ok(sent) => return Ok(Some(sent)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => self.check()?,
            }
        }
    }

    /// Does some work on a further core, unless the cores are shared and none is idle.
    pub fn on_idle_core<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let Some(idle) = &self.limits.idle else { return Some(work()) };
        idle.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1)).ok()?;
        let done = work();
        idle.fetch_add(1, Relaxed);
        Some(done)
    }

    /// Reports progress, and fails once the job has to stop.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(report) = &self.limits.progress {
            report(Progress { unit, done, total });
        }
        self.check()
    }
}

/// Runs a recursion over a line of play, on sets of so many words, with enough stack on any thread.
pub fn with_stack<T>(words: usize, work: impl FnOnce() -> T) -> T {
    /// A frame holds a few sets for each element. The largest take a fifth of this.
    const BYTES_PER_PICK_AND_WORD: usize = 64 << 10;
    let bytes = 64 * words * words * BYTES_PER_PICK_AND_WORD;
    platform::with_stack(bytes, work)
}

/// Starts a thread that nobody waits for.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    started.map(drop).map_err(|cause| Error::Limit(format!("no thread could be started: {cause}")))
}

/// A time limit as users give it, in seconds.
pub fn parse_time(text: &str) -> Result<Duration> {
    let seconds =
        text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| Error::Input("give a positive number of seconds".into()))
}

/// A memory limit as users give it.
pub fn parse_memory(text: &str) -> Result<u64> {
    let size = text.trim().parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64());
    size.filter(|&bytes| bytes >= 1_000_000).ok_or_else(|| {
        Error::Input("give a size of at least 1M, with its unit, as in 512M or 4GiB".into())
    })
}

/// The number of threads to use, where 0 asks for one on each core.
pub fn threads(asked: usize) -> usize {
    if asked == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { asked }
}

/// A number of bytes for people, such as `1.5 GiB`.
pub fn bytes(count: u64) -> String {
    bytesize::ByteSize(count).display().iec().to_string()
}
