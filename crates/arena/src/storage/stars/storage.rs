//! A board of stars answers the questions that every storage does.

use super::{BYTES_PER_VERTEX, FEW_PAIRS, StarBoard};
use crate::columns::Run;
use crate::components::Components;
use crate::storage::interface::{Form, Rows, Storage, count_each};
use avoider_graphs::graph::Edge;

impl Storage for StarBoard {
    fn contains(&self, [u, v]: Edge) -> bool {
        self.is_free(u, v)
    }

    fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge> {
        let mut take = |[u, v]: Edge| self.is_free(u, v).then(|| self.flip(u, v, -1));
        edges.iter().try_for_each(|&edge| take(edge).ok_or(edge))
    }

    fn lowest_free(&mut self) -> Edge {
        self.first_free().expect("an edge is free")
    }

    fn bytes(&self) -> u64 {
        BYTES_PER_VERTEX * self.surplus.len() as u64 + 16 * self.listed
    }

    fn count_between(&self, components: &Components, x: u32, y: u32) -> u64 {
        if u64::from(components.size(x)) * u64::from(components.size(y)) <= FEW_PAIRS {
            return count_each(self, components, x, y);
        }
        let [us, vs] = [x, y].map(|v| components.sorted_members(v));
        let label = components.label(x);
        self.free_pairs(&us, |u| components.label(u) == label, &vs)
    }

    fn reach(&self, components: &Components, x: u32) -> Run {
        components.members(x).map(|v| self.window(v)).fold(Run::new(0, 0), Run::hull)
    }

    fn form(&self) -> Form<&dyn Rows, &StarBoard> {
        Form::Stars(self)
    }

    fn form_mut(&mut self) -> Form<&mut dyn Rows, &mut StarBoard> {
        Form::Stars(self)
    }
}
