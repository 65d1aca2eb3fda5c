//! Says which edges would make Avoider's graph non-planar.
//!
//! A tree that hangs off the cycles can be shrunk to its foot without changing the answer, so each
//! test is on the 2-core, and serves all the edges between two such trees.

use crate::turn::Turn;
use avoider_core::family::left_right::is_planar;
use avoider_core::graph::{Edge, Graph, NONE, edge};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Planarity {
    /// The number of Avoider's edges that the fields below describe.
    seen: usize,
    lost: bool,
    core: Vec<Edge>,
    order: u32,
    /// For each vertex, the vertex of the core that its tree hangs from.
    feet: Vec<u32>,
    tested: FxHashMap<Edge, bool>,
    /// An edge that kills planarity always will.
    killers: FxHashSet<Edge>,
}

impl Planarity {
    fn catch_up(&mut self, turn: &Turn) {
        if self.lost || std::mem::replace(&mut self.seen, turn.avoider_edges().len()) == self.seen {
            return;
        }
        let graph = Graph::new(turn.n(), turn.avoider_edges().to_vec());
        let (peeled, core) = graph.peel(2);
        let (core, names) = Graph::spanned_by(&core);
        self.feet = vec![NONE; turn.n() as usize];
        (0..).zip(&names).for_each(|(foot, &v)| self.feet[v as usize] = foot);
        for &v in peeled.iter().rev() {
            self.feet[v as usize] =
                graph.neighbors(v).iter().map(|&u| self.feet[u as usize]).min().unwrap_or(NONE);
        }
        self.lost = !is_planar(core.n(), core.edges());
        self.order = core.n();
        self.core = core.into_edges();
        self.tested.clear();
    }

    /// Whether Avoider's graph is non-planar already.
    pub fn is_lost(&mut self, turn: &Turn) -> bool {
        self.catch_up(turn);
        self.lost
    }

    /// Whether the graph would be non-planar with this edge.
    pub fn kills(&mut self, turn: &Turn, [u, v]: Edge) -> bool {
        let components = &turn.ownership().components;
        if components.label(u) != components.label(v) {
            return self.lost;
        } else if self.killers.contains(&[u, v]) || self.is_lost(turn) {
            return true;
        }
        let feet = edge(self.feet[u as usize], self.feet[v as usize]);
        let test = || {
            !self.core.contains(&feet)
                && !is_planar(self.order, &[&self.core[..], &[feet]].concat())
        };
        let kills = feet[0] != feet[1] && *self.tested.entry(feet).or_insert_with(test);
        self.killers.extend(kills.then_some([u, v]));
        kills
    }
}
