//! Planarity, with an embedding or a Kuratowski subgraph.

use super::kernel::Kernel;
use super::left_right;
use super::verdict::{Budget, Verdict};
use crate::witness::Witness;
use avoider_graphs::graph::Graph;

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

/// A graph is outerplanar exactly if it stays planar with one more vertex that is joined to all.
pub fn judge_outerplanar(graph: &Graph, budget: &mut Budget) -> Verdict {
    let apex = graph.n();
    let cone = Graph::new(
        apex + 1,
        (0..apex).map(|v| [v, apex]).chain(graph.edges().iter().copied()).collect(),
    );
    let verdict = judge(&cone, budget);
    let witness = verdict.witness.map(|witness| match witness {
        Witness::Embedding { rotations } => {
            let around = rotations.into_iter().find(|&(v, _)| v == apex);
            Witness::Circle { vertices: around.map(|(_, around)| around).unwrap_or_default() }
        }
        // Without one branch vertex, K5 is K4 and K3,3 is K2,3.
        Witness::Kuratowski { mut paths } => {
            let with_apex = paths.iter().find(|path| path.contains(&apex)).unwrap_or(&paths[0]);
            let dropped = if with_apex.last() == Some(&apex) { apex } else { with_apex[0] };
            paths.retain(|path| !path.contains(&dropped));
            Witness::Subdivision { paths }
        }
        _ => unreachable!("planarity has these two witnesses"),
    });
    Verdict { witness, ..verdict }
}
