//! The side of a search on a cluster that solves the tasks.

use crate::cluster::{Reply, Task};
use crate::prepared::{Options, Prepared};
use avoider_core::findings::{self, Findings};
use avoider_core::limits::{Limits, Watch};
use avoider_core::rules::Rulebook;
use avoider_core::searcher::Searcher;
use avoider_core::{Error, Result};
use std::sync::Arc;

/// Solves tasks of one search, and keeps its table between them.
pub struct Worker {
    searcher: Box<dyn Searcher>,
    findings: Arc<Findings>,
}

impl Worker {
    /// A worker with an empty table. What could outlast a slice is prepared here.
    pub fn new(
        prepared: &Prepared,
        rulebook: Rulebook,
        options: Options,
        watch: &Watch,
    ) -> Result<Worker> {
        prepared.study(rulebook, options.techniques, watch)?;
        let options =
            Options { proves: false, study_after: Some(0), ..options.beside_findings(watch) };
        let mut searcher = prepared.searcher(rulebook, options, watch)?;
        let findings = Arc::new(Findings::within(watch.memory()));
        searcher.record_in(Arc::clone(&findings));
        Ok(Worker { searcher, findings })
    }

    /// Works on a task until it is solved, its slice is over, or the limits say to stop.
    pub fn run(&mut self, task: &Task, limits: &Limits) -> Result<Reply> {
        findings::each(&task.news).for_each(|solved| self.searcher.learn(solved));
        self.searcher.set_watch(limits.clone().time(task.slice).start());
        let before = self.searcher.positions();
        let is_solved = match self.searcher.supply(&task.needed, None) {
            Err(Error::Limit(_)) => false,
            is_solved => is_solved?,
        };
        let findings = self.findings.take(task.most_words);
        Ok(Reply { is_solved, positions: self.searcher.positions() - before, findings })
    }
}
