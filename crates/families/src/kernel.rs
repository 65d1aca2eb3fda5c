//! The kernel of a graph: what is left when trees are pruned, paths are shortened to single links
//! and parallel links are dropped, over and over. It has the same complete minors from K4 up, and
//! is planar exactly when the graph is.

use super::verdict::{Budget, Spent};
use avoider_graphs::graph::{Edge, Graph, NONE, Partition, edge};
use rustc_hash::{FxHashMap, FxHashSet};

/// An edge of a kernel, which stands for a path of the graph.
#[derive(Clone, Copy)]
struct Link {
    ends: Edge,
    path: u32,
}

enum Path {
    Edge(Edge),
    Joined(u32, u32),
}

pub struct Kernel {
    links: Vec<Link>,
    paths: Vec<Path>,
}

impl Kernel {
    pub fn of(edges: &[Edge]) -> Kernel {
        let links: Vec<Link> =
            edges.iter().zip(0..).map(|(&ends, path)| Link { ends, path }).collect();
        let mut paths = edges.iter().copied().map(Path::Edge).collect();
        Kernel { links: reduce(links, &mut paths), paths }
    }

    /// The kernel as a graph of its own.
    pub fn graph(&self) -> Graph {
        graph_of(&self.links)
    }

    /// Deletes links while `holds` stays true of the kernel, and returns the paths of those left.
    /// The property must hold at the start, and of any graph with a subgraph that has it.
    pub fn minimize(
        mut self,
        holds: fn(&Graph) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<u32>>, Spent> {
        let mut chunk = self.links.len();
        loop {
            chunk = (chunk.min(self.links.len()) / 2).max(1);
            self.put_spanning_forest_last();
            let before = self.links.len();
            let mut start = 0;
            while start < self.links.len() {
                budget.spend(20 * self.links.len())?;
                let end = self.links.len().min(start + chunk);
                let mark = self.paths.len();
                let rest =
                    reduce([&self.links[..start], &self.links[end..]].concat(), &mut self.paths);
                if holds(&graph_of(&rest)) {
                    self.links = rest;
                } else {
                    self.paths.truncate(mark);
                    start = end;
                }
            }
            if chunk == 1 && self.links.len() == before {
                return Ok(self.links.iter().map(|&link| self.vertices(link)).collect());
            }
        }
    }

    /// Deleting other links first keeps the graph connected, so that long thin graphs shrink fast.
    fn put_spanning_forest_last(&mut self) {
        let graph = self.graph();
        let mut parts = Partition::new(graph.n());
        let marked =
            self.links.iter().zip(graph.edges()).map(|(&link, &[u, v])| (parts.join(u, v), link));
        let mut marked: Vec<(bool, Link)> = marked.collect();
        marked.sort_by_key(|&(in_forest, _)| in_forest);
        self.links = marked.into_iter().map(|(_, link)| link).collect();
    }

    /// The link's path, from its lower end.
    fn vertices(&self, link: Link) -> Vec<u32> {
        let mut neighbors: FxHashMap<u32, u32> = FxHashMap::default();
        let mut pending = vec![link.path];
        while let Some(path) = pending.pop() {
            match self.paths[path as usize] {
                Path::Joined(first, second) => pending.extend([first, second]),
                Path::Edge([u, v]) => {
                    *neighbors.entry(u).or_default() ^= v;
                    *neighbors.entry(v).or_default() ^= u;
                }
            }
        }
        let mut vertices = vec![link.ends[0]];
        let mut previous = 0;
        let mut v = link.ends[0];
        while v != link.ends[1] {
            (previous, v) = (v, neighbors[&v] ^ previous);
            vertices.push(v);
        }
        vertices
    }
}

/// The six paths of a subdivision of K4 among these edges, if there is one.
pub fn k4_subdivision(edges: &[Edge]) -> Option<Vec<Vec<u32>>> {
    // A kernel has no vertex of degree below three, so it is empty or has a K4 minor.
    let kernel = Some(Kernel::of(edges)).filter(|kernel| !kernel.links.is_empty())?;
    kernel.minimize(|kernel| kernel.n() > 0, &mut Budget::new(u64::MAX)).ok()
}

fn graph_of(links: &[Link]) -> Graph {
    Graph::spanned_by(&links.iter().map(|link| link.ends).collect::<Vec<_>>()).0
}

/// The links that survive, in their order.
fn reduce(mut links: Vec<Link>, paths: &mut Vec<Path>) -> Vec<Link> {
    let graph = graph_of(&links);
    let mut degree = vec![0; graph.n() as usize];
    // The sums of the indices of the links at a vertex, and of their squares, name the last two.
    let mut sums = vec![(0u64, 0u128); degree.len()];
    let mut ends = graph.into_edges();
    let mut present: FxHashSet<Edge> = ends.iter().copied().collect();
    let toggle = |degree: &mut [i32], sums: &mut [(u64, u128)], v: u32, index: usize, sign: i32| {
        let (sum, squares) = &mut sums[v as usize];
        degree[v as usize] += sign;
        *sum = sum.wrapping_add_signed(index as i64 * i64::from(sign));
        *squares = squares.wrapping_add_signed((index as i128).pow(2) * i128::from(sign));
    };
    for (index, pair) in ends.iter().enumerate() {
        pair.iter().for_each(|&v| toggle(&mut degree, &mut sums, v, index, 1));
    }
    let mut pending: Vec<u32> = (0..degree.len() as u32).collect();
    while let Some(v) = pending.pop() {
        let count = degree[v as usize];
        let (sum, squares) = sums[v as usize];
        let gap = match count {
            1 => sum,
            2 => (2 * squares - u128::from(sum).pow(2)).isqrt() as u64,
            _ => continue,
        };
        let last_two = [(sum + gap) as usize / 2, (sum - gap) as usize / 2];
        let mut far = [NONE; 2];
        let mut halves = [NONE; 2];
        for (at, &index) in last_two[..count as usize].iter().enumerate() {
            present.remove(&ends[index]);
            ends[index].iter().for_each(|&end| toggle(&mut degree, &mut sums, end, index, -1));
            far[at] = ends[index][0] ^ ends[index][1] ^ v;
            halves[at] = std::mem::replace(&mut links[index].path, NONE);
        }
        if count == 2 && present.insert(edge(far[0], far[1])) {
            // Renumbering keeps the order, so the far end is on the same side of both pairs.
            let old = last_two.map(|index| links[index].ends[usize::from(ends[index][0] == v)]);
            let index = last_two[1];
            ends[index] = edge(far[0], far[1]);
            links[index] = Link { ends: edge(old[0], old[1]), path: paths.len() as u32 };
            paths.push(Path::Joined(halves[0], halves[1]));
            far.iter().for_each(|&end| toggle(&mut degree, &mut sums, end, index, 1));
        } else {
            pending.extend(&far[..count as usize]);
        }
    }
    links.retain(|link| link.path != NONE);
    links
}
