//! What a board may take while it is being read or made.

use crate::bits::MAX_SOLVED;
use crate::limits::{Limits, Watch, bytes};
use crate::names::grouped;
use crate::{Result, ensure};

/// The memory that is left for a board, and whether an exact search has to take it. Whoever makes a board
/// asks here first, so a refusal comes before the work.
#[derive(Clone)]
pub struct Room {
    watch: Watch,
    taken: u64,
    is_for_search: bool,
}

impl Default for Room {
    fn default() -> Room {
        Room::within(&Limits::default())
    }
}

impl Room {
    /// The room that these limits leave. Their time starts now.
    pub fn within(limits: &Limits) -> Room {
        Room { watch: limits.start(), taken: 0, is_for_search: false }
    }

    /// The same, for a job that is an exact search or is not.
    pub fn for_search(self, is_for_search: bool) -> Room {
        Room { is_for_search, ..self }
    }

    /// The limits.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Sets aside so many bytes for each of so many things.
    pub fn take(&mut self, count: u64, bytes_each: u64) -> Result<()> {
        self.taken = self.taken.saturating_add(count.saturating_mul(bytes_each));
        let memory = self.watch.memory();
        ensure!(
            self.taken <= memory,
            Limit,
            "this board needs more than the memory limit of {}",
            bytes(memory)
        );
        Ok(())
    }

    /// Refuses a board with more vertices or elements than the job takes.
    pub fn check_points(&self, count: u64) -> Result<()> {
        ensure!(
            !self.is_for_search || count <= MAX_SOLVED as u64,
            Limit,
            "exact search takes at most {MAX_SOLVED} elements or vertices, and this board has {}; use `play` to try strategies on larger boards",
            grouped(count)
        );
        Ok(())
    }

    /// Sets aside what a graph takes while its edges are sorted.
    pub fn take_graph(&mut self, vertices: u64, edges: u64) -> Result<()> {
        self.check_points(vertices)?;
        self.take(vertices, 24)?;
        self.take(edges, 56)
    }

    /// Sets aside what a list of sets takes while its repeats are dropped.
    pub fn take_sets(&mut self, sets: u64, members: u64) -> Result<()> {
        self.take(sets, 64)?;
        self.take(members, 12)
    }
}

/// The most vertices, edges or elements on a board that is not a complete graph.
pub const MAX_LISTED: usize = 10_000_000;

/// Refuses more names or edges than a board may have.
pub fn check_count(count: usize, things: &str) -> Result<()> {
    let most = MAX_LISTED as u64;
    ensure!(count <= MAX_LISTED, Limit, "a board has at most {} {things}", grouped(most));
    Ok(())
}
