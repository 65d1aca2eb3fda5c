//! What every part of a check has at hand.

use avoider_core::family::{Budget, Family, Verdict};
use avoider_core::graph::Graph;
use avoider_core::limits::Watch;

/// The search that `play` uses to judge a graph. The checker takes only witnesses from it.
pub type Suggest<'a> = dyn Fn(&Family, &Graph, &mut Budget) -> Verdict + 'a;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub watch: &'a Watch,
    pub suggest: &'a Suggest<'a>,
}

impl Setting<'_> {
    pub fn suggest(&self, family: &Family, graph: &Graph) -> Verdict {
        (self.suggest)(family, graph, &mut Budget::for_graph(graph, self.watch))
    }
}
