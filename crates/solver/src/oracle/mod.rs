//! What the search asks about the losing sets, answered on bit masks.
//!
//! Only `contains` is required. A family that knows its structure answers the rest faster or more
//! sharply, and every answer is tested against the plain definition.

mod asked;
mod components;
mod edges;
mod listed;
mod predicates;

use crate::word::Word;
use asked::Asked;
use avoider_core::family::Family;
use avoider_core::instance::Instance;
use components::{Connected, Cycles, OddCycle};
use edges::Edges;
pub use listed::Listed;
use predicates::{Defined, Predicate};

/// For each element, a guess at how much it helps to complete a set.
pub type Weights = [f32; 128];

pub trait Oracle<W: Word>: Send + Sync {
    /// Whether these elements include a losing set.
    fn contains(&self, set: W) -> bool;

    /// The elements of `board` that would complete a losing set. `own` includes none yet.
    fn threats(&self, own: W, board: W) -> W {
        W::of((board & !own).members().filter(|&e| self.contains(own.with(e))))
    }

    /// A part of `own | free` outside which no element can matter. Empty if no set is left.
    fn live(&self, own: W, free: W) -> W {
        if self.contains(own | free) { own | free } else { W::EMPTY }
    }

    /// A set disjoint from `free`, and a bit, that two choices of `own` share only if they leave the
    /// same game on `free`.
    fn essence(&self, own: W, _free: W) -> (W, bool) {
        (own, false)
    }

    /// A largest part of `free` that can join `own` without a losing set, if that is easy to find.
    fn spare(&self, _own: W, _free: W) -> Option<W> {
        None
    }

    /// Fills in the weights of the free elements and, where it knows them, their twins: elements
    /// that can be swapped with them without changing the game.
    fn weigh(&self, _own: W, _free: W, _weights: &mut Weights, _twins: &mut [W; 128]) {}
}

/// The fastest oracle for an instance, given its minimal sets if they are listed.
pub fn choose<W: Word>(instance: &Instance, list: Option<&[W]>) -> Box<dyn Oracle<W>> {
    let (graph, family) = match instance {
        Instance::Graph(graph, family) => (graph, family),
        Instance::Sets(sets) => {
            return Box::new(list.map_or_else(|| Listed::partial(sets), Listed::whole));
        }
    };
    match (Edges::new(graph), family, list) {
        (Some(edges), Family::Cycles(rank), _) => Box::new(Cycles { edges, rank: *rank as u32 }),
        (Some(edges), Family::Minor(3), _) => Box::new(Cycles { edges, rank: 1 }),
        (Some(edges), Family::Connected, _) => Box::new(Connected(edges)),
        (Some(edges), Family::NonColorable(2), _) => Box::new(OddCycle(edges)),
        (_, Family::Subgraph(_), Some(list)) => Box::new(Listed::whole(list)),
        (_, _, Some(list)) if list.len() <= 4096 => Box::new(Listed::whole(list)),
        (_, Family::Predicate(_), _) => Box::new(Asked::new(instance)),
        (Some(edges), ..) => Box::new(Predicate {
            edges,
            family: family.clone(),
            defined: Defined(instance.clone()),
        }),
        (None, ..) => Box::new(Defined(instance.clone())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_core::graph::Graph;
    use avoider_core::rng::Rng;

    #[test]
    fn every_oracle_agrees_with_the_definition() {
        let mut rng = Rng::new(1);
        let names = "cycle two-cycles non-planar non-1-colorable non-2-colorable non-3-colorable non-4-colorable K2-minor \
                     K3-minor K4-minor K5-minor connected min-degree-1 min-degree-2 perfect-matching hamiltonian hamiltonian-path touches-4 C5";
        for name in names.split(' ').cycle().take(19 * 150) {
            let n = rng.below(10) as u32;
            let instance = Instance::Graph(Graph::complete(n), name.parse().unwrap());
            let (oracle, board) = (choose::<u64>(&instance, None), instance.all() as u64);
            let mut some =
                |tenths: u64| u64::of(board.members().filter(|_| rng.below(10) < tenths));
            let (own, free, other) = (some(1) | some(n as u64 / 3), some(4), some(6));
            let (free, holds) = (free & !own, |set: u64| instance.contains(set.into()));
            assert_eq!(
                [own, other].map(|set| oracle.contains(set)),
                [own, other].map(holds),
                "{name} K{n} {own} {other}"
            );
            if holds(own) {
                continue;
            }
            assert_eq!(
                oracle.threats(own, board),
                u64::of(board.members().filter(|&e| holds(own.with(e)))),
                "{name}"
            );
            let live = oracle.live(own, free);
            for part in [free, free & other] {
                assert_eq!(holds((own | part) & live), holds(own | part), "{name}");
            }
            if let Some(spare) = oracle.spare(own, free).filter(|_| free.count() <= 10) {
                let parts = std::iter::successors(Some(free), |&part| {
                    part.any().then(|| (part - 1) & free)
                });
                let largest = parts.filter(|&part| !holds(own | part)).map(u64::count).max();
                assert!(
                    spare & !free == 0 && !holds(own | spare) && Some(spare.count()) == largest,
                    "{name}"
                );
            }
        }
    }
}
