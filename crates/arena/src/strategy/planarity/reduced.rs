//! Tests new edges against one planar graph, each on a much smaller graph.
//!
//! No answer changes if a tree that hangs off the cycles is shrunk to its foot, or a path of vertices
//! of degree two to one vertex. So one test serves all the edges between two such parts.

use avoider_families::left_right::is_planar;
use avoider_graphs::graph::{Edge, Graph, Partition, edge};
use rustc_hash::FxHashMap;

/// K3,3 has so many edges, and K5 more.
const LEAST_NON_PLANAR: usize = 9;

pub struct Reduced {
    /// The vertices of the given graph, in order.
    names: Vec<u32>,
    /// What each of them was shrunk to.
    places: Vec<u32>,
    order: u32,
    /// The edges between places, in order.
    edges: Vec<Edge>,
    tested: FxHashMap<Edge, bool>,
}

impl Reduced {
    /// The graph with these edges must be connected and planar.
    pub fn of(edges: &[Edge]) -> Reduced {
        let (graph, names) = Graph::spanned_by(edges);
        let core = graph.subgraph(graph.peel(2).1);
        let mut parts = Partition::new(graph.n());
        for &[u, v] in graph.edges() {
            if let [0, _] | [_, 0] | [2, 2] = [core.degree(u), core.degree(v)] {
                parts.join(u, v);
            }
        }
        let roots = Vec::from_iter((0..graph.n()).filter(|&v| parts.root(v) == v));
        let place = |v| roots.partition_point(|&root| root < parts.root(v)) as u32;
        let places = Vec::from_iter((0..graph.n()).map(place));
        let shrunk =
            core.edges().iter().map(|&[u, v]| edge(places[u as usize], places[v as usize]));
        let mut edges = Vec::from_iter(shrunk.filter(|[u, v]| u != v));
        edges.sort_unstable();
        edges.dedup();
        Reduced { names, places, order: roots.len() as u32, edges, tested: FxHashMap::default() }
    }

    /// The number of edges that a test looks at.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    /// Whether the graph would be non-planar with an edge between these two of its vertices.
    pub fn kills(&mut self, ends: [u32; 2]) -> bool {
        if self.size() + 1 < LEAST_NON_PLANAR {
            return false;
        }
        let [u, v] = ends.map(|v| self.places[self.names.partition_point(|&name| name < v)]);
        let new = edge(u, v);
        let test = || {
            self.edges.binary_search(&new).is_err()
                && !is_planar(self.order, &[&self.edges[..], &[new]].concat())
        };
        // The answers may take as much memory as the graph, and a little more.
        if self.tested.len() > 4 * self.names.len() + 1024 {
            self.tested.clear();
        }
        u != v && *self.tested.entry(new).or_insert_with(test)
    }
}
