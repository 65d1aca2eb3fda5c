//! Picks the oracle for an instance.

use super::adjacency::{ByAdjacency, Defined};
use super::asked::Asked;
use super::colourings::{self, Colourings};
use super::components::{Connected, Cycles, OddCycle};
use super::counted::Counted;
use super::edges::Edges;
use super::interface::Oracle;
use super::listed::Listed;
use avoider_basics::bits::Bits;
use avoider_families::Family;
use avoider_families::instance::Instance;

/// Running through a list of so many sets is about as quick as testing a graph.
pub const MOST_SCANNED: usize = 1 << 12;

/// Whether the family's own oracle prunes more than a list of its many minimal graphs would.
pub fn is_sharper_than_a_list(instance: &Instance) -> bool {
    use Family::*;
    matches!(
        instance,
        Instance::Graph(_, Cycles(_) | Minor(3) | Connected | MinDegree(_) | Touches(_))
    )
}

/// The fastest oracle for an instance, given its minimal sets if they are listed. A family that is
/// not named here gets its plain definition.
pub fn choose<const N: usize>(instance: &Instance, list: Option<&[Bits<N>]>) -> Box<dyn Oracle<N>> {
    let (graph, family) = match instance {
        Instance::Graph(graph, family) => (graph, family),
        Instance::Sets(sets) if sets.needed > 1 => return Box::new(Counted::new(sets)),
        Instance::Sets(sets) => {
            return Box::new(list.map_or_else(|| Listed::partial(sets), Listed::whole));
        }
    };
    match (Edges::new(graph), family, list) {
        (Some(edges), Family::Cycles(rank), _) => Box::new(Cycles { edges, rank: *rank as u32 }),
        (Some(edges), Family::Minor(3), _) if graph.is_simple() => {
            Box::new(Cycles { edges, rank: 1 })
        }
        (Some(edges), Family::Connected, _) => Box::new(Connected(edges)),
        (Some(edges), Family::NonColorable(2), _) => Box::new(OddCycle(edges)),
        (Some(edges), &Family::NonColorable(colours @ 3..), _)
            if colourings::are_few(graph.n() as usize, colours) =>
        {
            Box::new(Colourings::new(edges, colours))
        }
        (_, Family::Subgraph(_), Some(list)) => Box::new(Listed::whole(list)),
        (_, _, Some(list)) if list.len() <= MOST_SCANNED => Box::new(Listed::whole(list)),
        (_, Family::Predicate(_), _) => Box::new(Asked::new(instance)),
        (Some(edges), ..) => Box::new(ByAdjacency::new(edges, family, instance)),
        (None, ..) => Box::new(Defined(instance.clone())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::clock::Clock;
    use avoider_basics::limits::Limits;
    use avoider_basics::rng::Rng;
    use avoider_graphs::graph::Graph;

    #[test]
    fn every_oracle_agrees_with_the_definition() {
        let mut rng = Rng::new(1);
        let watch = Limits::default().start();
        let clock = &Clock::new(&watch);
        let names = "cycle two-cycles non-planar non-1-colorable non-2-colorable non-3-colorable non-4-colorable K2-minor \
                     K3-minor K4-minor K5-minor connected min-degree-1 min-degree-2 perfect-matching hamiltonian hamiltonian-path touches-4 C5 \
            non-outerplanar 3-core 2-connected triangle+C4";
        for name in names.split(' ').cycle().take(23 * 150) {
            let n = rng.below(10) as u32;
            let instance = Instance::Graph(Graph::complete(n), name.parse().unwrap());
            let mut oracle = choose::<1>(&instance, None);
            // Otherwise only larger boards reach the test by backtracking.
            if let Instance::Graph(graph, family @ Family::NonColorable(_)) = &instance
                && rng.below(3) == 0
            {
                oracle = Box::new(ByAdjacency::new(Edges::new(graph).unwrap(), family, &instance));
            }
            let board = Bits::<1>::below(instance.size());
            let mut some =
                |tenths: u64| Bits::from_iter(board.members().filter(|_| rng.below(10) < tenths));
            let own = some(1) | some(n as u64 / 3);
            let free = some(4) - own;
            let other = some(6);
            let holds = |set: Bits<1>| instance.contains(set.resized());
            for set in [own, other] {
                assert_eq!(oracle.contains(set, clock), holds(set), "{name} K{n} {set:?}");
            }
            if holds(own) {
                continue;
            }
            let threats = board.members().filter(|&e| holds(own.with(e))).collect();
            assert_eq!(oracle.threats(own, board, clock), threats, "{name}");
            let live = oracle.live(own, free, clock);
            for part in [free, free & other] {
                assert_eq!(holds((own | part) & live), holds(own | part), "{name}");
            }
            if let Some(found) = oracle.largest_safe_set(own, free).filter(|_| free.count() <= 10) {
                let smaller = |part: &Bits<1>| Some(Bits([part.0[0].checked_sub(1)?]) & free);
                let parts = std::iter::successors(Some(free), smaller);
                let largest = parts.filter(|&part| !holds(own | part)).map(Bits::count).max();
                assert!(found.is_within(free) && !holds(own | found), "{name}");
                assert_eq!(Some(found.count()), largest, "{name}");
            }
        }
    }
}
