//! What both exact searches offer to their callers.

use crate::Result;
use crate::atomic::AtomicFile;
use crate::findings::{Findings, Solved};
use crate::frontier::{Name, Needed};
use crate::limits::Watch;
use crate::rules::{Move, Winner};
use crate::state::State;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A search with its theory and the size of its sets erased. States are of games that are not over.
pub trait Searcher: Send {
    /// The winner with perfect play.
    fn winner(&mut self, state: State) -> Result<Winner>;

    /// The legal moves, likeliest first.
    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>>;

    /// How many positions have been searched.
    fn positions(&self) -> u64;

    /// Writes all of a proof of the states' winners but its header, and counts its claims.
    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64>;

    /// Keeps to other limits from now on.
    fn set_watch(&mut self, watch: Watch);

    /// Adds what it solves from now on to these findings.
    fn record_in(&mut self, findings: Arc<Findings>);

    /// Takes over what a search of the same game, with the same techniques, has found.
    fn learn(&mut self, solved: Solved);

    /// One pass over the top of the tree: the winner, or the positions that are needed for it.
    fn pass(
        &mut self,
        state: State,
        opened: &FxHashSet<Name>,
    ) -> Result<Result<Winner, Vec<Needed>>>;

    /// Solves a position that a pass needs, unless that takes more than so many positions. Its value
    /// goes into the table and the findings.
    fn supply(&mut self, needed: &Needed, budget: Option<u64>) -> Result<bool>;
}

/// The refusal of a position that this search cannot have named.
pub fn foreign_task() -> crate::Error {
    crate::Error::Input(
        "a task is from another search; all workers need this version and enough memory for the sets".into(),
    )
}
