//! Families that depend only on the components of Avoider's graph.
//!
//! For these the game is the same once each component is contracted, so positions are filed under
//! the edges inside components that are not free. Those include Avoider's, so they span the same
//! components.

use super::edges::Edges;
use super::{Oracle, Weights};
use crate::word::{Word, tuned};

tuned! {
    /// The number of components, the board's edges inside them, and those that close odd cycles.
    fn survey<W: Word>(edges: &Edges<W>, set: W) -> (u32, W, W) {
        edges.components(set).fold((0, W::EMPTY, W::EMPTY), |(count, inside, even), part| (count + 1, inside | part.inside, even | part.even))
    }
}

tuned! {
    fn two_core<W: Word>(edges: &Edges<W>, set: W) -> W {
        edges.core(set, 2)
    }
}

tuned! {
    /// Weighs each free edge by the free degrees of the components that it joins. Edges between
    /// the same two components are twins.
    fn weigh_contracted<W: Word>(edges: &Edges<W>, own: W, free: W, weights: &mut Weights, twins: &mut [W; 128], spanning: bool) {
        let mut earlier = smallvec::SmallVec::<[(W, f32); 16]>::new();
        for part in edges.components(own) {
            let (leaving, degree) = (part.leaving & free, (part.leaving & free).count() as f32);
            for &(other, other_degree) in &earlier {
                let parallel = (leaving & other).count() as f32;
                let weight = if spanning { 1.0 / degree + 1.0 / other_degree } else { 64.0 * parallel + degree * other_degree };
                for e in (leaving & other).members().map(usize::from) {
                    (weights[e], twins[e]) = (weight, leaving & other);
                }
            }
            earlier.push((leaving, degree));
        }
    }
}

/// Cycle rank at least `rank`.
pub struct Cycles<W> {
    pub edges: Edges<W>,
    pub rank: u32,
}

impl<W: Word> Cycles<W> {
    /// The cycle rank, and the board's edges inside components.
    fn closure(&self, set: W) -> (u32, W) {
        let (components, inside, _) = survey(&self.edges, set);
        (set.count() + components - self.edges.n as u32, inside)
    }
}

impl<W: Word> Oracle<W> for Cycles<W> {
    fn contains(&self, set: W) -> bool {
        self.closure(set).0 >= self.rank
    }

    fn threats(&self, own: W, _: W) -> W {
        let (rank, inside) = self.closure(own);
        if rank + 1 == self.rank { inside & !own } else { W::EMPTY }
    }

    fn live(&self, own: W, free: W) -> W {
        let core = two_core(&self.edges, own | free);
        if self.rank == 1 || self.contains(core) { core } else { W::EMPTY }
    }

    fn essence(&self, own: W, free: W) -> (W, bool) {
        let (rank, inside) = self.closure(own);
        (inside & !free, rank > 0)
    }

    /// The safe sets form a matroid, so greed finds a largest.
    fn spare(&self, own: W, free: W) -> Option<W> {
        let (mut spare, mut left) = (W::EMPTY, free & !self.threats(own, free));
        while left.any() {
            spare = spare.with(left.lowest());
            left = left.without_lowest() & !self.threats(own | spare, free);
        }
        Some(spare)
    }

    fn weigh(&self, own: W, free: W, weights: &mut Weights, twins: &mut [W; 128]) {
        let loops = self.closure(own).1 & free;
        loops.members().map(usize::from).for_each(|e| (weights[e], twins[e]) = (1e6, loops));
        weigh_contracted(&self.edges, own, free, weights, twins, false);
    }
}

pub struct Connected<W>(pub Edges<W>);

impl<W: Word> Oracle<W> for Connected<W> {
    fn contains(&self, set: W) -> bool {
        survey(&self.0, set).0 <= 1
    }

    fn threats(&self, own: W, board: W) -> W {
        let (components, inside, _) = survey(&self.0, own);
        if components == 2 { board & !inside } else { W::EMPTY }
    }

    fn live(&self, own: W, free: W) -> W {
        if self.contains(own | free) { own | free & !survey(&self.0, own).1 } else { W::EMPTY }
    }

    fn essence(&self, own: W, free: W) -> (W, bool) {
        (survey(&self.0, own).1 & !free, false)
    }

    /// All but a smallest cut, found by running through the unions of components in Gray code.
    fn spare(&self, own: W, free: W) -> Option<W> {
        let cuts: smallvec::SmallVec<[W; 16]> =
            self.0.components(own).skip(1).map(|part| part.leaving & free).collect();
        let unions = (1..1u32 << Some(cuts.len()).filter(|&count| count < 12)?).scan(
            W::EMPTY,
            |cut, code| {
                *cut = *cut ^ cuts[code.trailing_zeros() as usize];
                Some(*cut)
            },
        );
        Some(free & !unions.min_by_key(|cut| cut.count())?)
    }

    fn weigh(&self, own: W, free: W, weights: &mut Weights, twins: &mut [W; 128]) {
        weigh_contracted(&self.0, own, free, weights, twins, true);
    }
}

pub struct OddCycle<W>(pub Edges<W>);

impl<W: Word> Oracle<W> for OddCycle<W> {
    fn contains(&self, set: W) -> bool {
        (survey(&self.0, set).2 & set).any()
    }

    fn threats(&self, own: W, _: W) -> W {
        survey(&self.0, own).2
    }

    /// An edge across the two sides of one of Avoider's components changes nothing.
    fn live(&self, own: W, free: W) -> W {
        let (_, inside, even) = survey(&self.0, own);
        let core = two_core(&self.0, own | free & (even | !inside));
        if self.contains(core) { core } else { W::EMPTY }
    }

    fn essence(&self, own: W, free: W) -> (W, bool) {
        let (_, inside, even) = survey(&self.0, own);
        (inside & !even & !free, false)
    }

    fn weigh(&self, own: W, free: W, weights: &mut Weights, twins: &mut [W; 128]) {
        // Parallel edges may differ in parity, so they are no twins here.
        weigh_contracted(&self.0, own, free, weights, twins, false);
        free.members().for_each(|e| twins[usize::from(e)] = W::EMPTY);
    }
}
