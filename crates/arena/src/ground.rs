//! Any board as a set of edges, so that one referee serves them all.
//!
//! A graph is its own edges. A board given by its sets has no graph: its elements stand on the
//! first edges of a complete graph that is just large enough, in order.

use crate::columns::{Columns, Run};
use crate::storage::Storage;
use avoider_core::board::{Board, Shape, nth_pair, pairs};
use avoider_core::graph::{Edge, Graph};
use avoider_core::instance::Instance;

/// A board as the referee sees it.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    /// The board.
    pub board: &'a Board,
    /// The number of vertices in storage.
    pub n: u32,
    /// The graph, if it is not complete. Its edges are in the board's order.
    graph: Option<&'a Graph>,
}

impl<'a> Ground<'a> {
    /// The ground for a board.
    pub fn new(board: &'a Board) -> Ground<'a> {
        let (n, graph) = match &board.shape {
            Shape::Complete(n, _) => (*n, None),
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) => (graph.n(), Some(graph)),
                Instance::Sets(sets) => (nth_pair(sets.elements().into())[1] + 1, None),
            },
        };
        debug_assert!(graph.is_none_or(|graph| graph.edges().is_sorted_by_key(|&[u, v]| (v, u))));
        Ground { board, n, graph }
    }

    /// Whether the elements are really edges.
    pub fn is_graph(self) -> bool {
        self.board.family().is_some()
    }

    /// Whether every pair of vertices is an element.
    pub fn is_complete(self) -> bool {
        self.board.size() == pairs(self.n)
    }

    /// The edge that an element stands on.
    pub fn edge(self, element: u64) -> Edge {
        self.graph.map_or_else(|| nth_pair(element), |graph| graph.edges()[element as usize])
    }

    /// The element on an edge, if there is one.
    pub fn element(self, [u, v]: Edge) -> Option<u64> {
        match self.graph {
            Some(graph) => graph
                .edges()
                .binary_search_by_key(&(v, u), |&[u, v]| (v, u))
                .ok()
                .map(|at| at as u64),
            None => Some(pairs(v) + u64::from(u))
                .filter(|&element| u < v && element < self.board.size()),
        }
    }

    /// Takes the pairs that are no elements out of a full storage.
    pub(crate) fn carve(self, storage: &mut dyn Storage) {
        let Some(graph) = self.graph else {
            let [u, v] = nth_pair(self.board.size());
            if v < self.n {
                storage.take(Run::single(v), Columns::Runs(&[Run::new(u, v)]), None);
            }
            return;
        };
        for v in (1..self.n).rev() {
            let ends = graph.neighbors(v).iter().copied().take_while(|&u| u < v).chain([v]);
            let gaps =
                ends.scan(0, |start, end| Some(Run::new(std::mem::replace(start, end + 1), end)));
            storage.take(
                Run::single(v),
                Columns::Runs(&Vec::from_iter(gaps.filter(|gap| gap.len() > 0))),
                None,
            );
        }
    }
}
