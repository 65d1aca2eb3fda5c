//! The edges that Waiter has offered and Client has not kept yet.

use avoider_graphs::graph::Edge;
use std::collections::BTreeSet;

/// Each edge has its higher end first, so they stand in the board's order.
#[derive(Default)]
pub struct Offer(BTreeSet<[u32; 2]>);

impl Offer {
    pub fn add(&mut self, edges: impl IntoIterator<Item = Edge>) {
        self.0.extend(edges.into_iter().map(|[u, v]| [v, u]));
    }

    /// Whether the edge was on offer.
    pub fn remove(&mut self, [u, v]: Edge) -> bool {
        self.0.remove(&[v, u])
    }

    pub fn has(&self, [u, v]: Edge) -> bool {
        self.0.contains(&[v, u])
    }

    pub fn size(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.0.iter().map(|&[v, u]| [u, v])
    }
}
