//! A board with its losing sets. Its elements are numbered from 0.

use crate::family::{Budget, Family};
use crate::graph::Graph;
use crate::sets::SetSystem;
use crate::state::members;

/// The most elements in an exact search or a proof: a set of them is one `u128`.
pub const MAX_SOLVED: usize = 128;

/// A board with its losing sets.
#[derive(Clone, Debug)]
pub enum Instance {
    /// The elements are the graph's edges, in its order.
    Graph(Graph, Family),
    /// The sets are listed.
    Sets(SetSystem),
}

impl Instance {
    /// The number of elements.
    pub fn size(&self) -> usize {
        match self {
            Instance::Graph(graph, _) => graph.edges().len(),
            Instance::Sets(sets) => sets.elements() as usize,
        }
    }

    /// The whole of a board of at most [`MAX_SOLVED`] elements.
    pub fn all(&self) -> u128 {
        u128::MAX.checked_shr((MAX_SOLVED - self.size()) as u32).unwrap_or(0)
    }

    /// Whether these elements include a losing set: the plain, slow definition.
    pub fn contains(&self, owned: u128) -> bool {
        match self {
            Instance::Graph(graph, family) => {
                let owned = Graph::new(
                    graph.n(),
                    members(owned).map(|e| graph.edges()[e as usize]).collect(),
                );
                // A family that needs no search spends its budget only on a witness.
                let steps = if family.may_be_unknown() { u64::MAX } else { 0 };
                let verdict = family.judge(&owned, &mut Budget::new(steps));
                verdict.contains.expect("an unlimited search ends with an answer")
            }
            Instance::Sets(sets) => sets.find_owned(|e| owned >> e & 1 == 1).is_some(),
        }
    }
}
