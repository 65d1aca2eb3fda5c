//! Ends the calls that daemon threads are making when Python exits.
//!
//! Python kills a thread that asks for the GIL once it has begun to shut down, and that must not
//! happen inside Rust. So an `atexit` hook, which runs earlier, stops the calls and waits for them.

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

/// A call stops within a fraction of this, unless the user's own code keeps it.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// The thread that is shutting Python down. Its own calls, from other hooks, go on.
static EXITING: OnceLock<ThreadId> = OnceLock::new();
static RUNNING: AtomicUsize = AtomicUsize::new(0);

pub fn is_left_behind(caller: ThreadId) -> bool {
    EXITING.get().is_some_and(|&exiting| exiting != caller)
}

/// What ends a thread in silence.
pub fn exception() -> PyErr {
    PySystemExit::new_err(())
}

/// A call that is under way.
pub struct Running(());

impl Running {
    pub fn start() -> PyResult<Running> {
        RUNNING.fetch_add(1, SeqCst);
        let running = Running(());
        if is_left_behind(std::thread::current().id()) { Err(exception()) } else { Ok(running) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

#[pyfunction]
pub fn stop_calls(py: Python) {
    EXITING.get_or_init(|| std::thread::current().id());
    let start = Instant::now();
    py.detach(|| {
        while RUNNING.load(SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
            std::thread::sleep(Duration::from_millis(1));
        }
    });
}
