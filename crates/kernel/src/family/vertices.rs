//! The sets of the families whose elements are a graph's vertices.

use super::plain::Effort;
use crate::graph::{Graph, all_pairs};
use std::collections::BTreeSet;

/// More sets than a board may have.
const MOST_SETS: usize = 1 << 23;

const NAMES: [&str; 6] = [
    "edge",
    "neighbourhood",
    "open-neighbourhood",
    "dominating-set",
    "total-dominating-set",
    "resolving-set",
];

pub fn is_family(name: &str) -> bool {
    NAMES.contains(&name) || pattern(name).is_some()
}

fn pattern(name: &str) -> Option<Graph> {
    Graph::from_graph6(name.strip_prefix("induced:")?)
}

/// The sets of the family with this name, unless they are too many. Some may be there twice.
pub fn sets(name: &str, graph: &Graph, effort: &mut Effort) -> Option<Vec<Vec<u32>>> {
    let open = || Vec::from_iter((0..graph.n()).map(|v| graph.neighbors(v).to_vec()));
    let closed = || Vec::from_iter((0..graph.n()).map(|v| [&[v], graph.neighbors(v)].concat()));
    match name {
        "edge" => Some(graph.edges().iter().map(|ends| ends.to_vec()).collect()),
        "neighbourhood" => Some(closed()),
        "open-neighbourhood" => Some(open()),
        _ if let Some(pattern) = pattern(name) => {
            let mut found = BTreeSet::new();
            induce(graph, &pattern, &mut Vec::new(), &mut found, effort)?;
            Some(found.into_iter().collect())
        }
        _ if graph.n() > 256 => None,
        "dominating-set" => meeting_all(&closed(), graph.n(), effort),
        "total-dominating-set" => meeting_all(&open(), graph.n(), effort),
        _ => meeting_all(&telling_apart(graph), graph.n(), effort),
    }
}

/// For each two vertices, those that are at different distances from them.
fn telling_apart(graph: &Graph) -> Vec<Vec<u32>> {
    let n = graph.n();
    // No distance is as large as n, so that stands for none.
    let step = |u: u32, v: u32| {
        if u == v {
            0
        } else if graph.adjacent(u, v) {
            1
        } else {
            n
        }
    };
    let mut far = Vec::from_iter((0..n).map(|u| Vec::from_iter((0..n).map(|v| step(u, v)))));
    for via in 0..far.len() {
        for [u, v] in all_pairs(n).map(|pair| pair.map(|v| v as usize)) {
            far[u][v] = far[u][v].min(far[u][via] + far[via][v]);
            far[v][u] = far[u][v];
        }
    }
    let apart = |[u, v]: [u32; 2]| {
        Vec::from_iter(
            (0..n).filter(|&w| far[u as usize][w as usize] != far[v as usize][w as usize]),
        )
    };
    let mut sets = Vec::from_iter(all_pairs(n).map(apart));
    sets.sort_by_key(Vec::len);
    sets
}

/// The minimal sets that meet the first few targets give those that meet one more.
fn meeting_all(targets: &[Vec<u32>], n: u32, effort: &mut Effort) -> Option<Vec<Vec<u32>>> {
    let hits = |set: &[u32], target: &[u32]| set.iter().filter(|v| target.contains(v)).count();
    let mut meeting = vec![Vec::new()];
    let mut targets_at = vec![Vec::new(); n as usize];
    for next in targets {
        next.iter().for_each(|&v| targets_at[v as usize].push(next));
        let is_needed = |set: &[u32], v: u32| {
            targets_at[v as usize].iter().any(|target| hits(set, target) == 1)
        };
        effort.spend(meeting.len()).ok()?;
        let (mut kept, missing): (Vec<Vec<u32>>, Vec<_>) =
            meeting.into_iter().partition(|set| hits(set, next) > 0);
        for set in missing {
            effort.spend(100 * set.len() * next.len()).ok()?;
            let grown = next.iter().map(|&v| [&set[..], &[v]].concat());
            kept.extend(grown.filter(|set| set.iter().all(|&v| is_needed(set, v))));
            if kept.len() > MOST_SETS {
                return None;
            }
        }
        meeting = kept;
    }
    Some(meeting)
}

/// Finds the induced copies in which the pattern's first vertices have these images.
fn induce(
    graph: &Graph,
    pattern: &Graph,
    images: &mut Vec<u32>,
    found: &mut BTreeSet<Vec<u32>>,
    effort: &mut Effort,
) -> Option<()> {
    let next = images.len() as u32;
    if next == pattern.n() {
        found.insert(BTreeSet::from_iter(images.iter().copied()).into_iter().collect());
        return (found.len() <= MOST_SETS).then_some(());
    }
    effort.spend(graph.n() as usize).ok()?;
    for v in 0..graph.n() {
        if (0..next)
            .zip(&*images)
            .all(|(earlier, &u)| u != v && pattern.adjacent(earlier, next) == graph.adjacent(u, v))
        {
            images.push(v);
            induce(graph, pattern, images, found, effort)?;
            images.pop();
        }
    }
    Some(())
}
