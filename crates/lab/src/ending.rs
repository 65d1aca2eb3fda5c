//! How a played game ends: who owns a set, and the witness.

use avoider_arena::ground::Ground;
use avoider_core::family::{Budget, Family, Verdict};
use avoider_core::graph::{Edge, Graph, edge};
use avoider_core::limits::Watch;
use avoider_core::rules::Side;
use avoider_core::witness::Witness;
use avoider_core::{Error, Result};
use rustc_hash::FxHashSet;

const MOST_PRUNED: usize = 2016;

/// Whether a player's graph, or the elements that stand on it, include a losing set.
pub fn judge(ground: Ground, graph: &Graph, watch: &Watch) -> Verdict {
    if let Some(family) = ground.board.family() {
        return family.judge(graph, &mut Budget::for_graph(graph, watch));
    }
    let mut owned = vec![false; ground.board.size() as usize];
    graph
        .edges()
        .iter()
        .filter_map(|&edge| ground.element(edge))
        .for_each(|e| owned[e as usize] = true);
    let set = ground.board.sets().and_then(|sets| sets.find_owned(|e| owned[e as usize]));
    Verdict {
        contains: Some(set.is_some()),
        witness: set.map(|set| Witness::Set { elements: set.to_vec() }),
    }
}

/// The edges of one losing set among those of a player who owns one. Where the witness does not
/// list them, spare edges are dropped one by one, unless there are too many to draw anyway.
pub fn completed(
    ground: Ground,
    owned: &[Edge],
    witness: Option<&Witness>,
    watch: &Watch,
) -> Vec<Edge> {
    let path = |vertices: &Vec<u32>| {
        Vec::from_iter(vertices.windows(2).map(|ends| edge(ends[0], ends[1])))
    };
    let cycle = |vertices: &Vec<u32>| path(&[vertices, &vertices[..1]].concat());
    let mut edges = match (witness, ground.board.family()) {
        (Some(Witness::Cycles { cycles }), _) => cycles.iter().flat_map(cycle).collect(),
        (Some(Witness::Kuratowski { paths }), _) => paths.iter().flat_map(path).collect(),
        (Some(Witness::Tour { vertices }), Some(Family::HamiltonianPath)) => path(vertices),
        (Some(Witness::OddCycle { vertices } | Witness::Tour { vertices }), _) => cycle(vertices),
        (Some(Witness::Matching { edges }), _) => edges.iter().map(|&[u, v]| edge(u, v)).collect(),
        (Some(Witness::Copy { vertices }), Some(Family::Subgraph(pattern))) => pattern
            .graph()
            .edges()
            .iter()
            .map(|&[u, v]| edge(vertices[u as usize], vertices[v as usize]))
            .collect(),
        (Some(Witness::Set { elements }), _) => {
            let set = FxHashSet::from_iter(elements.iter().map(|&e| ground.edge(e.into())));
            owned.iter().copied().filter(|edge| set.contains(edge)).collect()
        }
        (Some(Witness::Clique { vertices }), _) => among(owned, vertices.iter()),
        (Some(Witness::Minor { branch_sets }), _) => among(owned, branch_sets.iter().flatten()),
        _ => {
            let mut edges = owned.to_vec();
            for at in (0..edges.len())
                .rev()
                .take_while(|_| owned.len() <= MOST_PRUNED && watch.check().is_ok())
            {
                let rest = Graph::new(ground.n, [&edges[..at], &edges[at + 1..]].concat());
                if judge(ground, &rest, watch).contains == Some(true) {
                    edges = rest.into_edges();
                }
            }
            edges
        }
    };
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The first of a player's growing sets of edges that includes a losing set, and one such set. None
/// if there is none, or a search did not finish.
pub fn first_completed(
    ground: Ground,
    growing: &[&[Edge]],
    watch: &Watch,
) -> Option<(usize, Vec<Edge>)> {
    let (verdict, mut sure) =
        (|edges: &[Edge]| judge(ground, &Graph::new(ground.n, edges.to_vec()), watch), true);
    let first = growing.partition_point(|edges| {
        let contains = verdict(edges).contains;
        sure &= contains.is_some();
        contains == Some(false)
    });
    let edges = growing.get(first).filter(|_| sure)?;
    Some((first, completed(ground, edges, verdict(edges).witness.as_ref(), watch)))
}

fn among<'a>(edges: &[Edge], vertices: impl Iterator<Item = &'a u32>) -> Vec<Edge> {
    let vertices = FxHashSet::from_iter(vertices);
    edges.iter().copied().filter(|ends| ends.iter().all(|v| vertices.contains(v))).collect()
}

/// Watches for the first set in an Avoider-Avoider game.
pub struct Lookout<'a> {
    ground: Ground<'a>,
    watch: &'a Watch,
    /// On a board of sets: the sets at each element, and how much of each set each side owns.
    incidence: Vec<Vec<u32>>,
    counts: Vec<[usize; 2]>,
    seen: [usize; 2],
}

impl<'a> Lookout<'a> {
    /// A lookout for the start of a game.
    pub fn new(ground: Ground<'a>, watch: &'a Watch) -> Lookout<'a> {
        let (incidence, sets) = ground
            .board
            .sets()
            .map_or((Vec::new(), 0), |sets| (sets.incidence(), sets.sets().len()));
        Lookout { ground, watch, incidence, counts: vec![[0; 2]; sets], seen: [0; 2] }
    }

    /// Whether a side that now has these edges has completed a set.
    pub fn completes(&mut self, side: Side, edges: &[Edge]) -> Result<bool> {
        let Some(sets) = self.ground.board.sets().filter(|_| !edges.is_empty()) else {
            let verdict =
                judge(self.ground, &Graph::new(self.ground.n, edges.to_vec()), self.watch);
            return verdict
                .contains
                .ok_or_else(|| Error::Limit("the search for a verdict passed its budget".into()));
        };
        let new = &edges[std::mem::replace(&mut self.seen[side as usize], edges.len())..];
        let touched = new
            .iter()
            .filter_map(|&edge| self.ground.element(edge))
            .flat_map(|e| &self.incidence[e as usize]);
        Ok(touched.map(|&index| index as usize).any(|index| {
            self.counts[index][side as usize] += 1;
            self.counts[index][side as usize] >= sets.fraction.of(sets.set(index).len())
        }))
    }
}
