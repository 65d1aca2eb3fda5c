//! Computes an extremal bound on K_n, for any family that has none by a theorem.
//!
//! A graph with m edges on k vertices has a vertex of degree at most 2m/k. Without that vertex's edges a safe
//! graph is still safe. So the dense safe graphs on k vertices all grow from those on k − 1, and if there
//! are none for some small k, there are none on n.

use crate::oracle::{Clock, Oracle};
use crate::symmetry::{Complete, labelled};
use avoider_basics::bits::Bits;
use rustc_hash::FxHashSet;

/// So many tests take some hundredths of a second.
const MOST_TESTS: u32 = 1 << 17;

/// Whether it is shown that no safe graph has so many edges. The caller has to check the clock.
pub fn rules_out<const N: usize>(
    oracle: &dyn Oracle<N>,
    board: &Complete,
    edges: u32,
    clock: &Clock,
) -> bool {
    let mut least = vec![edges; board.n() + 1];
    for order in (1..=board.n()).rev() {
        least[order - 1] = least[order].saturating_sub(2 * least[order] / order as u32);
    }
    let mut growth = Growth { oracle, board, clock, tests: 0, found: Vec::new() };
    let mut graphs = vec![Bits::EMPTY];
    for (vertex, &least) in least[1..].iter().enumerate() {
        for graph in graphs {
            growth.join(graph, vertex, vertex, least);
        }
        graphs = std::mem::take(&mut growth.found);
        let mut forms = FxHashSet::default();
        graphs.retain(|&graph| forms.insert(labelled(board, graph).0));
    }
    graphs.is_empty() && growth.tests <= MOST_TESTS
}

struct Growth<'a, const N: usize> {
    oracle: &'a dyn Oracle<N>,
    board: &'a Complete,
    clock: &'a Clock<'a>,
    tests: u32,
    found: Vec<Bits<N>>,
}

impl<const N: usize> Growth<'_, N> {
    /// Finds the safe graphs of at least `least` edges that add edges from `vertex` to the vertices `below`.
    fn join(&mut self, graph: Bits<N>, vertex: usize, below: usize, least: u32) {
        if graph.count() + (below as u32) < least || self.tests > MOST_TESTS {
            return;
        }
        let Some(other) = below.checked_sub(1) else { return self.found.push(graph) };
        let larger = graph.with(self.board.edge(other, vertex));
        self.tests += 1;
        if !self.oracle.contains(larger, self.clock) {
            self.join(larger, vertex, other, least);
        }
        self.join(graph, vertex, other, least);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::choose;
    use avoider_basics::limits::Limits;
    use avoider_families::instance::Instance;
    use avoider_graphs::graph::Graph;

    #[test]
    fn it_rules_out_just_what_is_above_the_extremal_number() {
        let watch = Limits::default().start();
        let clock = &Clock::new(&watch);
        for name in ["3-core", "triangle", "C4", "K4", "minor:Cz", "hamiltonian", "P3", "K2"] {
            let graph = Graph::complete(6);
            let board = Complete::new(6, graph.edges());
            let instance = Instance::Graph(graph, name.parse().unwrap());
            let oracle = choose::<1>(&instance, None);
            let safe = (0..1 << 15).map(|set| Bits([set])).filter(|&g| !oracle.contains(g, clock));
            let most = safe.map(Bits::count).max().unwrap();
            for edges in 0..=15 {
                assert_eq!(rules_out(&*oracle, &board, edges, clock), edges > most, "{name}");
            }
        }
    }
}
