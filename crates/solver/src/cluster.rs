//! What a search that is spread over workers asks of whoever schedules them.

use avoider_core::Result;
use avoider_core::frontier::Needed;
use std::time::Duration;

/// A position for a worker.
pub struct Task {
    /// Counted from 0 within the search.
    pub number: u64,
    /// The position.
    pub needed: Needed,
    /// How long to try.
    pub slice: Duration,
    /// The most words of findings to send back.
    pub most_words: usize,
    /// What other tasks have lately found.
    pub news: Vec<u64>,
}

/// What a worker has made of a task.
pub struct Reply {
    /// Whether the position's value is among the findings.
    pub is_solved: bool,
    /// The positions searched.
    pub positions: u64,
    /// The findings, as words.
    pub findings: Vec<u64>,
}

/// How far a search on a cluster has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// The tasks that have come back.
    pub finished: u64,
    /// The positions that the last pass needed.
    pub needed: u64,
    /// The positions that the workers have searched.
    pub positions: u64,
}

/// Whoever runs the tasks.
pub trait Cluster: Send {
    /// How many tasks can run at once.
    fn workers(&mut self) -> Result<usize>;

    /// Starts a task.
    fn submit(&mut self, task: Task) -> Result<()>;

    /// Gives a task up. It is never heard of again.
    fn cancel(&mut self, number: u64) -> Result<()>;

    /// The tasks that have ended, after a short wait for one. A task that was lost has no reply.
    fn wait(&mut self, standing: Standing) -> Result<Vec<(u64, Option<Reply>)>>;
}
