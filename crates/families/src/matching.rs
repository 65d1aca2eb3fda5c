//! Matchings, by Edmonds's blossom algorithm.
//!
//! If no augmenting path starts at some unmatched vertex, the inner vertices of its alternating
//! tree are a Tutte set, so the first failure settles the question.

use super::verdict::Verdict;
use crate::witness::Witness;
use avoider_graphs::graph::{Graph, NONE};
use std::collections::VecDeque;

pub fn judge(graph: &Graph) -> Verdict {
    if graph.n() % 2 == 1 || (0..graph.n()).any(|v| graph.degree(v) == 0) {
        return Verdict::shown(false, Witness::Barrier { vertices: Vec::new() });
    }
    let nodes = (0..graph.n()).map(Node::fresh).collect();
    let mut search =
        Search { graph, mate: vec![NONE; graph.n() as usize], nodes, ..Search::empty(graph) };
    let mut order: Vec<u32> = (0..graph.n()).collect();
    order.sort_by_key(|&v| graph.degree(v));
    for root in order {
        if search.mate[root as usize] == NONE && !search.augment(root) {
            let inner = search.tree.into_iter().filter(|&v| !search.nodes[v as usize].outer);
            return Verdict::shown(false, Witness::Barrier { vertices: inner.collect() });
        }
    }
    let edges = (0..).zip(search.mate).filter(|(v, u)| v < u).map(|(v, u)| [v, u]).collect();
    Verdict::shown(true, Witness::Matching { edges })
}

/// Whether there are so many disjoint edges. If not, the vertices beside those that some largest
/// matching misses are the barrier of Tutte and Berge.
pub fn judge_size(graph: &Graph, size: usize) -> Verdict {
    let nodes = (0..graph.n()).map(Node::fresh).collect();
    let mut search =
        Search { graph, mate: vec![NONE; graph.n() as usize], nodes, ..Search::empty(graph) };
    let roots = (0..graph.n()).filter(|&v| graph.degree(v) > 0);
    if roots
        .clone()
        .filter(|&root| search.mate[root as usize] == NONE && search.augment(root))
        .take(size)
        .count()
        == size
    {
        let edges = (0..).zip(search.mate).filter(|&(v, u)| v < u && u != NONE);
        return Verdict::shown(
            true,
            Witness::Matching { edges: edges.map(|(v, u)| [v, u]).collect() },
        );
    }
    let mut is_missed = vec![false; graph.n() as usize];
    for root in roots {
        if search.mate[root as usize] == NONE && !search.augment(root) {
            search
                .tree
                .iter()
                .for_each(|&v| is_missed[v as usize] |= search.nodes[v as usize].outer);
        }
    }
    let is_beside = |&v: &u32| {
        !is_missed[v as usize] && graph.neighbors(v).iter().any(|&u| is_missed[u as usize])
    };
    Verdict::shown(false, Witness::Barrier { vertices: (0..graph.n()).filter(is_beside).collect() })
}

struct Node {
    outer: bool,
    /// The vertex before it on an alternating path from the root.
    before: u32,
    /// Leads to the base of its blossom.
    base: u32,
    stamp: u64,
}

impl Node {
    fn fresh(v: u32) -> Node {
        Node { outer: false, before: NONE, base: v, stamp: 0 }
    }
}

struct Search<'a> {
    graph: &'a Graph,
    mate: Vec<u32>,
    nodes: Vec<Node>,
    tree: Vec<u32>,
    queue: VecDeque<u32>,
    clock: u64,
}

impl<'a> Search<'a> {
    fn empty(graph: &'a Graph) -> Search<'a> {
        Search {
            graph,
            mate: vec![],
            nodes: vec![],
            tree: vec![],
            queue: VecDeque::new(),
            clock: 0,
        }
    }

    fn base(&mut self, mut v: u32) -> u32 {
        loop {
            let up = self.nodes[v as usize].base;
            if up == v {
                return v;
            }
            self.nodes[v as usize].base = self.nodes[up as usize].base;
            v = up;
        }
    }

    fn make_outer(&mut self, v: u32) {
        if !std::mem::replace(&mut self.nodes[v as usize].outer, true) {
            self.queue.push_back(v);
        }
    }

    fn augment(&mut self, root: u32) -> bool {
        self.tree.drain(..).for_each(|v| self.nodes[v as usize] = Node::fresh(v));
        self.queue.clear();
        self.tree.push(root);
        self.make_outer(root);
        while let Some(v) = self.queue.pop_front() {
            for &u in self.graph.neighbors(v) {
                if self.nodes[u as usize].outer {
                    self.shrink_blossom(v, u);
                } else if self.nodes[u as usize].before == NONE {
                    self.nodes[u as usize].before = v;
                    self.tree.push(u);
                    let mate = self.mate[u as usize];
                    if mate == NONE {
                        self.flip_path(u);
                        return true;
                    }
                    self.tree.push(mate);
                    self.make_outer(mate);
                }
            }
        }
        false
    }

    fn flip_path(&mut self, mut u: u32) {
        while u != NONE {
            let v = self.nodes[u as usize].before;
            self.mate[u as usize] = v;
            u = std::mem::replace(&mut self.mate[v as usize], u);
        }
    }

    fn common_base(&mut self, mut v: u32, mut u: u32) -> u32 {
        self.clock += 1;
        loop {
            if v != NONE {
                v = self.base(v);
                if std::mem::replace(&mut self.nodes[v as usize].stamp, self.clock) == self.clock {
                    return v;
                }
                v = self.nodes.get(self.mate[v as usize] as usize).map_or(NONE, |mate| mate.before);
            }
            (v, u) = (u, v);
        }
    }

    fn shrink_blossom(&mut self, v: u32, u: u32) {
        let base = self.common_base(v, u);
        let mut absorbed = Vec::new();
        for (mut v, mut across) in [(v, u), (u, v)] {
            while self.base(v) != base {
                self.nodes[v as usize].before = across;
                across = self.mate[v as usize];
                self.make_outer(across);
                absorbed.extend([self.base(v), self.base(across)]);
                v = self.nodes[across as usize].before;
            }
        }
        absorbed.into_iter().for_each(|old| self.nodes[old as usize].base = base);
    }
}
