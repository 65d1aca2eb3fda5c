//! One call from Python: its limits, Ctrl-C, and the first exception from the user's own code.

use crate::exit::{self, Running};
use avoider::{Error, Limits, Result};
use avoider_basics::limits::{parse_memory, parse_time};
use pyo3::prelude::*;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

pyo3::import_exception!(avoider._errors, CheckError);
pyo3::import_exception!(avoider._errors, InputError);
pyo3::import_exception!(avoider._errors, LimitError);

/// Looking for signals takes the GIL, which another thread may be slow to give up.
const MILLISECONDS_PER_LOOK: u64 = 100;

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::Check(cause) => CheckError::new_err(cause),
        Error::Limit(cause) => LimitError::new_err(cause),
        error => InputError::new_err(error.to_string()),
    }
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports are plain data")
}

pub fn parsed<T: serde::de::DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|cause| InputError::new_err(cause.to_string()))
}

#[derive(FromPyObject, Default)]
pub struct Budget {
    time: Option<String>,
    memory: Option<String>,
    pub threads: usize,
    /// Raises once the call that this task belongs to has been given up.
    check: Option<Py<PyAny>>,
    /// Says whether this task is no longer needed. That ends it as a limit does.
    stop: Option<Py<PyAny>>,
}

/// Keeps the first exception, which also stops the job.
#[derive(Clone, Default)]
pub struct Failure(Arc<OnceLock<PyErr>>);

impl Failure {
    pub fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }

    /// The error that stands for an exception on its way up through Rust.
    pub fn keep(&self, py: Python, exception: PyErr) -> Error {
        let cause = exception.value(py).to_string();
        // A claim raises this when the game has to stop, and that ends in a report.
        if exception.is_instance_of::<LimitError>(py) {
            return Error::Limit(cause);
        }
        self.set(exception);
        Error::Check(cause)
    }

    pub fn set(&self, exception: PyErr) {
        let _ = self.0.set(exception);
    }
}

impl Budget {
    /// Runs a job without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(Limits, &Failure) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.run_with(py, Failure::default(), job)
    }

    /// The same, for a job whose parts were made in an earlier call, and report their exceptions to its `failure`.
    pub fn run_with<T: Send>(
        &self,
        py: Python,
        failure: Failure,
        job: impl FnOnce(Limits, &Failure) -> Result<T> + Send,
    ) -> PyResult<T> {
        let caller = std::thread::current().id();
        let start = Instant::now();
        let looked = AtomicU64::new(0);
        let kept = failure.clone();
        let check = self.check.as_ref().map(|check| check.clone_ref(py));
        let stop = self.stop.as_ref().map(|stop| stop.clone_ref(py));
        let is_unwanted = AtomicBool::new(false);
        let _running = Running::start()?;
        let mut limits = Limits::default().stop_if(move || {
            if exit::is_left_behind(caller) {
                kept.set(exit::exception());
                return true;
            }
            let now = start.elapsed().as_millis() as u64;
            if now >= looked.load(Relaxed) + MILLISECONDS_PER_LOOK
                && std::thread::current().id() == caller
            {
                looked.store(now, Relaxed);
                Python::attach(|py| {
                    let asks = |stop: &Py<PyAny>| stop.call0(py)?.is_truthy(py);
                    let wanted = check.iter().try_for_each(|check| check.call0(py).map(drop));
                    wanted
                        .and_then(|()| stop.as_ref().map_or(Ok(false), asks))
                        .map(|stops| is_unwanted.fetch_or(stops, Relaxed))
                        .and_then(|_| py.check_signals())
                        .unwrap_or_else(|signal| kept.set(signal));
                });
            }
            kept.has_happened() || is_unwanted.load(Relaxed)
        });
        if let Some(time) = &self.time {
            limits = limits.time(parse_time(time).map_err(|error| raised(error.at("time")))?);
        }
        if let Some(memory) = &self.memory {
            limits =
                limits.memory(parse_memory(memory).map_err(|error| raised(error.at("memory")))?);
        }
        let result = py.detach(|| job(limits, &failure));
        let Some(exception) = failure.0.get() else { return result.map_err(raised) };
        if let Err(Error::Check(place)) = result {
            // This says in which game and round it was. Python 3.10 has no notes.
            let _ = exception.value(py).call_method1("add_note", (place,));
        }
        Err(exception.clone_ref(py))
    }
}

/// The bytes that a job with no limit of its own may use.
#[pyfunction]
pub fn usual_memory() -> u64 {
    Limits::default().start().memory()
}

/// A limit on the time, in seconds.
#[pyfunction]
pub fn seconds(time: &str) -> PyResult<f64> {
    parse_time(time).map(|time| time.as_secs_f64()).map_err(|error| raised(error.at("time")))
}

/// A title or a caption, given as its text and whether it has mathematics.
pub struct GivenCaption(pub avoider::Caption);

impl FromPyObject<'_, '_> for GivenCaption {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (text, has_math): (String, bool) = given.extract()?;
        avoider::Caption::new(&text, has_math).map(GivenCaption).map_err(raised)
    }
}
