//! How a played game ends: who owns a set, and the witness.

use avoider_basics::limits::Watch;
use avoider_basics::{Error, Result};
use avoider_boards::edge_board::EdgeBoard;
use avoider_families::witness::Witness;
use avoider_families::{Budget, Family, Verdict};
use avoider_graphs::graph::{Edge, Graph, edge};
use avoider_rules::Side;
use rustc_hash::FxHashSet;

/// The edges of K64, the largest board that is drawn.
const MOST_PRUNED: usize = 2016;

/// Whether a player's graph, or the elements that stand on it, include a losing set.
pub fn judge(edge_board: EdgeBoard, graph: &Graph, watch: &Watch) -> Verdict {
    judge_within(edge_board, graph, &mut Budget::for_graph(graph, watch))
}

fn judge_within(edge_board: EdgeBoard, graph: &Graph, budget: &mut Budget) -> Verdict {
    match (edge_board.board.family(), edge_board.board.multigraph()) {
        (Some(family), None) => return family.judge(graph, budget),
        (Some(family), Some(board)) => {
            let elements = graph.edges().iter().filter_map(|&edge| edge_board.element(edge));
            return family.judge(
                &board.subgraph(elements.map(|e| board.edges()[e as usize]).collect()),
                budget,
            );
        }
        (None, _) => {}
    }
    let mut owned = vec![false; edge_board.board.size() as usize];
    graph
        .edges()
        .iter()
        .filter_map(|&edge| edge_board.element(edge))
        .for_each(|e| owned[e as usize] = true);
    let set = edge_board.board.sets().and_then(|sets| sets.find_owned(|e| owned[e as usize]));
    Verdict {
        contains: Some(set.is_some()),
        witness: set
            .filter(|_| edge_board.board.has_witnesses())
            .map(|set| Witness::Set { elements: set.to_vec() }),
    }
}

/// The edges of one losing set among those of a player who owns one. Where the witness does not
/// list them, spare edges are dropped one by one, unless there are too many to draw anyway.
pub fn completed(
    edge_board: EdgeBoard,
    owned: &[Edge],
    witness: Option<&Witness>,
    watch: &Watch,
) -> Vec<Edge> {
    let path = |vertices: &Vec<u32>| {
        Vec::from_iter(vertices.windows(2).map(|ends| edge(ends[0], ends[1])))
    };
    let cycle = |vertices: &Vec<u32>| path(&[vertices, &vertices[..1]].concat());
    // On a multigraph a witness does not say which of two parallel edges it means.
    let witness = witness.filter(|_| edge_board.board.multigraph().is_none());
    let mut edges = match (witness, edge_board.board.family()) {
        (Some(Witness::Cycles { cycles }), _) => cycles.iter().flat_map(cycle).collect(),
        (Some(Witness::Kuratowski { paths } | Witness::Subdivision { paths }), _) => {
            paths.iter().flat_map(path).collect()
        }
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
            let set = FxHashSet::from_iter(elements.iter().map(|&e| edge_board.edge(e.into())));
            owned.iter().copied().filter(|edge| set.contains(edge)).collect()
        }
        (
            Some(
                Witness::Clique { vertices }
                | Witness::Core { vertices }
                | Witness::Component { vertices },
            ),
            _,
        ) => among(owned, vertices.iter()),
        (Some(Witness::Minor { branch_sets }), _) => among(owned, branch_sets.iter().flatten()),
        _ => {
            let mut edges = owned.to_vec();
            for at in (0..edges.len())
                .rev()
                .take_while(|_| owned.len() <= MOST_PRUNED && watch.check().is_ok())
            {
                let rest = Graph::new(edge_board.n, [&edges[..at], &edges[at + 1..]].concat());
                if judge(edge_board, &rest, watch).contains == Some(true) {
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

/// For a player whose edges include a losing set: the first of these counts of them that does. It is
/// None if a search did not finish. The counts increase, and the last is of all the edges.
pub fn first_completed(
    edge_board: EdgeBoard,
    graph: &Graph,
    counts: &[usize],
    watch: &Watch,
) -> Option<usize> {
    let mut budget = Budget::for_graph(graph, watch);
    let mut none = Budget::new(0);
    let mut is_sure = true;
    let mut lacks_set = |count: &usize| {
        let part = Graph::new(edge_board.n, graph.edges()[..*count].to_vec());
        // A family that needs no search would spend its budget only on a witness.
        let searches =
            edge_board.board.family().is_some_and(|family| family.traits().may_be_unknown);
        let contains =
            judge_within(edge_board, &part, if searches { &mut budget } else { &mut none })
                .contains;
        is_sure &= contains.is_some() && watch.check().is_ok();
        is_sure && contains == Some(false)
    };
    let first = counts[..counts.len().checked_sub(1)?].partition_point(&mut lacks_set);
    is_sure.then_some(first)
}

fn among<'a>(edges: &[Edge], vertices: impl Iterator<Item = &'a u32>) -> Vec<Edge> {
    let vertices = FxHashSet::from_iter(vertices);
    edges.iter().copied().filter(|ends| ends.iter().all(|v| vertices.contains(v))).collect()
}

/// Watches for the first set in a game that it ends.
pub struct SetWatch<'a> {
    edge_board: EdgeBoard<'a>,
    watch: &'a Watch,
    /// On a board of sets: the sets at each element, and how much of each set each side owns.
    incidence: Vec<Vec<u32>>,
    counts: Vec<[usize; 2]>,
    seen: [usize; 2],
}

impl<'a> SetWatch<'a> {
    /// For the start of a game.
    pub fn new(edge_board: EdgeBoard<'a>, watch: &'a Watch) -> SetWatch<'a> {
        let (incidence, sets) = edge_board
            .board
            .sets()
            .map_or((Vec::new(), 0), |sets| (sets.incidence(), sets.sets().len()));
        SetWatch { edge_board, watch, incidence, counts: vec![[0; 2]; sets], seen: [0; 2] }
    }

    /// Whether a side that now has these edges has completed a set.
    pub fn completes(&mut self, side: Side, edges: &[Edge]) -> Result<bool> {
        let Some(sets) = self.edge_board.board.sets().filter(|_| !edges.is_empty()) else {
            let verdict =
                judge(self.edge_board, &Graph::new(self.edge_board.n, edges.to_vec()), self.watch);
            return verdict
                .contains
                .ok_or_else(|| Error::Limit("the search for a verdict passed its budget".into()));
        };
        let new = &edges[std::mem::replace(&mut self.seen[side as usize], edges.len())..];
        let touched = new
            .iter()
            .filter_map(|&edge| self.edge_board.element(edge))
            .flat_map(|e| &self.incidence[e as usize]);
        Ok(touched.map(|&index| index as usize).any(|index| {
            self.counts[index][side as usize] += 1;
            self.counts[index][side as usize] >= sets.fraction.of(sets.set(index).len())
        }))
    }
}
