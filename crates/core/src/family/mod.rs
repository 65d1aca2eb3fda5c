//! Families of losing sets on graphs, and the verdict: does a graph contain one of the sets?

mod coloring;
mod contraction;
pub mod cycles;
mod hamiltonian;
mod kernel;
pub mod left_right;
mod matching;
mod minor;
mod planarity;
mod predicate;
mod registry;
mod subgraph;

pub use predicate::Predicate;
pub use registry::{Entry, FAMILIES};
pub use subgraph::Pattern;

use crate::graph::Graph;
use crate::limits::Watch;
use crate::witness::Witness;

/// A property of graphs that adding edges never destroys. Its minimal graphs are the losing sets.
#[derive(Clone, Debug)]
pub enum Family {
    /// Cycle rank at least this: 1 or 2.
    Cycles(usize),
    /// Not planar.
    NonPlanar,
    /// Not colourable with this many colours.
    NonColorable(usize),
    /// Has a complete minor on this many vertices.
    Minor(usize),
    /// Connects all the board's vertices.
    Connected,
    /// Every vertex of the board has at least this degree.
    MinDegree(usize),
    /// Has edges at so many vertices or more.
    Touches(usize),
    /// Matches all the board's vertices.
    PerfectMatching,
    /// Has a cycle through all the board's vertices.
    Hamiltonian,
    /// Has a path through all the board's vertices.
    HamiltonianPath,
    /// Contains this graph.
    Subgraph(Pattern),
    /// Passes a user's test.
    Predicate(Predicate),
}

/// Whether a graph contains a losing set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// None when the budget ran out first.
    pub contains: Option<bool>,
    /// The evidence, where there is a short one.
    pub witness: Option<Witness>,
}

impl Verdict {
    const UNKNOWN: Verdict = Verdict { contains: None, witness: None };

    fn bare(contains: bool) -> Verdict {
        Verdict { contains: Some(contains), witness: None }
    }

    fn shown(contains: bool, witness: Witness) -> Verdict {
        Verdict { contains: Some(contains), witness: Some(witness) }
    }

    /// The witness shows that there is a losing set, and without one there is none.
    fn found(witness: Option<Witness>) -> Verdict {
        Verdict { contains: Some(witness.is_some()), witness }
    }
}

/// The steps left to a search. Counting steps makes `unknown` the same on every machine.
pub struct Budget<'a> {
    left: u64,
    watch: Option<&'a Watch>,
}

/// The budget ran out.
struct Spent;

impl<'a> Budget<'a> {
    /// So many steps.
    pub fn new(steps: u64) -> Budget<'a> {
        Budget { left: steps, watch: None }
    }

    /// The budget for judging a game. It also ends when the job is told to stop.
    pub fn for_graph(graph: &Graph, watch: &'a Watch) -> Budget<'a> {
        Budget { left: 1_000_000_000 + 1000 * graph.edges().len() as u64, watch: Some(watch) }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        let before = self.left;
        self.left = before.saturating_sub(steps as u64);
        if before >> 20 != self.left >> 20 && self.watch.is_some_and(|watch| watch.check().is_err())
        {
            self.left = 0;
        }
        if self.left == 0 { Err(Spent) } else { Ok(()) }
    }

    /// Runs `search` on at most one part in `parts` of what is left.
    fn share<T>(&mut self, parts: u64, search: impl FnOnce(&mut Budget) -> T) -> T {
        let mut part = Budget { left: self.left / parts, watch: self.watch };
        self.left -= part.left;
        let result = search(&mut part);
        self.left += part.left;
        result
    }
}

impl Family {
    /// Whether the property concerns all the board's vertices.
    pub fn is_spanning(&self) -> bool {
        use Family::*;
        matches!(self, Connected | MinDegree(_) | PerfectMatching | Hamiltonian | HamiltonianPath)
    }

    /// Whether the verdict takes a search that may pass its budget.
    pub fn may_be_unknown(&self) -> bool {
        match self {
            Family::NonColorable(colors) => *colors >= 3,
            Family::Minor(order) => *order >= 5,
            Family::Hamiltonian | Family::HamiltonianPath => true,
            Family::Subgraph(pattern) => !pattern.is_small(),
            _ => false,
        }
    }

    /// Whether the graph contains a losing set. The answer is exact or absent.
    pub fn judge(&self, graph: &Graph, budget: &mut Budget) -> Verdict {
        let ignores_isolated =
            !self.is_spanning() && !matches!(self, Family::Subgraph(_) | Family::Predicate(_));
        if ignores_isolated && 4 * graph.edges().len() < graph.n() as usize {
            let (touched, names) = Graph::spanned_by(graph.edges());
            let verdict = self.judge(&touched, budget);
            return Verdict { witness: verdict.witness.map(|w| w.renamed(&names)), ..verdict };
        }
        let searched = match self {
            Family::Cycles(rank) => {
                let cycles = cycles::find(graph, *rank);
                Ok(Verdict::found(cycles.map(|cycles| Witness::Cycles { cycles })))
            }
            Family::NonPlanar => Ok(planarity::judge(graph, budget)),
            Family::NonColorable(colors) => coloring::judge(graph, *colors, budget),
            Family::Minor(order) => minor::judge(graph, *order, budget),
            Family::Connected => Ok(Verdict::bare(graph.census().components <= 1)),
            Family::MinDegree(least) => {
                Ok(low_degree(graph, *least).unwrap_or(Verdict::bare(true)))
            }
            Family::Touches(least) => {
                Ok(Verdict::bare((0..graph.n()).filter(|&v| graph.degree(v) > 0).count() >= *least))
            }
            Family::PerfectMatching => Ok(matching::judge(graph)),
            Family::Hamiltonian => hamiltonian::judge_cycle(graph, budget),
            Family::HamiltonianPath => hamiltonian::judge_path(graph, budget),
            Family::Subgraph(pattern) => pattern.judge(graph, budget),
            Family::Predicate(predicate) => Ok(Verdict::bare(predicate.holds(graph))),
        };
        searched.unwrap_or(Verdict::UNKNOWN)
    }
}

/// The verdict "no", if some vertex has fewer than `least` neighbours.
fn low_degree(graph: &Graph, least: usize) -> Option<Verdict> {
    let vertex = (0..graph.n()).find(|&v| graph.degree(v) < least)?;
    Some(Verdict::shown(false, Witness::LowDegree { vertex }))
}
