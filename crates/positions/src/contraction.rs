//! A key for families that depend only on the components of the graph that a player owns.
//!
//! For cycles and for connectivity, the game is the same once each of his components is contracted. What is
//! left is a multigraph of free edges, and it matters only how many join two components, not which. So the
//! key is that multigraph in a normal form. This holds at any bias, under either rules and in every kind in
//! which one side's sets count.

use crate::oracle::Edges;
use crate::symmetry::{MOST_VERTICES, canonical_order};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;

/// An odd number, which spreads small multiplicities over a lane.
const PER_EDGE: u16 = 0x9e37;

tuned! {
    /// The multigraph of the free edges, unless it is too large for two sets.
    ///
    /// The first set has a bit for each pair of components, which says whether they are joined. The second
    /// has a run for each pair that is, as long as its multiplicity and ending in a 1, and then a 1 for each
    /// edge inside a component. Both start with a 1, so no key of two disjoint sets is taken for this one.
    pub fn multigraph<const N: usize>(edges: &Edges<N>, own: Bits<N>, free: Bits<N>) -> Option<[Bits<N>; 2]> {
        let mut leaving = [Bits::EMPTY; MOST_VERTICES];
        let mut count = 0;
        let mut inside = free;
        for component in edges.components(own) {
            // A component with no free edge out of it plays no further part.
            if component.leaving.meets(free) {
                *leaving.get_mut(count)? = component.leaving & free;
                inside -= component.leaving;
                count += 1;
            }
        }
        if (count * count.saturating_sub(1) / 2).max(free.count() as usize) + 1 >= 64 * N {
            return None;
        }
        let mut weights = [[0; MOST_VERTICES]; MOST_VERTICES];
        for v in 1..count {
            for u in 0..v {
                weights[u][v] = ((leaving[u] & leaving[v]).count() as u16).wrapping_mul(PER_EDGE);
                weights[v][u] = weights[u][v];
            }
        }
        let mut ordered = [Bits::EMPTY; MOST_VERTICES];
        for (&label, &set) in canonical_order(&weights[..count]).labels.iter().zip(&leaving[..count]) {
            ordered[usize::from(label) % MOST_VERTICES] = set;
        }
        let [mut joined, mut runs] = [Bits::single(0); 2];
        let [mut pair, mut end] = [0, 0];
        for v in 1..count {
            for u in 0..v {
                let multiplicity = (ordered[u] & ordered[v]).count() as u8;
                pair += 1;
                end += multiplicity;
                joined |= Bits::single(if multiplicity > 0 { pair } else { 0 });
                runs |= Bits::single(end);
            }
        }
        Some([joined, runs | (Bits::below(free.count() as usize + 1) - Bits::below(end.into()))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_graphs::graph::{Graph, Partition};
    use std::collections::HashMap;

    /// The number of edges inside components, and each component's multiplicities in order.
    fn invariant(board: &Graph, own: Bits<1>, free: Bits<1>) -> (usize, Vec<Vec<usize>>) {
        let mut parts = Partition::new(board.n());
        own.members().map(|e| board.edges()[e as usize]).for_each(|[u, v]| _ = parts.join(u, v));
        let ends = Vec::from_iter(
            free.members().map(|e| board.edges()[e as usize].map(|v| parts.root(v))),
        );
        let between = |u, v| {
            ends.iter().filter(|&&pair| u != v && (pair == [u, v] || pair == [v, u])).count()
        };
        let row =
            |u| Vec::from_iter((0..board.n()).map(|v| between(u, v)).filter(|&count| count > 0));
        let mut rows = Vec::from_iter((0..board.n()).map(row).filter(|row| !row.is_empty()));
        rows.iter_mut().for_each(|row| row.sort_unstable());
        rows.sort_unstable();
        (ends.iter().filter(|[u, v]| u == v).count(), rows)
    }

    #[test]
    fn a_key_stands_for_one_multigraph_and_few_have_two_keys() {
        let board = Graph::complete(7);
        let edges = Edges::new(&board).unwrap();
        let mut rng = Rng::new(1);
        let mut seen = HashMap::new();
        for _ in 0..20_000 {
            let mut some = |count| Bits::from_iter((0..count).map(|_| rng.below(21) as u8));
            let own = some(4);
            let free = some(12) - own;
            let found = invariant(&board, own, free);
            let key = multigraph(&edges, own, free).unwrap();
            assert_eq!(*seen.entry(key).or_insert(found.clone()), found);
        }
        let classes = std::collections::HashSet::<_>::from_iter(seen.values()).len();
        assert!(classes > 500 && seen.len() < classes + classes / 4);
    }
}
