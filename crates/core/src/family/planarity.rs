//! Planarity, with an embedding or a Kuratowski subgraph.

use super::kernel::Kernel;
use super::{Budget, Verdict, left_right};
use crate::graph::Graph;
use crate::witness::Witness;

pub fn judge(graph: &Graph, budget: &mut Budget) -> Verdict {
    if let Some(embedding) = embedding(graph) {
        return Verdict::shown(false, embedding);
    }
    // By Euler's formula the first 3n edges are non-planar already.
    let enough = &graph.edges()[..graph.edges().len().min(3 * graph.n() as usize)];
    let non_planar = |kernel: &Graph| !left_right::is_planar(kernel.n(), kernel.edges());
    let paths = Kernel::of(enough).minimize(non_planar, budget).ok();
    Verdict { contains: Some(true), witness: paths.map(|paths| Witness::Kuratowski { paths }) }
}

/// A drawing of the graph without its trees, which fit into any drawing of the rest.
pub fn embedding(graph: &Graph) -> Option<Witness> {
    if graph.edges().len() > 3 * graph.n() as usize {
        return None;
    }
    let (core, names) = Graph::spanned_by(&graph.peel(2).1);
    let rotations = (0..).zip(left_right::embed(core.n(), core.edges())?).collect();
    Some(Witness::Embedding { rotations }.renamed(&names))
}
