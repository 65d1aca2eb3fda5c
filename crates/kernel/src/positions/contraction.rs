//! Compares two positions once the components of each one's `own` are contracted.
//!
//! Whether an edge closes a cycle, or joins two components, depends only on the components at its ends. So for
//! cycles and for connectivity, positions with the same multigraph of free edges are the same game.

use crate::board::Shape;
use crate::components::Components;
use crate::family::Property;
use crate::graph::{Edge, Graph, edge};
use crate::mask::{Set, members};
use crate::refusal::{Checked, require};

/// What stands for any edge inside a component.
const LOOP: Edge = [0, 0];

pub struct Contractions<'a> {
    board: &'a Graph,
    /// Whether the family is about cycles, and not about connectivity.
    counts_cycles: bool,
}

impl<'a> Contractions<'a> {
    pub fn new(shape: &'a Shape) -> Option<Contractions<'a>> {
        let Shape::Graph(board, family) = shape else { return None };
        let counts_cycles = match family.property {
            Property::CycleRank(_) => true,
            Property::Minor(3) if board.is_simple() => true,
            Property::Connected => false,
            _ => return None,
        };
        Some(Contractions { board, counts_cycles })
    }

    /// Whether the permutation takes the multigraph of one position to that of another.
    pub fn matches(&self, permutation: &[u8], sets: [Set; 2], claimed: [Set; 2]) -> Checked<bool> {
        let mut sorted = permutation.to_vec();
        sorted.sort_unstable();
        let permutes = sorted.into_iter().map(u32::from).eq(0..self.board.n());
        require(permutes, "the permutation is not one of the vertices")?;
        let renamed = self.contract(sets, |v| permutation[v as usize].into());
        Ok(renamed == self.contract(claimed, |v| v))
    }

    /// The cycle rank of `own` or the number of its components, and the multigraph of `rest`. A component is
    /// named after its least vertex.
    fn contract(&self, [own, rest]: [Set; 2], name: impl Fn(u32) -> u32) -> (u64, Vec<Edge>) {
        let ends = |e: u8| self.board.edges()[usize::from(e)];
        let mut components = Components::new(self.board.n(), members(own).map(ends));
        let mut multigraph = Vec::from_iter(members(rest).map(|e| {
            let [u, v] = ends(e).map(|end| name(components.root(end)));
            if u == v { LOOP } else { edge(u, v) }
        }));
        multigraph.sort_unstable();
        let progress = if self.counts_cycles { components.cycle_rank } else { components.count() };
        (progress, multigraph)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mask::Mask;

    /// The edges of K5 are 01, 02, 12, 03, 13, 23, 04, 14, 24 and 34.
    #[test]
    fn equal_multigraphs_match_only_at_the_same_rank_or_number_of_components() {
        let board = &Graph::complete(5);
        let matches = |counts_cycles, own: &[u8], other: &[u8], free: [u8; 2]| {
            let [own, other] = [own, other].map(|edges| Set::gathered(edges.iter().copied()));
            let claimed = [other, Set::gathered([3, 4])];
            let contractions = Contractions { board, counts_cycles };
            contractions.matches(&[0, 1, 2, 3, 4], [own, Set::gathered(free)], claimed).unwrap()
        };
        for counts_cycles in [true, false] {
            assert!(matches(counts_cycles, &[0, 1], &[0, 2], [4, 5]));
            assert!(!matches(counts_cycles, &[0, 1], &[0, 2], [4, 6]));
            assert_eq!(matches(counts_cycles, &[0, 1, 2], &[0, 2], [3, 4]), !counts_cycles);
            assert_eq!(matches(counts_cycles, &[0, 1, 6], &[0, 2], [3, 4]), counts_cycles);
        }
    }
}
