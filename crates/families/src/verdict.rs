//! What the test of a graph gives, and the budget for finding it.

use crate::witness::Witness;
use avoider_basics::limits::Watch;
use avoider_graphs::graph::Graph;

/// A few seconds of search, and enough more for each edge that linear work never runs out.
const STEPS_PER_VERDICT: u64 = 1_000_000_000;
const STEPS_PER_EDGE: u64 = 1000;
/// The limits are looked at once in some milliseconds.
const STEPS_PER_LOOK: u64 = 1 << 20;

/// Whether a graph contains a losing set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// None when the budget ran out first.
    pub contains: Option<bool>,
    /// The evidence, where there is a short one.
    pub witness: Option<Witness>,
}

impl Verdict {
    pub(super) const UNKNOWN: Verdict = Verdict { contains: None, witness: None };

    pub(super) fn bare(contains: bool) -> Verdict {
        Verdict { contains: Some(contains), witness: None }
    }

    pub(super) fn shown(contains: bool, witness: Witness) -> Verdict {
        Verdict { contains: Some(contains), witness: Some(witness) }
    }

    /// The witness shows that there is a losing set, and without one there is none.
    pub(super) fn found(witness: Option<Witness>) -> Verdict {
        Verdict { contains: Some(witness.is_some()), witness }
    }
}

/// The steps left to a search. Counting steps makes `unknown` the same on every machine.
pub struct Budget<'a> {
    pub(super) left: u64,
    pub(super) watch: Option<&'a Watch>,
}

/// The budget ran out.
pub(super) struct Spent;

impl<'a> Budget<'a> {
    /// So many steps.
    pub fn new(steps: u64) -> Budget<'a> {
        Budget { left: steps, watch: None }
    }

    /// As many steps as it takes, unless the job is told to stop.
    pub fn until(watch: &'a Watch) -> Budget<'a> {
        Budget { left: u64::MAX, watch: Some(watch) }
    }

    /// The budget for judging a game. It also ends when the job is told to stop.
    pub fn for_graph(graph: &Graph, watch: &'a Watch) -> Budget<'a> {
        Budget {
            left: STEPS_PER_VERDICT + STEPS_PER_EDGE * graph.edges().len() as u64,
            watch: Some(watch),
        }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        let before = self.left;
        self.left = before.saturating_sub(steps as u64);
        if before / STEPS_PER_LOOK != self.left / STEPS_PER_LOOK
            && self.watch.is_some_and(|watch| watch.check().is_err())
        {
            self.left = 0;
        }
        if self.left == 0 { Err(Spent) } else { Ok(()) }
    }

    /// Runs `search` on at most one part in `parts` of what is left.
    pub(super) fn share<T>(&mut self, parts: u64, search: impl FnOnce(&mut Budget) -> T) -> T {
        let mut part = Budget { left: self.left / parts, watch: self.watch };
        self.left -= part.left;
        let result = search(&mut part);
        self.left += part.left;
        result
    }
}

/// The verdict "no", if some vertex has fewer than `least` neighbours.
pub(super) fn low_degree(graph: &Graph, least: usize) -> Option<Verdict> {
    let vertex = (0..graph.n()).find(|&v| graph.degree(v) < least)?;
    Some(Verdict::shown(false, Witness::LowDegree { vertex }))
}
