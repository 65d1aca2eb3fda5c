//! One search on an executor: Rust decides on the tasks, and Python has them run.

use crate::board::GivenGame;
use crate::call::{Budget, Failure, json, parsed};
use avoider::{Result, Solve};
use avoider_solver::cluster::{Cluster, Reply, Task};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// A task as it is pickled: its state as JSON, its seconds, and the findings.
type SentTask = (String, f64, PyBackedBytes);
/// A reply as it is pickled: the positions searched, and the findings.
type SentReply<Bytes> = (u64, Bytes);

fn bytes<'py>(py: Python<'py>, words: &[u64]) -> Bound<'py, PyBytes> {
    PyBytes::new(py, &Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())))
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
}

/// An `avoider._cluster.Tasks`.
pub struct Tasks {
    pub object: Py<PyAny>,
    pub failure: Failure,
}

impl Tasks {
    fn call<T>(&self, method: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Result<T> {
        Python::attach(|py| {
            method(self.object.bind(py)).map_err(|exception| self.failure.keep(py, exception))
        })
    }
}

impl Cluster for Tasks {
    fn submit(&mut self, number: usize, task: Task) -> Result<()> {
        self.call(|tasks| {
            let sent =
                (json(&task.state), task.slice.as_secs_f64(), bytes(tasks.py(), &task.findings));
            tasks.call_method1("submit", (number, sent)).map(drop)
        })
    }

    fn cancel(&mut self, number: usize) -> Result<()> {
        self.call(|tasks| tasks.call_method1("cancel", (number,)).map(drop))
    }

    fn wait(&mut self) -> Result<Vec<(usize, Option<Reply>)>> {
        let ended: Vec<(usize, Option<SentReply<PyBackedBytes>>)> =
            self.call(|tasks| tasks.call_method0("wait")?.extract())?;
        let reply = |(positions, findings): SentReply<PyBackedBytes>| Reply {
            positions,
            findings: words(&findings),
        };
        Ok(ended.into_iter().map(|(number, sent)| (number, sent.map(reply))).collect())
    }
}

/// The techniques to switch off, whether to use no theory, whether to find the length, and whether the score.
#[derive(FromPyObject)]
pub struct Methods(Vec<String>, bool, bool, bool);

impl Methods {
    pub fn set<'a>(&self, solve: Solve<'a>) -> Result<Solve<'a>> {
        let Methods(without, plain, fastest, score) = self;
        let solve = if *score { solve.score() } else { solve };
        let solve = if *fastest { solve.fastest() } else { solve };
        let solve = if *plain { solve.plain() } else { solve };
        without.iter().try_fold(solve, |solve, name| Ok(solve.without(name.parse()?)))
    }
}

/// Solves tasks of one search, and keeps its table between them.
#[pyclass(frozen, module = "avoider._native")]
pub struct Worker {
    worker: Mutex<avoider_solver::Worker>,
    /// A user's test reports its exceptions here, in whichever task they happen.
    failure: Failure,
}

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python, game: GivenGame, budget: Budget, methods: Methods) -> PyResult<Worker> {
        budget.run(py, |limits, failure| {
            let setup = game.setup(&limits, failure)?;
            let worker =
                methods.set(Solve::new(&setup).threads(budget.threads).limits(limits))?.worker()?;
            Ok(Worker { worker: worker.into(), failure: failure.clone() })
        })
    }

    fn run<'py>(
        &self,
        py: Python<'py>,
        task: SentTask,
        budget: Budget,
    ) -> PyResult<SentReply<Bound<'py, PyBytes>>> {
        let (state, seconds, findings) = task;
        let task = Task {
            state: parsed(&state)?,
            slice: Duration::from_secs_f64(seconds),
            findings: words(&findings),
        };
        let reply = budget.run_with(py, self.failure.clone(), |limits, _| {
            self.worker.lock().unwrap_or_else(PoisonError::into_inner).run(&task, &limits)
        })?;
        Ok((reply.positions, bytes(py, &reply.findings)))
    }
}
