//! The sets of the families whose elements are a graph's vertices.

use super::plain::Effort;
use crate::graph::Graph;

/// More minimal dominating sets than a board may have.
const MOST_SETS: usize = 1 << 21;

pub fn is_family(name: &str) -> bool {
    matches!(name, "neighbourhood" | "dominating-set")
}

/// The sets of the family with this name, unless they are too many.
pub fn sets(name: &str, graph: &Graph, effort: &mut Effort) -> Option<Vec<Vec<u32>>> {
    let closed = |v: u32| [&[v], graph.neighbors(v)].concat();
    let neighbourhoods = Vec::from_iter((0..graph.n()).map(closed));
    if name == "neighbourhood" {
        return Some(neighbourhoods);
    }
    // The minimal sets that meet the first few neighbourhoods give those that meet one more.
    let mut dominating = vec![Vec::new()];
    for (count, next) in (1..).zip(&neighbourhoods) {
        let hits = |set: &[u32], around: &[u32]| set.iter().filter(|v| around.contains(v)).count();
        let is_needed = |set: &[u32], v: u32| {
            let alone =
                |&u: &u32| (u as usize) < count && hits(set, &neighbourhoods[u as usize]) == 1;
            neighbourhoods[v as usize].iter().any(alone)
        };
        let (mut kept, missing): (Vec<Vec<u32>>, Vec<_>) =
            dominating.into_iter().partition(|set| hits(set, next) > 0);
        for set in missing {
            effort.spend(100 * set.len() * next.len()).ok()?;
            let grown = next.iter().map(|&v| [&set[..], &[v]].concat());
            kept.extend(grown.filter(|set| set.iter().all(|&v| is_needed(set, v))));
            if kept.len() > 4 * MOST_SETS {
                return None;
            }
        }
        dominating = kept;
    }
    Some(dominating)
}
