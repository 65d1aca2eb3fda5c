//! Time, memory, interruption and progress: what a caller controls in a long job.

use crate::{Result, bail, ensure};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted: `"edges"`, `"bytes"` or `"positions"`.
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
    memory: Option<u64>,
    stop: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// Gives up on each game after this long.
    pub fn time(self, time: Duration) -> Self {
        Limits { time: Some(time), ..self }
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

    /// The bytes that the job may use.
    pub fn memory(&self) -> u64 {
        self.limits.memory.unwrap_or_else(|| available_memory() / 5 * 4)
    }

    /// Fails once the job has to stop.
    pub fn check(&self) -> Result<()> {
        let stopped = self.limits.stop.as_ref().is_some_and(|flag| flag.load(Relaxed));
        ensure!(!stopped, Limit, "interrupted");
        match self.limits.time {
            Some(time) if self.started.elapsed() >= time => {
                bail!(Limit, "the time limit of {} s was reached", time.as_secs_f64())
            }
            _ => Ok(()),
        }
    }

    /// Reports progress, and fails once the job has to stop.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(report) = &self.limits.progress {
            report(Progress { unit, done, total });
        }
        self.check()
    }
}

fn available_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        system.available_memory().min(container)
    })
}

/// A number of bytes for people, such as `1.5 GiB`.
pub fn bytes(count: u64) -> String {
    bytesize::ByteSize(count).display().iec().to_string()
}
