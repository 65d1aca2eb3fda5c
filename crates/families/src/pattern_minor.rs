//! Any fixed graph as a minor.
//!
//! Each vertex in turn is a whole branch set, or shares one with a neighbour, or is in none. In the last
//! case it can be contracted all the same, since that loses no edge of the minor. Once there are enough
//! whole branch sets, the pattern is looked for as a subgraph on them.

use super::subgraph::Pattern;
use super::verdict::{Budget, Spent, Verdict};
use crate::witness::Witness;
use avoider_graphs::graph::Graph;
use std::collections::{BTreeMap, BTreeSet};

/// The search recurses once for each vertex, and any thread's stack has room for so many.
const MOST_VERTICES: usize = 1000;

#[derive(Clone)]
struct Part {
    members: Vec<u32>,
    around: BTreeSet<u32>,
}

/// A graph in which edges can be contracted. Each part is named by one of its members.
#[derive(Clone)]
struct Contracted(BTreeMap<u32, Part>);

pub fn judge(graph: &Graph, pattern: &Pattern, budget: &mut Budget) -> Result<Verdict, Spent> {
    let wanted = pattern.graph();
    let least = (0..wanted.n()).map(|v| wanted.degree(v)).min().unwrap_or(0);
    if wanted.n() > graph.n() {
        return Ok(Verdict::bare(false));
    } else if let Some(Witness::Copy { vertices }) = budget
        .share(8, |budget| pattern.judge(graph, budget))
        .ok()
        .and_then(|verdict| verdict.witness)
    {
        return Ok(Verdict::shown(
            true,
            Witness::Minor { branch_sets: vertices.into_iter().map(|v| vec![v]).collect() },
        ));
    }
    // Isolated vertices and trees are of no use to a pattern that has none.
    let core = graph.subgraph(graph.peel(least.min(2)).1);
    let part = |v: u32| {
        (v, Part { members: vec![v], around: core.neighbors(v).iter().copied().collect() })
    };
    let parts = BTreeMap::from_iter(
        (0..core.n()).filter(|&v| core.degree(v) >= least.min(1)).take(MOST_VERTICES + 1).map(part),
    );
    if parts.len() > MOST_VERTICES {
        return Err(Spent);
    }
    let found = Contracted(parts).find(pattern, least, &[], budget)?;
    Ok(Verdict::found(found.map(|branch_sets| Witness::Minor { branch_sets })))
}

impl Contracted {
    /// Contracts a part into a neighbour or, with none, deletes it.
    fn remove(&mut self, v: u32, into: Option<u32>) {
        let Part { members, around } = self.0.remove(&v).expect("it is a part");
        for (u, part) in self.0.iter_mut().filter(|(u, _)| around.contains(u)) {
            part.around.remove(&v);
            if Some(*u) == into {
                part.members.extend(&members);
                part.around.extend(around.iter().filter(|&other| other != u));
            } else {
                part.around.extend(into);
            }
        }
    }

    /// Branch sets, of which `whole` are some. No vertex of the pattern has a degree below `least`.
    fn find(
        mut self,
        pattern: &Pattern,
        least: usize,
        whole: &[u32],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Vec<u32>>>, Spent> {
        let wanted = pattern.graph();
        if whole.len() == wanted.n() as usize {
            let pairs = (0..wanted.n()).flat_map(|v| (0..v).map(move |u| [u, v]));
            let is_edge =
                |&[u, v]: &[u32; 2]| self.0[&whole[u as usize]].around.contains(&whole[v as usize]);
            let copy = pattern
                .judge(&Graph::new(wanted.n(), pairs.filter(is_edge).collect()), budget)?
                .witness;
            let Some(Witness::Copy { vertices }) = copy else { return Ok(None) };
            return Ok(Some(
                vertices.iter().map(|&at| self.0[&whole[at as usize]].members.clone()).collect(),
            ));
        }
        loop {
            let ends: usize = self.0.values().map(|part| part.around.len()).sum();
            budget.spend(20 * (ends + self.0.len()))?;
            let has_enough = self.0.len() >= wanted.n() as usize
                && ends >= 2 * wanted.edges().len()
                && whole.iter().all(|v| self.0[v].around.len() >= least);
            let open = self.0.iter().filter(|(v, _)| has_enough && !whole.contains(v));
            let Some((&v, part)) = open.min_by_key(|(_, part)| part.around.len()) else {
                return Ok(None);
            };
            let partners =
                Vec::from_iter(part.around.iter().copied().filter(|u| !whole.contains(u)));
            if part.around.len() >= least
                && let Some(found) =
                    self.clone().find(pattern, least, &[whole, &[v]].concat(), budget)?
            {
                return Ok(Some(found));
            }
            for &partner in partners.iter().skip(1) {
                let mut contracted = self.clone();
                contracted.remove(v, Some(partner));
                if let Some(found) = contracted.find(pattern, least, whole, budget)? {
                    return Ok(Some(found));
                }
            }
            self.remove(v, partners.first().copied());
        }
    }
}
