//! The game as a contraction: Avoider's components are the nodes of a multigraph, whose edges are
//! the joins. Each of his joins contracts one, and turns those parallel to it into *inside* edges.
//!
//! The cuts and the number of inside edges are each kept from the first time that they are asked for.

use crate::components::Components;
use crate::cuts::Cuts;
use crate::storage::Storage;
use avoider_graphs::graph::{Edge, edge};

#[derive(Default)]
pub struct Multigraph {
    pub cuts: Option<Cuts>,
    pub inside: Option<u64>,
    /// The most inside edges that there have been since they were first counted.
    pub most_inside: Option<u64>,
}

impl Multigraph {
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.cuts.is_some() || self.inside.is_some()
    }

    /// Notes that these edges are no longer free.
    #[inline]
    pub fn uncount(&mut self, components: &Components, edges: impl Iterator<Item = Edge> + Clone) {
        if let Some(inside) = &mut self.inside {
            let is_inside = |&[u, v]: &Edge| components.label(u) == components.label(v);
            *inside -= edges.clone().filter(is_inside).count() as u64;
        }
        match &mut self.cuts {
            Some(Cuts::Counted(cuts)) => edges.for_each(|edge| cuts.uncount(components, edge)),
            Some(Cuts::Bounded(cuts)) => edges.for_each(|edge| cuts.uncount(components, edge)),
            None => {}
        }
    }

    /// Notes an edge of Avoider's, just before `components` does.
    #[inline]
    pub fn merge(&mut self, free: &dyn Storage, components: &Components, [u, v]: Edge) {
        if !self.is_kept() || components.label(u) == components.label(v) {
            return;
        }
        let names = edge(components.name(u), components.name(v));
        let parallel = std::cell::LazyCell::new(|| free.count_between(components, u, v));
        self.inside = self.inside.map(|inside| inside + *parallel);
        self.most_inside = self.most_inside.max(self.inside);
        match &mut self.cuts {
            Some(Cuts::Counted(cuts)) => cuts.merge(names, *parallel),
            Some(Cuts::Bounded(cuts)) => cuts.merge(components, names),
            None => {}
        }
    }
}
