//! The families whose elements are a graph's vertices: the Maker-Breaker domination game and its kin.

use crate::bits::{Elements, MAX_SOLVED};
use crate::graph::Graph;
use crate::names::grouped;
use crate::sets::SetSystem;
use crate::{Result, ensure, words};

/// The most steps in listing the minimal dominating sets, about half a second.
const MOST_STEPS: usize = 1 << 21;

words! {
    /// A family of sets of vertices.
    VertexFamily, "family" {
        /// The closed neighbourhoods. Staller is the side that owns one.
        Neighbourhood = "neighbourhood",
        /// The sets that meet every closed neighbourhood.
        DominatingSet = "dominating-set",
    }
}

impl VertexFamily {
    /// Its sets on a simple graph.
    pub fn sets(self, graph: &Graph) -> Result<SetSystem> {
        let closed = (0..graph.n()).map(|v| [graph.neighbors(v), &[v]].concat());
        Ok(match self {
            VertexFamily::Neighbourhood => SetSystem::from_sets(graph.n(), closed),
            VertexFamily::DominatingSet => {
                SetSystem::from_sets(graph.n(), dominating_sets(&Vec::from_iter(closed))?)
            }
        })
    }
}

/// The minimal ones. A set grows by a vertex for some neighbourhood that it misses, for as long as each
/// of its vertices is the only one in some neighbourhood.
fn dominating_sets(closed: &[Vec<u32>]) -> Result<Vec<Vec<u32>>> {
    let advice = "`neighbourhood` is the same game with the sides swapped, and has few sets";
    ensure!(
        closed.len() <= MAX_SOLVED,
        Limit,
        "dominating sets are listed on at most {MAX_SOLVED} vertices; {advice}"
    );
    let closed =
        Vec::from_iter(closed.iter().map(|set| Elements::from_iter(set.iter().map(|&v| v as u8))));
    let all = Elements::below(closed.len());
    let around = |v: u8| closed[usize::from(v)];
    let mut found = Vec::new();
    // A set, the vertices that may still join it, and those that it dominates at least once and twice.
    let mut pending = vec![(Elements::EMPTY, all, Elements::EMPTY, Elements::EMPTY)];
    let mut steps = 0;
    while let Some((set, mut open, once, twice)) = pending.pop() {
        steps += 1;
        ensure!(
            steps <= MOST_STEPS,
            Limit,
            "the minimal dominating sets are too many to list, over {}; {advice}",
            grouped(found.len() as u64)
        );
        let Some(missed) = (all - once).lowest() else {
            found.push(set.members().map(u32::from).collect());
            continue;
        };
        for v in (around(missed) & open).members() {
            open = open.without(v);
            let twice = twice | once & around(v);
            if set.members().all(|u| !around(u).is_within(twice)) {
                pending.push((set.with(v), open, once | around(v), twice));
            }
        }
    }
    Ok(found)
}
