//! Copies of a fixed graph, by backtracking inside the core that could hold one.

use super::verdict::{Budget, Spent, Verdict};
use crate::sets::SetSystem;
use crate::witness::Witness;
use avoider_basics::limits::Watch;
use avoider_graphs::automorphisms::Group;
use avoider_graphs::graph::{Edge, Graph, NONE, edge};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

/// A fixed graph with at least one edge, whose copies are the losing sets.
#[derive(Clone, Debug)]
pub struct Pattern {
    name: String,
    graph: Graph,
}

impl Pattern {
    /// The pattern with this name.
    pub fn new(name: String, graph: Graph) -> Pattern {
        Pattern { name, graph }
    }

    /// The family's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Such a pattern is searched to the end, whatever the budget.
    pub(super) fn is_small(&self) -> bool {
        self.graph.n() <= 4
    }

    /// The vertices on an edge, each with as many earlier neighbours as possible.
    fn order(&self) -> Vec<u32> {
        let mut left: Vec<u32> =
            (0..self.graph.n()).filter(|&v| self.graph.degree(v) > 0).collect();
        let mut order: Vec<u32> = Vec::new();
        loop {
            let earlier = |v| order.iter().filter(|&&u| self.graph.adjacent(u, v)).count();
            let best =
                left.iter().copied().rev().max_by_key(|&v| (earlier(v), self.graph.degree(v)));
            let Some(v) = best else { return order };
            left.retain(|&u| u != v);
            order.push(v);
        }
    }

    /// Whether swapping two vertices is a symmetry, so that their images can be taken in order.
    fn twins(&self, u: u32, v: u32) -> bool {
        let others = |a, b| self.graph.neighbors(a).iter().filter(move |&&w| w != b);
        others(u, v).eq(others(v, u))
    }

    pub(super) fn judge(&self, host: &Graph, budget: &mut Budget) -> Result<Verdict, Spent> {
        if self.graph.n() > host.n() {
            return Ok(Verdict::bare(false));
        }
        let order = self.order();
        let least = order.iter().map(|&v| self.graph.degree(v)).min().unwrap_or(1);
        let (core, names) = Graph::spanned_by(&host.peel(least).1);
        let mut unlimited = Budget { left: u64::MAX, watch: budget.watch };
        let budget = if self.is_small() { &mut unlimited } else { budget };
        let Some(image) = self.embed(&order, &core, budget, |_| true)? else {
            return Ok(Verdict::bare(false));
        };
        let mut vertices: Vec<u32> =
            image.iter().map(|&v| names.get(v as usize).copied().unwrap_or(NONE)).collect();
        while let Some(at) = vertices.iter().position(|&v| v == NONE) {
            vertices[at] = (0..host.n()).find(|v| !vertices.contains(v)).unwrap_or(0);
        }
        Ok(Verdict::shown(true, Witness::Copy { vertices }))
    }

    /// The copies in a host, as sets of its edges; None if there are over `most`, or the search is
    /// far longer than so many should take.
    pub fn copies(&self, host: &Graph, most: usize, watch: &Watch) -> Option<SetSystem> {
        let index: FxHashMap<Edge, u32> = host.edges().iter().copied().zip(0..).collect();
        let mut copies = SetSystem::new(index.len() as u32);
        let mut seen = FxHashSet::default();
        let mut budget = Budget { left: 2000 * most as u64, watch: Some(watch) };
        let too_many = |image: &[u32]| {
            let edges = self
                .graph
                .edges()
                .iter()
                .map(|&[u, v]| index[&edge(image[u as usize], image[v as usize])]);
            let mut set: Vec<u32> = edges.collect();
            set.sort_unstable();
            if seen.insert(set.clone()) {
                copies.push(&mut set);
            }
            seen.len() > most
        };
        let listed = self.graph.n() > host.n()
            || matches!(self.embed(&self.order(), host, &mut budget, too_many), Ok(None));
        listed.then_some(copies)
    }

    /// The number of copies in K_n, from the number of automorphisms.
    pub fn count_in_complete(&self, n: u32) -> Option<BigUint> {
        let (touched, _) = Graph::spanned_by(self.graph.edges());
        let blocks: Vec<Vec<u8>> =
            touched.edges().iter().map(|ends| ends.map(|v| v as u8).into()).collect();
        let group =
            Some(Group::of(touched.n() as usize, &blocks)).filter(|group| group.complete)?;
        let placements: BigUint =
            (0..touched.n()).map(|placed| BigUint::from(n.saturating_sub(placed))).product();
        Some(placements / group.order() * u32::from(self.graph.n() <= n))
    }

    /// The first embedding that `accept` takes.
    fn embed(
        &self,
        order: &[u32],
        host: &Graph,
        budget: &mut Budget,
        mut accept: impl FnMut(&[u32]) -> bool,
    ) -> Result<Option<Vec<u32>>, Spent> {
        let everyone: Vec<u32> = (0..host.n()).collect();
        let twin = |at: usize| order[..at].iter().copied().rfind(|&u| self.twins(u, order[at]));
        let twins: Vec<Option<u32>> = (0..order.len()).map(twin).collect();
        let mut image = vec![NONE; self.graph.n() as usize];
        let mut depth = 0;
        while let Some(&v) = order.get(depth) {
            let last = std::mem::replace(&mut image[v as usize], NONE);
            let last =
                if last == NONE { twins[depth].map_or(NONE, |u| image[u as usize]) } else { last };
            let anchors =
                self.graph.neighbors(v).iter().map(|&u| image[u as usize]).filter(|&u| u != NONE);
            let pool = anchors.clone().map(|u| host.neighbors(u)).min_by_key(|pool| pool.len());
            let pool = pool.unwrap_or(&everyone);
            let pool = &pool[pool.partition_point(|&w| w < last.wrapping_add(1))..];
            let fits = |&w: &u32| {
                host.degree(w) >= self.graph.degree(v)
                    && anchors.clone().all(|u| host.adjacent(u, w))
                    && !image.contains(&w)
            };
            let found = pool.iter().position(fits);
            budget.spend(10 + image.len() + 4 * found.unwrap_or(pool.len()))?;
            match found {
                Some(at) => (image[v as usize], depth) = (pool[at], depth + 1),
                None if depth == 0 => return Ok(None),
                None => depth -= 1,
            }
            if depth == order.len() && !accept(&image) {
                depth -= 1;
            }
        }
        Ok(Some(image))
    }
}
