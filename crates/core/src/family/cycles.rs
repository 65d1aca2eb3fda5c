//! Cycles, as the edges that a spanning forest leaves out.

use crate::graph::{Edge, Graph, NONE, Partition};

/// The first `count` independent cycles that the edges close, if there are so many.
pub fn find(graph: &Graph, count: usize) -> Option<Vec<Vec<u32>>> {
    let mut parts = Partition::new(graph.n());
    let (mut tree, mut closing) = (Vec::new(), Vec::new());
    for &[u, v] in graph.edges() {
        if parts.join(u, v) { &mut tree } else { &mut closing }.push([u, v]);
        if closing.len() == count {
            let forest = Forest::of(&Graph::new(graph.n(), tree));
            return Some(closing.into_iter().map(|e| forest.cycle(e)).collect());
        }
    }
    None
}

/// A breadth-first spanning forest.
pub struct Forest {
    parent: Vec<u32>,
    /// The distance from each vertex to its root.
    pub depth: Vec<u32>,
}

impl Forest {
    pub fn of(graph: &Graph) -> Forest {
        let (mut parent, mut depth) =
            (vec![NONE; graph.n() as usize], vec![NONE; graph.n() as usize]);
        let mut queue = std::collections::VecDeque::new();
        for root in 0..graph.n() {
            if depth[root as usize] == NONE {
                depth[root as usize] = 0;
                queue.push_back(root);
            }
            while let Some(v) = queue.pop_front() {
                for &u in graph.neighbors(v) {
                    if depth[u as usize] == NONE {
                        (parent[u as usize], depth[u as usize]) = (v, depth[v as usize] + 1);
                        queue.push_back(u);
                    }
                }
            }
        }
        Forest { parent, depth }
    }

    /// The cycle that an edge within one tree closes.
    pub fn cycle(&self, [mut u, mut v]: Edge) -> Vec<u32> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while u != v {
            let deeper = self.depth[u as usize] >= self.depth[v as usize];
            let (end, path) = if deeper { (&mut u, &mut up) } else { (&mut v, &mut down) };
            path.push(std::mem::replace(end, self.parent[*end as usize]));
        }
        up.push(u);
        up.extend(down.iter().rev());
        up
    }
}
