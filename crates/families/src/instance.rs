//! A board with its losing sets. Its elements are numbered from 0.

use crate::sets::SetSystem;
use crate::{Budget, Family};
use avoider_graphs::graph::Graph;
use avoider_rules::Side;
use avoider_rules::state::Elements;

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

    /// Whether these elements include a losing set: the plain, slow definition.
    pub fn contains(&self, owned: Elements) -> bool {
        let verdict = self.contains_within(owned, &mut Budget::new(u64::MAX));
        verdict.expect("an unlimited search ends with an answer")
    }

    /// The same for the sets of one side.
    pub fn counts_for(&self, side: Side, owned: Elements) -> bool {
        match self {
            Instance::Graph(..) => self.contains(owned),
            Instance::Sets(sets) => sets.of(side).find_owned(|e| owned.has(e as u8)).is_some(),
        }
    }

    /// The same as `contains`, or None if the budget runs out first.
    pub fn contains_within(&self, owned: Elements, budget: &mut Budget) -> Option<bool> {
        match self {
            Instance::Graph(graph, family) => {
                let edges = owned.members().map(|e| graph.edges()[e as usize]);
                let owned = graph.subgraph(edges.collect());
                // A family that needs no search would spend its budget only on a witness.
                let budget =
                    if family.traits().may_be_unknown { budget } else { &mut Budget::new(0) };
                family.judge(&owned, budget).contains
            }
            Instance::Sets(sets) => Some(sets.find_owned(|e| owned.has(e as u8)).is_some()),
        }
    }
}
