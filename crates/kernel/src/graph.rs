//! Graphs on the vertices `0..n`. Edges may be parallel.

use std::cell::OnceCell;

/// The two ends, the lower first.
pub type Edge = [u32; 2];

/// Stands for no vertex.
pub const NONE: u32 = u32::MAX;

pub fn edge(u: u32, v: u32) -> Edge {
    [u.min(v), u.max(v)]
}

/// The number of edges of K_n.
pub fn pairs(n: u32) -> u64 {
    u64::from(n) * u64::from(n.saturating_sub(1)) / 2
}

/// The edges of K_n, by their higher ends and then their lower ends.
pub fn all_pairs(n: u32) -> impl Iterator<Item = Edge> {
    (0..n).flat_map(|v| (0..v).map(move |u| [u, v]))
}

#[derive(Clone, Debug)]
pub struct Graph {
    n: u32,
    edges: Vec<Edge>,
    is_simple: bool,
    /// Where each vertex's neighbours start, and all of them in order.
    lists: OnceCell<(Vec<usize>, Vec<u32>)>,
}

impl Graph {
    /// The graph with these distinct edges.
    pub fn new(n: u32, edges: Vec<Edge>) -> Graph {
        Graph { n, edges, is_simple: true, lists: OnceCell::new() }
    }

    pub fn with_parallel_edges(n: u32, edges: Vec<Edge>) -> Graph {
        let graph = Graph::new(n, edges);
        Graph { is_simple: graph.simplified().edges.len() == graph.edges.len(), ..graph }
    }

    pub fn complete(n: u32) -> Graph {
        Graph::new(n, all_pairs(n).collect())
    }

    /// A word of graph6 has the number of vertices, and then a bit for each pair of them.
    pub fn from_graph6(word: &str) -> Option<Graph> {
        let (n, bits) = decoded(word)?;
        let edges = all_pairs(n).zip(&bits).filter_map(|(pair, &bit)| bit.then_some(pair));
        (bits.len() as u64 == pairs(n).next_multiple_of(6)).then(|| Graph::new(n, edges.collect()))
    }

    /// In sparse6, each entry says whether to go on to the next vertex, and names a vertex. That is a
    /// later one to jump to, or else the other end of an edge.
    pub fn from_sparse6(word: &str) -> Option<Graph> {
        let (n, bits) = decoded(word.strip_prefix(':')?)?;
        let width = n.next_power_of_two().ilog2().max(1) as usize;
        let (mut v, mut edges) = (0, Vec::new());
        for entry in bits.chunks_exact(1 + width) {
            let u = entry[1..].iter().fold(0, |u, &bit| 2 * u + u32::from(bit));
            v += u32::from(entry[0]);
            if u <= v && v < n {
                edges.push([u, v]);
            }
            v = v.max(u);
        }
        Some(Graph::with_parallel_edges(n, edges))
    }

    /// The graph with some of its edges.
    pub fn subgraph(&self, edges: Vec<Edge>) -> Graph {
        (if self.is_simple { Graph::new } else { Graph::with_parallel_edges })(self.n, edges)
    }

    /// The graph with one copy of each edge.
    pub fn simplified(&self) -> Graph {
        let mut edges = self.edges.clone();
        edges.sort_unstable_by_key(|&[u, v]| (v, u));
        edges.dedup();
        Graph::new(self.n, edges)
    }

    pub fn n(&self) -> u32 {
        self.n
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    pub fn neighbors(&self, v: u32) -> &[u32] {
        let (starts, ends) = self.lists.get_or_init(|| {
            let mut arcs = Vec::from_iter(self.edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]));
            arcs.sort_unstable();
            let starts = (0..=self.n).map(|v| arcs.partition_point(|&(from, _)| from < v));
            (starts.collect(), arcs.iter().map(|&(_, to)| to).collect())
        });
        &ends[starts[v as usize]..starts[v as usize + 1]]
    }

    pub fn degree(&self, v: u32) -> usize {
        self.neighbors(v).len()
    }

    pub fn adjacent(&self, u: u32, v: u32) -> bool {
        self.neighbors(u).binary_search(&v).is_ok()
    }
}

/// The number of vertices at the start of a word of graph6 or sparse6, and the bits after it.
fn decoded(word: &str) -> Option<(u32, Vec<bool>)> {
    let digit = |byte: u8| byte.checked_sub(63).filter(|&digit| digit < 64).map(u32::from);
    let digits: Vec<u32> = word.bytes().map(digit).collect::<Option<_>>()?;
    let (size, body) = match &digits[..] {
        [63, rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    let bits = body.iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1 == 1));
    Some((size.iter().fold(0, |n, digit| 64 * n + digit), bits.collect()))
}
