//! Any board as a set of edges, so that one referee serves them all.
//!
//! A simple graph is its own edges. On any other board the elements stand on the
//! first edges of a complete graph that is just large enough, in order.

use crate::board::{Board, Shape};
use avoider_families::instance::Instance;
use avoider_graphs::graph::{Edge, Graph, nth_pair, pairs};

/// A board whose elements all stand on edges.
#[derive(Clone, Copy)]
pub struct EdgeBoard<'a> {
    /// The board.
    pub board: &'a Board,
    /// The number of vertices in storage.
    pub n: u32,
    /// The graph, if it is not complete. Its edges are in the board's order.
    graph: Option<&'a Graph>,
}

impl<'a> EdgeBoard<'a> {
    /// A board as edges.
    pub fn new(board: &'a Board) -> EdgeBoard<'a> {
        let (n, graph) = match &board.shape {
            Shape::Complete(n, _) => (*n, None),
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) if graph.is_simple() => (graph.n(), Some(graph)),
                _ => (nth_pair(board.size())[1] + 1, None),
            },
        };
        debug_assert!(graph.is_none_or(|graph| graph.edges().is_sorted_by_key(|&[u, v]| (v, u))));
        EdgeBoard { board, n, graph }
    }

    /// Whether the elements stand on their own edges.
    pub fn is_graph(self) -> bool {
        self.board.is_simple_graph()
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

    /// The graph, if it is not complete.
    pub fn graph(self) -> Option<&'a Graph> {
        self.graph
    }
}
