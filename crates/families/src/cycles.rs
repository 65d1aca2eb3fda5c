//! Cycles, as the edges that a spanning forest leaves out.

use avoider_graphs::graph::{Edge, Graph, NONE, Partition};

/// The first `count` independent cycles that the edges close, if there are so many.
pub fn find(graph: &Graph, count: usize) -> Option<Vec<Vec<u32>>> {
    let mut parts = Partition::new(graph.n());
    let mut tree = Vec::new();
    let mut closing = Vec::new();
    for &[u, v] in graph.edges() {
        if parts.join(u, v) { &mut tree } else { &mut closing }.push([u, v]);
        if closing.len() == count {
            let forest = Forest::of(&Graph::new(graph.n(), tree));
            return Some(closing.into_iter().map(|e| forest.cycle(e)).collect());
        }
    }
    None
}

/// The length of a shortest cycle, if there is one.
pub fn girth(graph: &Graph) -> Option<u32> {
    let (core, _) = Graph::spanned_by(&graph.peel(2).1);
    let mut depth = vec![NONE; core.n() as usize];
    let mut best = NONE;
    // A cycle with no vertex of degree 3 is a whole component, which one search covers.
    let mut roots = Vec::from_iter(0..core.n());
    let mut reached = vec![false; depth.len()];
    roots.sort_by_key(|&v| core.degree(v) == 2);
    let mut parts = Partition::new(core.n());
    core.edges().iter().for_each(|&[u, v]| _ = parts.join(u, v));
    for root in roots {
        if std::mem::replace(&mut reached[parts.root(root) as usize], true)
            && core.degree(root) == 2
        {
            continue;
        }
        let mut queue = vec![(root, NONE)];
        let mut next = 0;
        depth[root as usize] = 0;
        while let Some(&(v, parent)) =
            queue.get(next).filter(|&&(v, _)| 2 * depth[v as usize] + 1 < best)
        {
            for &u in core.neighbors(v).iter().filter(|&&u| u != parent) {
                if depth[u as usize] == NONE {
                    depth[u as usize] = depth[v as usize] + 1;
                    queue.push((u, v));
                } else {
                    best = best.min(depth[u as usize] + depth[v as usize] + 1);
                }
            }
            next += 1;
        }
        queue.iter().for_each(|&(v, _)| depth[v as usize] = NONE);
    }
    (best != NONE).then_some(best)
}

/// A breadth-first spanning forest.
pub(super) struct Forest {
    parent: Vec<u32>,
    /// The distance from each vertex to its root.
    pub depth: Vec<u32>,
}

impl Forest {
    pub fn of(graph: &Graph) -> Forest {
        let mut parent = vec![NONE; graph.n() as usize];
        let mut depth = vec![NONE; graph.n() as usize];
        let mut queue = std::collections::VecDeque::new();
        for root in 0..graph.n() {
            if depth[root as usize] == NONE {
                depth[root as usize] = 0;
                queue.push_back(root);
            }
            while let Some(v) = queue.pop_front() {
                for &u in graph.neighbors(v) {
                    if depth[u as usize] == NONE {
                        parent[u as usize] = v;
                        depth[u as usize] = depth[v as usize] + 1;
                        queue.push_back(u);
                    }
                }
            }
        }
        Forest { parent, depth }
    }

    /// The cycle that an edge within one tree closes.
    pub fn cycle(&self, [mut u, mut v]: Edge) -> Vec<u32> {
        let mut up = Vec::new();
        let mut down = Vec::new();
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
