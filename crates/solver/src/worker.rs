//! The side of a search on a cluster that answers the questions.

use crate::cluster::{Reply, Task};
use crate::prepared::Prepared;
use crate::solver::{Sharing, Solver};
use avoider_basics::limits::{Limits, Watch};
use avoider_basics::{Error, Result};
use avoider_rules::Rulebook;
use avoider_search::Options;
use avoider_search::findings::Findings;
use std::sync::{Arc, PoisonError, RwLock};

/// Answers questions about one game, and keeps its table between them.
pub struct Worker {
    solver: Solver,
    findings: Arc<Findings>,
    /// The limits of the task at hand.
    slice: Arc<RwLock<Watch>>,
}

impl Worker {
    /// A worker with an empty table.
    pub fn new(
        prepared: &Prepared,
        rulebook: Rulebook,
        options: Options,
        watch: &Watch,
    ) -> Result<Worker> {
        let findings = Arc::new(Findings::within(watch.memory()));
        let slice = Arc::new(RwLock::new(watch.clone()));
        let current = Arc::clone(&slice);
        let is_over = move || current.read().is_ok_and(|watch| watch.check().is_err());
        let watch = Limits::default().memory(watch.memory()).stop_if(is_over).start();
        let sharing = Sharing { findings: Some(Arc::clone(&findings)), cluster: None };
        Ok(Worker {
            solver: prepared.solver_sharing(rulebook, options, watch, sharing)?,
            findings,
            slice,
        })
    }

    /// Works on a task until it is solved, its slice is over, or the limits say to stop.
    pub fn run(&mut self, task: &Task, limits: &Limits) -> Result<Reply> {
        self.solver.learn(&task.findings);
        *self.slice.write().unwrap_or_else(PoisonError::into_inner) =
            limits.clone().time(task.slice).start();
        let before = self.solver.positions();
        match self.solver.winner(task.state) {
            Ok(winner) => self.solver.note(task.state, winner),
            Err(Error::Limit(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(Reply { positions: self.solver.positions() - before, findings: self.findings.take() })
    }
}
