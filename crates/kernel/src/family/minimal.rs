//! Lists the minimal losing graphs on a board, of which a fraction counts as the whole.
//!
//! A minimal graph is a copy of one of a few patterns. Most families name their pattern. For the
//! others, the graphs without the property are grown an edge at a time, up to isomorphism.

use super::plain::{self, Effort, GaveUp};
use super::{Family, Property};
use crate::graph::{Edge, Graph, edge};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// The edges of all the graphs grown: about a gigabyte, and many times what the solver grows.
const MOST_GROWN: usize = 1 << 26;

/// A set of edges, as their sorted numbers on the board.
pub type EdgeSet = Vec<u32>;

/// The minimal graphs with the property. It stops once it has more than `most` of them.
pub fn list(
    board: &Graph,
    family: &Family,
    most: usize,
    effort: &mut Effort,
) -> Result<FxHashSet<EdgeSet>, GaveUp> {
    let n = board.n();
    if !board.is_simple() {
        return Err(GaveUp);
    }
    let along = |steps: &mut dyn Iterator<Item = u32>| {
        vec![Graph::new(n, steps.map(|v| edge(v, (v + 1) % n)).collect())]
    };
    let patterns = match &family.property {
        Property::Subgraph(pattern) => vec![pattern.clone()],
        Property::Hamiltonian if n > 2 => along(&mut (0..n)),
        Property::HamiltonianPath if n > 1 => along(&mut (0..n - 1)),
        Property::PerfectMatching if n.is_multiple_of(2) => along(&mut (0..n).step_by(2)),
        Property::Factor(pattern) => Vec::from_iter(super::copies(pattern, n)),
        _ => grow(board, family, effort)?,
    };
    let numbers: FxHashMap<Edge, u32> = board.edges().iter().copied().zip(0..).collect();
    let placed = |edges: &mut dyn Iterator<Item = Edge>, image: &dyn Fn(u32) -> u32| {
        let mut set = Vec::from_iter(edges.map(|[u, v]| numbers[&edge(image(u), image(v))]));
        set.sort_unstable();
        set
    };
    let is_complete = board.edges().len() as u64 == u64::from(n) * u64::from(n.max(1) - 1) / 2;
    let mut found = FxHashSet::default();
    for pattern in patterns.iter().filter(|pattern| pattern.n() <= n) {
        let edges = || pattern.edges().iter().copied();
        if !is_complete {
            plain::any_copy(pattern, board, effort, &mut |image| {
                found.insert(placed(&mut edges(), &|v| image[v as usize]));
                found.len() > most
            })?;
        }
        // In a complete graph, a swap and a rotation of the vertices lead to every copy.
        let mut pending = Vec::from_iter(is_complete.then(|| placed(&mut edges(), &|v| v)));
        while let Some(set) = pending.pop().filter(|_| found.len() <= most) {
            effort.spend(10 * set.len())?;
            if !found.contains(&set) {
                let edges = || set.iter().map(|&e| board.edges()[e as usize]);
                pending.push(placed(&mut edges(), &|v| if v < 2 { 1 - v } else { v }));
                pending.push(placed(&mut edges(), &|v| (v + 1) % n));
                found.insert(set);
            }
        }
    }
    Ok(found)
}

/// The minimal graphs of a board up to isomorphism, some of them more than once.
fn grow(board: &Graph, family: &Family, effort: &mut Effort) -> Result<Vec<Graph>, GaveUp> {
    let graph = |edges: &[Edge]| Graph::new(board.n(), edges.to_vec());
    let mut holds = |edges: &[Edge]| {
        effort.spend(50 * board.edges().len())?;
        Ok(family.decide(&graph(edges), effort)?.holds)
    };
    let mut seen = FxHashSet::default();
    let mut patterns = FxHashSet::default();
    let mut pending = vec![Vec::new()];
    while let Some(edges) = pending.pop() {
        if seen.len() * board.edges().len() > MOST_GROWN {
            return Err(GaveUp);
        } else if !holds(&edges)? {
            let absent = board.edges().iter().filter(|&ends| !edges.contains(ends));
            let larger = absent.map(|&ends| [&edges[..], &[ends]].concat());
            pending.extend(
                larger.filter(|edges| seen.insert(relabelled(board.n(), [edges, board.edges()]))),
            );
            continue;
        }
        let mut is_minimal = true;
        for at in 0..edges.len() {
            is_minimal = is_minimal && !holds(&[&edges[..at], &edges[at + 1..]].concat())?;
        }
        if is_minimal {
            let [pattern, _] = relabelled(board.n(), [&edges, &[]]);
            patterns.insert(pattern);
        }
    }
    Ok(patterns.iter().map(|edges| graph(edges)).collect())
}

/// Two graphs under one renumbering of their vertices. Pairs with the same result are isomorphic,
/// whatever the renumbering is; it is chosen so that isomorphic pairs mostly get the same result.
fn relabelled(n: u32, graphs: [&[Edge]; 2]) -> [Vec<Edge>; 2] {
    let refine = |colors: &[u64]| {
        let mut next = Vec::from_iter(colors.iter().map(|color| scramble((2, *color))));
        for (which, edges) in (0..).zip(graphs) {
            for (u, v) in edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
                next[u as usize] =
                    next[u as usize].wrapping_add(scramble((which, colors[v as usize])));
            }
        }
        next
    };
    let mut colors = vec![0; n as usize];
    let mut numbers = vec![u32::MAX; n as usize];
    for number in 0..n {
        colors = refine(&refine(&colors));
        let unnumbered = (0..n as usize).filter(|&v| numbers[v] == u32::MAX);
        let v = unnumbered.min_by_key(|&v| colors[v]).expect("a vertex is left for each number");
        numbers[v] = number;
        colors[v] = scramble((3, colors[v]));
    }
    graphs.map(|edges| {
        let mut edges = Vec::from_iter(
            edges.iter().map(|&[u, v]| edge(numbers[u as usize], numbers[v as usize])),
        );
        edges.sort_unstable();
        edges
    })
}

/// A hash whose sums do not collide by being linear.
fn scramble(value: (u64, u64)) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(hash ^ hash >> 29)
}
