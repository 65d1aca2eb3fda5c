//! What a solver asks of whoever has its questions answered by other machines.
//!
//! A task is a whole question, such as the winner of a game, and one worker searches it on all his threads.
//! Workers that share no table would only repeat each other's work on the parts of one question.

use avoider_basics::Result;
use avoider_rules::state::State;
use std::time::Duration;

/// A question for a worker.
pub struct Task {
    /// The position whose winner is wanted.
    pub state: State,
    /// How long to try before sending back what has been found.
    pub slice: Duration,
    /// What is known so far.
    pub findings: Vec<u64>,
}

/// What a worker has made of a task.
pub struct Reply {
    /// The positions searched.
    pub positions: u64,
    /// His new findings, with the winner among them if he has found it.
    pub findings: Vec<u64>,
}

/// Whoever runs the tasks. A task's number is that of its question.
pub trait Cluster: Send {
    /// Starts a task.
    fn submit(&mut self, number: usize, task: Task) -> Result<()>;

    /// Gives a task up. It is never heard of again.
    fn cancel(&mut self, number: usize) -> Result<()>;

    /// The tasks that have ended, after a short wait for one. A task that was lost has no reply.
    fn wait(&mut self) -> Result<Vec<(usize, Option<Reply>)>>;
}
