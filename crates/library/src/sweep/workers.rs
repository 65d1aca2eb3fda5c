//! Runs games side by side within one memory budget.
//!
//! The threads share the budget equally. A game that does not fit its share is run again later among
//! half as many, and in the end alone, so that no result depends on the number of threads.
//!
//! One exact search often outlasts all the others, so a thread with no game left lends its core.

use super::grid::Grid;
use super::row::Row;
use crate::{Limits, Result};
use avoider_basics::limits::STACK_BYTES;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// A thread is not started for less memory than this.
const LEAST_SHARE: u64 = 32 << 20;
/// The threads that each search has waiting for a core, beside its share.
const BORROWERS: usize = 3;
/// How often the calling thread collects the rows. Waking it for each would hold up small games.
const PULSE: Duration = Duration::from_millis(20);
/// The workers wait once so many rows have yet to be collected.
const MOST_WAITING: usize = 2048;

/// Takes the rows as they are found, and is called now and then even if there are none.
pub type Sink<'a> = dyn FnMut(Vec<Row>) -> Result<()> + 'a;

/// Runs the games with these numbers, unless it is stopped first.
pub fn run(
    grid: &Grid,
    mut games: Vec<u64>,
    threads: usize,
    limits: &Limits,
    sink: &mut Sink,
) -> Result<()> {
    let memory = limits.start().memory();
    let mut workers = threads.min((memory / LEAST_SHARE) as usize);
    while !games.is_empty() && !limits.is_stopped() {
        workers = workers.clamp(1, games.len());
        let failed = Arc::new(AtomicBool::new(false));
        let next = AtomicUsize::new(0);
        let idle = Arc::new(AtomicUsize::new(threads - workers));
        let share =
            limits.part(memory / workers as u64, Arc::clone(&failed)).borrowing(Arc::clone(&idle));
        let each =
            threads.min(threads / workers + if grid.job.is_played() { 0 } else { BORROWERS });
        let mut later = Vec::new();
        let work = || {
            let Some(&number) =
                games.get(next.fetch_add(1, Relaxed)).filter(|_| !share.is_stopped())
            else {
                idle.fetch_add(1, Relaxed);
                return None;
            };
            let found = grid.run(number, each, &share);
            // A stop leaves no result, not even `unknown`. A user's predicate that has failed stops
            // the sweep too, and whatever the search made of its answers is void.
            (found.is_err() || !share.is_stopped()).then_some(found)
        };
        let mut take = |found: Vec<Result<(Row, bool)>>| {
            let mut rows = Vec::new();
            let mut result = Ok(());
            for found in found {
                match found {
                    Ok((row, true)) if workers > 1 => later.push(row.row),
                    Ok((row, _)) => rows.push(row),
                    Err(error) => result = result.and(Err(error)),
                }
            }
            sink(rows).and(result)
        };
        if workers > 1 {
            in_parallel(workers, &work, &mut take, &failed)?;
        }
        // This also finishes the work if the system refused every thread.
        std::iter::from_fn(work).try_for_each(|found| take(vec![found]))?;
        games = later;
        workers /= 2;
    }
    Ok(())
}

fn in_parallel<T: Send>(
    workers: usize,
    work: &(impl Fn() -> Option<T> + Sync),
    take: &mut impl FnMut(Vec<T>) -> Result<()>,
    failed: &AtomicBool,
) -> Result<()> {
    let (found, results) = mpsc::sync_channel(MOST_WAITING);
    // Nothing is sent on this one: it closes when the last worker ends.
    let (alive, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        for (found, alive) in std::iter::repeat_n((found, alive), workers) {
            let serve = move || {
                let _alive = alive;
                std::iter::from_fn(work).try_for_each(|result| found.send(result).ok())
            };
            let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
        }
        let mut result = Ok(());
        let mut running = true;
        let mut pause = PULSE;
        while running {
            running = ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout);
            let found = Vec::from_iter(results.try_iter().take(MOST_WAITING));
            pause = if found.len() < MOST_WAITING / 2 { PULSE } else { Duration::ZERO };
            // The rows that were finished before one failed are still kept.
            result = result.and(take(found));
            failed.store(result.is_err(), Relaxed);
        }
        result
    })
}
