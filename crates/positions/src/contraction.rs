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

/// The multigraph of the free edges, in a normal form.
pub struct Multigraph<const N: usize> {
    /// The first set has a bit for each pair of components, which says whether they are joined. The second
    /// has a run for each pair that is, as long as its multiplicity and ending in a 1, and then a 1 for each
    /// edge inside a component. Both start with a 1, so no key of two disjoint sets is taken for this one.
    pub sets: [Bits<N>; 2],
    pub roots: Roots,
}

/// The least vertex of each component, in the order of the normal form.
#[derive(Clone, Copy)]
pub struct Roots {
    vertices: [u8; MOST_VERTICES],
    count: u8,
}

impl Roots {
    /// A permutation of n vertices that takes these to the roots of an equal multigraph.
    pub fn onto(&self, other: &Roots, n: usize) -> Vec<u8> {
        let [sources, targets] = [self, other].map(|roots| &roots.vertices[..roots.count.into()]);
        let mut images = vec![0; n];
        let others = |roots: &[u8]| Bits::<1>::below(n) - roots.iter().copied().collect();
        let pairs = sources.iter().copied().zip(targets.iter().copied());
        for (v, image) in pairs.chain(others(sources).members().zip(others(targets).members())) {
            images[usize::from(v)] = image;
        }
        images
    }
}

tuned! {
    /// It is None if it is too large for two sets. No move makes it larger.
    pub fn multigraph<const N: usize>(edges: &Edges<N>, own: Bits<N>, free: Bits<N>) -> Option<Multigraph<N>> {
        let mut leaving = [Bits::EMPTY; MOST_VERTICES];
        let mut found = [0; MOST_VERTICES];
        let mut count = 0;
        for component in edges.components(own) {
            // A component with no free edge out of it plays no further part.
            if component.leaving.meets(free) {
                *leaving.get_mut(count)? = component.leaving & free;
                found[count] = component.root;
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
        let mut roots = Roots { vertices: [0; _], count: count as u8 };
        for (v, &label) in canonical_order(&weights[..count]).labels[..count].iter().enumerate() {
            let place = usize::from(label) % MOST_VERTICES;
            (ordered[place], roots.vertices[place]) = (leaving[v], found[v]);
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
        let loops = Bits::below(free.count() as usize + 1) - Bits::below(end.into());
        Some(Multigraph { sets: [joined, runs | loops], roots })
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
            let key = multigraph(&edges, own, free).unwrap().sets;
            assert_eq!(*seen.entry(key).or_insert(found.clone()), found);
        }
        let classes = std::collections::HashSet::<_>::from_iter(seen.values()).len();
        assert!(classes > 500 && seen.len() < classes + classes / 4);
    }
}
