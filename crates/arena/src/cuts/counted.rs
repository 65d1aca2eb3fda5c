//! Cuts that are counted edge by edge, and searched from end to end.

use super::{Cheapest, Live};
use crate::components::Components;
use avoider_graphs::graph::Edge;

pub struct CountedCuts {
    /// By name.
    cuts: Vec<u64>,
    /// The names of the live components, and some that are no longer.
    names: Vec<u32>,
}

impl CountedCuts {
    /// Takes each component's cut under its name, and 0 at other vertices.
    pub fn new(cuts: Vec<u64>) -> CountedCuts {
        CountedCuts { names: (0..cuts.len() as u32).collect(), cuts }
    }

    #[inline]
    pub fn uncount(&mut self, components: &Components, [u, v]: Edge) {
        let names = [components.name(u), components.name(v)];
        if names[0] != names[1] {
            names.into_iter().for_each(|name| self.cuts[name as usize] -= 1);
        }
    }

    /// Merges two components, the lower name first, that have so many joins to each other.
    pub fn merge(&mut self, [kept, gone]: [u32; 2], joins: u64) {
        self.cuts[kept as usize] += std::mem::take(&mut self.cuts[gone as usize]);
        self.cuts[kept as usize] -= 2 * joins;
    }

    pub fn cheapest(
        &mut self,
        components: &Components,
        query: Cheapest,
        mut accepts: impl FnMut(Live) -> bool,
    ) -> Vec<Live> {
        self.names.retain(|&name| self.cuts[name as usize] > 0);
        let mut best = Vec::<Live>::new();
        let mut dearest = u64::MAX;
        // In this order a tie is rarely better than what has been found.
        for at in query.ties.order(self.names.len() as u32) {
            let name = self.names[at as usize];
            let cut = self.cuts[name as usize];
            if cut > dearest {
                continue;
            }
            let live = Live { cut, size: components.size(name), name };
            let is_behind = |other: &Live| query.rank(*other) < query.rank(live);
            let is_late = best.len() == query.count && best.last().is_none_or(is_behind);
            if !is_late && live.size <= query.most_size && accepts(live) {
                best.insert(best.partition_point(is_behind), live);
                best.truncate(query.count);
                dearest = best.get(query.count - 1).map_or(u64::MAX, |last| last.cut);
            }
        }
        best
    }
}
