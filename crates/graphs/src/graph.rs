//! Graphs on the vertices `0..n`, and the searches that the families share.
//!
//! Nothing here recurses, since a graph may be a path on millions of vertices.

use std::sync::OnceLock;

/// An edge, with its lower end first.
pub type Edge = [u32; 2];

/// Stands for no vertex or no edge.
pub const NONE: u32 = u32::MAX;

/// The edge between two vertices.
#[inline]
pub fn edge(u: u32, v: u32) -> Edge {
    [u.min(v), u.max(v)]
}

/// The number of edges of the complete graph on `n` vertices.
pub fn pairs(n: u32) -> u64 {
    u64::from(n) * u64::from(n.saturating_sub(1)) / 2
}

/// The pair with `rank` others before it, in the order of higher ends and then lower ends.
pub fn nth_pair(rank: u64) -> [u32; 2] {
    let v = (8 * rank + 1).isqrt().div_ceil(2) as u32;
    [(rank - pairs(v)) as u32, v]
}

/// A graph with no loops. Its adjacency lists are built when first needed.
#[derive(Clone, Debug)]
pub struct Graph {
    n: u32,
    edges: Vec<Edge>,
    is_simple: bool,
    adjacency: OnceLock<(Vec<usize>, Vec<u32>)>,
}

/// The numbers that describe a graph's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    /// Components, single vertices included.
    pub components: u64,
    /// Edges beyond a spanning forest.
    pub cycle_rank: u64,
    /// The vertices of the largest component.
    pub largest_component: u64,
    /// Vertices on no edge.
    pub isolated: u64,
}

impl Graph {
    /// The graph with these edges, which must be distinct.
    pub fn new(n: u32, edges: Vec<Edge>) -> Graph {
        debug_assert!(edges.iter().all(|&[u, v]| u < v && v < n));
        Graph { n, edges, is_simple: true, adjacency: OnceLock::new() }
    }

    /// The graph with these edges, which may repeat. A neighbour is then listed once for each edge.
    pub fn with_parallel_edges(n: u32, edges: Vec<Edge>) -> Graph {
        let graph = Graph::new(n, edges);
        Graph { is_simple: graph.simplified().edges.len() == graph.edges.len(), ..graph }
    }

    /// The graph with some of this one's edges.
    pub fn subgraph(&self, edges: Vec<Edge>) -> Graph {
        if self.is_simple {
            Graph::new(self.n, edges)
        } else {
            Graph::with_parallel_edges(self.n, edges)
        }
    }

    /// Whether no two edges are parallel.
    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    /// The graph with each edge once, in the order of a board.
    pub fn simplified(&self) -> Graph {
        let mut edges = self.edges.clone();
        edges.sort_unstable_by_key(|&[u, v]| (v, u));
        edges.dedup();
        Graph::new(self.n, edges)
    }

    /// The complete graph, with its edges ordered by higher end and then by lower end.
    pub fn complete(n: u32) -> Graph {
        Graph::new(n, (0..n).flat_map(|v| (0..v).map(move |u| [u, v])).collect())
    }

    /// The graph on just the vertices that these edges touch, and those vertices' old numbers.
    pub fn spanned_by(edges: &[Edge]) -> (Graph, Vec<u32>) {
        let mut old = edges.as_flattened().to_vec();
        old.sort_unstable();
        old.dedup();
        let new = |v: u32| old.partition_point(|&other| other < v) as u32;
        (Graph::new(old.len() as u32, edges.iter().map(|e| e.map(new)).collect()), old)
    }

    /// The number of vertices.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The edges, in the order given.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The edges, in the order given.
    pub fn into_edges(self) -> Vec<Edge> {
        self.edges
    }

    /// The neighbours of `v`, in increasing order.
    #[inline]
    pub fn neighbors(&self, v: u32) -> &[u32] {
        let (starts, ends) = self.adjacency.get_or_init(|| self.lists());
        &ends[starts[v as usize]..starts[v as usize + 1]]
    }

    fn lists(&self) -> (Vec<usize>, Vec<u32>) {
        let mut starts = vec![0; self.n as usize + 1];
        self.edges.as_flattened().iter().for_each(|&v| starts[v as usize] += 1);
        (1..starts.len()).for_each(|v| starts[v] += starts[v - 1]);
        let mut ends = vec![0; 2 * self.edges.len()];
        for (from, to) in self.edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
            starts[from as usize] -= 1;
            ends[starts[from as usize]] = to;
        }
        starts.windows(2).for_each(|list| ends[list[0]..list[1]].sort_unstable());
        (starts, ends)
    }

    /// The number of neighbours of `v`.
    #[inline]
    pub fn degree(&self, v: u32) -> usize {
        self.neighbors(v).len()
    }

    /// Whether an edge joins `u` and `v`.
    pub fn adjacent(&self, u: u32, v: u32) -> bool {
        self.neighbors(u).binary_search(&v).is_ok()
    }

    /// Counts the components.
    pub fn census(&self) -> Census {
        let mut parts = Partition::new(self.n);
        let mut joins = 0;
        let mut largest = self.n.min(1);
        let mut touched = 0;
        for &[u, v] in &self.edges {
            let sizes = [parts.size(u), parts.size(v)];
            if parts.join(u, v) {
                joins += 1;
                largest = largest.max(sizes[0] + sizes[1]);
                touched += sizes.iter().filter(|&&size| size == 1).count() as u64;
            }
        }
        Census {
            components: u64::from(self.n) - joins,
            cycle_rank: self.edges.len() as u64 - joins,
            largest_component: largest.into(),
            isolated: u64::from(self.n) - touched,
        }
    }

    /// Removes vertices with fewer than `k` neighbours left until there are none. Returns them in
    /// that order, and the edges that remain: the k-core.
    pub fn peel(&self, k: usize) -> (Vec<u32>, Vec<Edge>) {
        let mut degree: Vec<u32> = (0..self.n).map(|v| self.degree(v) as u32).collect();
        let mut order: Vec<u32> = (0..self.n).filter(|&v| self.degree(v) < k).collect();
        let mut next = 0;
        while let Some(&v) = order.get(next) {
            for &u in self.neighbors(v) {
                if degree[u as usize] as usize == k {
                    order.push(u);
                }
                degree[u as usize] -= 1;
            }
            next += 1;
        }
        let stays = |e: &Edge| e.iter().all(|&v| degree[v as usize] as usize >= k);
        (order, self.edges.iter().copied().filter(stays).collect())
    }

    /// The edges of each block: a bridge, or a largest subgraph with no cut vertex.
    pub fn blocks(&self) -> Vec<Vec<Edge>> {
        let mut depth = vec![NONE; self.n as usize];
        let mut blocks = Vec::new();
        let mut pending = Vec::new();
        // A vertex, its next neighbour, the least depth reached below it, and where its edges start.
        let mut path: Vec<(u32, usize, u32, usize)> = Vec::new();
        for root in 0..self.n {
            if depth[root as usize] == NONE {
                depth[root as usize] = 0;
                path.push((root, 0, 0, 0));
            }
            while let Some((v, next, low, start)) = path.pop() {
                let here = depth[v as usize];
                if let Some(&u) = self.neighbors(v).get(next) {
                    let there = depth[u as usize];
                    path.push((v, next + 1, low.min(there), start));
                    if there == NONE {
                        depth[u as usize] = here + 1;
                        path.push((u, 0, here + 1, pending.len()));
                    }
                    if there == NONE || there + 1 < here {
                        pending.push(edge(u, v));
                    }
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(low);
                    if low + 1 >= here {
                        blocks.push(pending.split_off(start));
                    }
                }
            }
        }
        blocks
    }
}

/// Disjoint sets of vertices.
pub struct Partition {
    /// One more than the parent, or minus the number of other members at a root. All zeros is
    /// then the finest partition, which costs no memory until it is touched.
    links: Vec<i32>,
}

impl Partition {
    /// Each of `0..n` on its own.
    pub fn new(n: u32) -> Partition {
        Partition { links: vec![0; n as usize] }
    }

    /// The member that stands for the set of `v`.
    pub fn root(&self, mut v: u32) -> u32 {
        while self.links[v as usize] > 0 {
            v = self.links[v as usize] as u32 - 1;
        }
        v
    }

    /// The size of the set of `v`.
    pub fn size(&self, v: u32) -> u32 {
        (1 - self.links[self.root(v) as usize]) as u32
    }

    /// Unites two sets; false if they were one already.
    pub fn join(&mut self, u: u32, v: u32) -> bool {
        let mut roots = [self.root(u) as usize, self.root(v) as usize];
        roots.sort_by_key(|&root| self.links[root]);
        let [large, small] = roots;
        if large != small {
            self.links[large] += self.links[small] - 1;
            self.links[small] = large as i32 + 1;
        }
        large != small
    }
}
