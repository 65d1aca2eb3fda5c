//! Complete minors. Up to K4 this takes linear time; from K5 on it may take a search.

use super::kernel::Kernel;
use super::verdict::{Budget, Spent, Verdict};
use super::{contraction, cycles, planarity};
use crate::witness::Witness;
use avoider_graphs::graph::Graph;
use rustc_hash::FxHashSet;

pub fn judge(graph: &Graph, order: usize, budget: &mut Budget) -> Result<Verdict, Spent> {
    let minor = |branch_sets| Witness::Minor { branch_sets };
    match order {
        2 => {
            return Ok(Verdict::found(
                graph.edges().first().map(|&[u, v]| minor(vec![vec![u], vec![v]])),
            ));
        }
        3 => {
            let split = |cycle: &[u32]| vec![vec![cycle[0]], vec![cycle[1]], cycle[2..].to_vec()];
            return Ok(Verdict::found(
                cycles::find(graph, 1).map(|cycles| minor(split(&cycles[0]))),
            ));
        }
        _ => {}
    }
    let core = graph.peel(2).1;
    let (pruned, names) = Graph::spanned_by(&core);
    if let Some(order) = eliminate(&pruned, order - 2) {
        return Ok(Verdict::shown(false, Witness::Elimination { order }.renamed(&names)));
    }
    if order == 4 {
        // A graph with no K4 minor has fewer than 2n edges, and an empty kernel.
        let enough = &core[..core.len().min(2 * names.len())];
        let paths = Kernel::of(enough).minimize(|kernel| kernel.n() > 0, budget).ok();
        return Ok(Verdict {
            contains: Some(true),
            witness: paths.map(|paths| minor(branch_sets(&paths))),
        });
    }
    if let Some(embedding) = planarity::embedding(graph) {
        return Ok(Verdict::shown(false, embedding));
    }
    // A complete minor lies within one block.
    let mut blocks = pruned.blocks();
    blocks.retain(|block| block.len() >= order * (order - 1) / 2);
    blocks.sort_by_key(|block| std::cmp::Reverse(block.len()));
    let mut absent = Ok(Verdict::bare(false));
    for block in blocks {
        let (block, inner) = Graph::spanned_by(&block);
        if eliminate(&block, order - 2).is_some() || planarity::embedding(&block).is_some() {
            continue;
        }
        match budget.share(2, |budget| contraction::find(&block, order, budget)) {
            Ok(Some(sets)) => {
                return Ok(Verdict::shown(true, minor(sets).renamed(&inner).renamed(&names)));
            }
            Ok(None) => {}
            Err(Spent) => absent = Err(Spent),
        }
    }
    absent
}

/// The branch sets of a subdivision: each path goes to its first end.
fn branch_sets(paths: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let mut sets = std::collections::BTreeMap::new();
    for path in paths {
        let last = path[path.len() - 1];
        let inside = &path[1..path.len() - 1];
        sets.entry(path[0]).or_insert_with(|| vec![path[0]]).extend(inside);
        sets.entry(last).or_insert_with(|| vec![last]);
    }
    sets.into_values().collect()
}

/// An order that shows treewidth at most `width`, found greedily. For width 2, greed never fails.
fn eliminate(graph: &Graph, width: usize) -> Option<Vec<u32>> {
    if graph.edges().len() > width * graph.n() as usize {
        return None;
    }
    let mut around: Vec<FxHashSet<u32>> =
        (0..graph.n()).map(|v| graph.neighbors(v).iter().copied().collect()).collect();
    let mut gone = vec![false; around.len()];
    let mut order = Vec::new();
    for limit in 2..=width {
        let mut pending: Vec<u32> = (0..graph.n()).collect();
        while let Some(v) = pending.pop() {
            if gone[v as usize] || around[v as usize].len() > limit {
                continue;
            }
            let mut clique = Vec::from_iter(std::mem::take(&mut around[v as usize]));
            clique.sort_unstable();
            for &u in &clique {
                around[u as usize].remove(&v);
                around[u as usize].extend(clique.iter().filter(|&&w| w != u));
            }
            gone[v as usize] = true;
            order.push(v);
            pending.extend(clique);
        }
    }
    (order.len() == around.len()).then_some(order)
}
