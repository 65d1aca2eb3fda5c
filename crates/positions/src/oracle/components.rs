//! Families that depend only on the components of the graph that a player owns.
//!
//! For these the game is the same once each component is contracted, so positions are filed under
//! the edges inside components that are not free. Those include the player's own, so they span the
//! same components. Free edges between the same two components are twins.

use super::clock::Clock;
use super::edges::Edges;
use super::influence::Influence;
use super::interface::Oracle;
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use smallvec::SmallVec;

/// A join makes each edge parallel to it close a cycle, which outweighs most products of degrees.
const PARALLEL_WEIGHT: f32 = 64.0;
/// An edge that closes a cycle outweighs every join.
const CLOSING_WEIGHT: f32 = 1e6;
/// Trying every cut takes 2^components steps, which beats a general search up to here.
const MOST_COMPONENTS_CUT: usize = 12;

/// The components of a graph, taken together.
struct Census<const N: usize> {
    components: u32,
    /// The board's edges inside them.
    inside: Bits<N>,
    /// Those that would close an odd cycle, or have done so.
    even: Bits<N>,
}

tuned! {
    fn census<const N: usize>(edges: &Edges<N>, set: Bits<N>) -> Census<N> {
        let mut census = Census { components: 0, inside: Bits::EMPTY, even: Bits::EMPTY };
        for component in edges.components(set) {
            census.components += 1;
            census.inside |= component.inside;
            census.even |= component.even;
        }
        census
    }
}

tuned! {
    fn two_core<const N: usize>(edges: &Edges<N>, set: Bits<N>) -> Bits<N> {
        edges.core(set, 2)
    }
}

/// The cuts that split no component, given the edges that leave each, unless they are too many. A cut
/// is the sum of those for some components, and the Gray code adds or removes one at a time.
#[inline(always)]
fn cuts<const N: usize>(leaving: SmallVec<[Bits<N>; 16]>) -> Option<impl Iterator<Item = Bits<N>>> {
    let others = leaving.len().checked_sub(1).filter(|&others| others < MOST_COMPONENTS_CUT)?;
    let mut cut = Bits::EMPTY;
    Some((1..1u32 << others).map(move |code| {
        cut = cut ^ leaving[code.trailing_zeros() as usize];
        cut
    }))
}

tuned! {
    /// The most free edges that a 2-colouring of `own` colours properly. Two such colourings differ by
    /// swapping the colours in some components.
    fn largest_bipartite<const N: usize>(edges: &Edges<N>, own: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        let mut proper = Bits::EMPTY;
        let mut leaving = SmallVec::new();
        for component in edges.components(own) {
            proper = proper ^ component.side & free;
            leaving.push(component.leaving & free);
        }
        let mut largest = proper;
        for cut in cuts(leaving)? {
            largest = if (proper ^ cut).count() > largest.count() { proper ^ cut } else { largest };
        }
        Some(largest)
    }
}

/// What makes a join matter.
#[derive(Clone, Copy)]
enum Joins {
    /// It brings cycles nearer.
    Close,
    /// It reaches a component that few others do.
    Span,
}

tuned! {
    /// Weighs each free edge by the free degrees of the components that it joins, and names its twins.
    fn weigh_joins<const N: usize>(
        edges: &Edges<N>,
        own: Bits<N>,
        free: Bits<N>,
        influence: &mut Influence<N>,
        joins: Joins,
    ) {
        let mut earlier = SmallVec::<[(Bits<N>, f32); 16]>::new();
        for component in edges.components(own) {
            let leaving = component.leaving & free;
            let degree = leaving.count() as f32;
            for &(other, other_degree) in &earlier {
                let parallel = leaving & other;
                let weight = match joins {
                    Joins::Close => PARALLEL_WEIGHT * parallel.count() as f32 + degree * other_degree,
                    Joins::Span => 1.0 / degree + 1.0 / other_degree,
                };
                for e in parallel.members() {
                    influence.weights[e] = weight;
                    influence.companions[e] = parallel;
                }
            }
            earlier.push((leaving, degree));
        }
    }
}

/// Cycle rank at least `rank`, which is 1 or 2.
pub struct Cycles<const N: usize> {
    pub edges: Edges<N>,
    pub rank: u32,
}

impl<const N: usize> Cycles<N> {
    /// The cycle rank, and the board's edges inside components.
    fn closure(&self, set: Bits<N>) -> (u32, Bits<N>) {
        let Census { components, inside, .. } = census(&self.edges, set);
        (set.count() + components - self.edges.stars.len() as u32, inside)
    }

    fn completing(&self, own: Bits<N>) -> Bits<N> {
        let (rank, inside) = self.closure(own);
        if rank + 1 == self.rank { inside - own } else { Bits::EMPTY }
    }
}

impl<const N: usize> Oracle<N> for Cycles<N> {
    fn contains(&self, set: Bits<N>, _: &Clock) -> bool {
        self.closure(set).0 >= self.rank
    }

    fn threats(&self, own: Bits<N>, _: Bits<N>, _: &Clock) -> Bits<N> {
        self.completing(own)
    }

    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        let core = two_core(&self.edges, own | free);
        if self.rank == 1 || self.contains(core, clock) { core } else { Bits::EMPTY }
    }

    /// The mark is the cycle rank so far, which fits in one bit.
    fn representative(&self, own: Bits<N>, free: Bits<N>) -> (Bits<N>, bool) {
        debug_assert!(self.rank <= 2);
        let (rank, inside) = self.closure(own);
        (inside - free, rank > 0)
    }

    fn contractible(&self) -> Option<&Edges<N>> {
        Some(&self.edges)
    }

    /// The safe sets form a matroid, so greed finds a largest.
    fn largest_safe_set(&self, own: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        let mut taken = Bits::EMPTY;
        let mut safe = free - self.completing(own);
        while let Some(e) = safe.lowest() {
            taken = taken.with(e);
            safe = safe.without(e) - self.completing(own | taken);
        }
        Some(taken)
    }

    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        let closing = self.closure(own).1 & free;
        for e in closing.members() {
            influence.weights[e] = CLOSING_WEIGHT;
            influence.companions[e] = closing;
        }
        weigh_joins(&self.edges, own, free, influence, Joins::Close);
    }
}

pub struct Connected<const N: usize>(pub Edges<N>);

impl<const N: usize> Oracle<N> for Connected<N> {
    fn contains(&self, set: Bits<N>, _: &Clock) -> bool {
        census(&self.0, set).components <= 1
    }

    fn threats(&self, own: Bits<N>, board: Bits<N>, _: &Clock) -> Bits<N> {
        let Census { components, inside, .. } = census(&self.0, own);
        if components == 2 { board - inside } else { Bits::EMPTY }
    }

    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        if !self.contains(own | free, clock) {
            return Bits::EMPTY;
        }
        own | (free - census(&self.0, own).inside)
    }

    fn representative(&self, own: Bits<N>, free: Bits<N>) -> (Bits<N>, bool) {
        (census(&self.0, own).inside - free, false)
    }

    fn contractible(&self) -> Option<&Edges<N>> {
        Some(&self.0)
    }

    fn least_missing(&self, own: Bits<N>) -> u32 {
        census(&self.0, own).components.saturating_sub(1)
    }

    /// All but a smallest cut.
    fn largest_safe_set(&self, own: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        let leaving = self.0.components(own).map(|component| component.leaving & free);
        Some(free - cuts(leaving.collect())?.min_by_key(|cut| cut.count())?)
    }

    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        weigh_joins(&self.0, own, free, influence, Joins::Span);
    }
}

pub struct OddCycle<const N: usize>(pub Edges<N>);

impl<const N: usize> Oracle<N> for OddCycle<N> {
    fn contains(&self, set: Bits<N>, _: &Clock) -> bool {
        census(&self.0, set).even.meets(set)
    }

    fn threats(&self, own: Bits<N>, _: Bits<N>, _: &Clock) -> Bits<N> {
        census(&self.0, own).even
    }

    /// An edge across the two sides of one of the player's components changes nothing.
    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        let Census { inside, even, .. } = census(&self.0, own);
        let core = two_core(&self.0, own | (free - (inside - even)));
        if self.contains(core, clock) { core } else { Bits::EMPTY }
    }

    fn representative(&self, own: Bits<N>, free: Bits<N>) -> (Bits<N>, bool) {
        let Census { inside, even, .. } = census(&self.0, own);
        (inside - even - free, false)
    }

    fn largest_safe_set(&self, own: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        largest_bipartite(&self.0, own, free)
    }

    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        weigh_joins(&self.0, own, free, influence, Joins::Close);
        // Parallel edges may differ in parity, so they are no twins here.
        for e in free.members() {
            influence.companions[e] = Bits::EMPTY;
        }
    }
}
