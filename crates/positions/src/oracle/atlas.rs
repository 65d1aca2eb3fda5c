//! What a slow test says about each graph on K_n, worked out once for its normal form.
//!
//! A search meets billions of positions but few graphs: K8 has 12,346 and K9 has 274,668. So it can
//! afford to know more about each than the test says. A graph's excess and its live edges follow from
//! those of the graphs with one edge fewer.

use super::clock::Clock;
use super::interface::Oracle;
use super::outlook::{self, Outlook, Outlooks, Promises};
use crate::symmetry::Symmetry;
use avoider_basics::Result;
use avoider_basics::bits::Bits;
use avoider_basics::rng::mix;
use std::sync::{Arc, OnceLock};

/// What a new graph costs beside its test, in the steps that a [`Clock`] counts.
const STEPS_PER_GRAPH: usize = 256;

/// A function of sets, as far as it is known. An entry is written once, so reading takes no lock.
struct Page<const N: usize, V>(Box<[OnceLock<(Bits<N>, V)>]>);

impl<const N: usize, V: Copy + Default> Page<N, V> {
    fn new(slots: usize) -> Self {
        assert!(slots.is_power_of_two());
        Page((0..slots).map(|_| OnceLock::new()).collect())
    }

    /// Once the clock has stopped, the answer means nothing and is not kept.
    #[inline(always)]
    fn get(&self, set: Bits<N>, clock: &Clock, compute: impl FnOnce() -> V) -> V {
        let start = mix(set.folded()) as usize & (self.0.len() - 1);
        let slots = || self.0[start..].iter().chain(&self.0[..start]);
        if let Some(&(_, value)) = slots().map_while(OnceLock::get).find(|(key, _)| *key == set) {
            return value;
        }
        let value = if clock.allows(STEPS_PER_GRAPH) { compute() } else { V::default() };
        if clock.check().is_ok() {
            slots().find(|slot| slot.get_or_init(|| (set, value)).0 == set);
        }
        value
    }
}

/// What is known of the losing sets within one graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts<const N: usize> {
    /// The fewest edges that have to be left out before there are none.
    pub excess: u32,
    /// The edges that can be one of so few.
    pub critical: Bits<N>,
    /// The union of the minimal ones.
    pub live: Bits<N>,
}

pub struct Atlas<const N: usize> {
    test: Arc<dyn Oracle<N>>,
    symmetry: Arc<Symmetry>,
    facts: Page<N, Facts<N>>,
    outlooks: Outlooks<N>,
    board: Bits<N>,
    most_safe: u32,
}

impl<const N: usize> Atlas<N> {
    /// Room for about twice the graphs on n vertices, if they are few enough.
    pub fn slots(n: usize) -> Option<usize> {
        match n {
            ..=7 => Some(1 << 12),
            8 => Some(1 << 15),
            9 => Some(1 << 19),
            _ => None,
        }
    }

    pub fn bytes(slots: usize) -> u64 {
        (slots * (size_of::<OnceLock<(Bits<N>, Facts<N>)>>() + 2 * size_of::<Outlook<N>>())) as u64
    }

    pub fn new(
        test: Arc<dyn Oracle<N>>,
        symmetry: Arc<Symmetry>,
        board: Bits<N>,
        slots: usize,
        clock: &Clock,
    ) -> Result<Self> {
        let outlooks = outlook::of_all_safe_graphs(&*test, &symmetry, board, clock)?;
        Ok(Atlas {
            most_safe: outlooks.keys().map(|graph| graph.count()).max().unwrap_or(0),
            test,
            symmetry,
            facts: Page::new(slots),
            outlooks,
            board,
        })
    }

    /// The most edges of a safe graph.
    pub fn most_safe(&self) -> u32 {
        self.most_safe
    }

    pub fn facts(&self, graph: Bits<N>, clock: &Clock) -> Facts<N> {
        let (normal, back) = self.symmetry.with_way_back(graph);
        let Facts { excess, critical, live } = self.of_normal(normal, clock);
        // Most often every edge is live, and that needs no renaming.
        Facts { excess, critical: back(critical), live: graph - back(normal - live) }
    }

    /// The edges that would complete a losing set. `own` includes none yet.
    pub fn threats(&self, own: Bits<N>, clock: &Clock) -> Bits<N> {
        let (normal, back) = self.symmetry.with_way_back(own);
        match self.outlooks.get(&normal) {
            Some(outlook) => back(outlook.threats),
            None => self.test.threats(own, self.board, clock),
        }
    }

    /// The promise of `own` with each other edge.
    pub fn promises(&self, own: Bits<N>) -> Promises {
        let (normal, back) = self.symmetry.with_way_back(own);
        let mut promises = Promises::default();
        if let Some(outlook) = self.outlooks.get(&normal) {
            for e in (self.board - normal - outlook.threats).members() {
                let here = back(Bits::single(e)).lowest().expect("an edge has an image");
                promises.0[usize::from(here)] = outlook.promises.0[usize::from(e)];
            }
        }
        promises
    }

    #[inline(always)]
    fn of_normal(&self, graph: Bits<N>, clock: &Clock) -> Facts<N> {
        self.facts.get(graph, clock, || self.work_out(graph, clock))
    }

    fn work_out(&self, graph: Bits<N>, clock: &Clock) -> Facts<N> {
        if self.outlooks.contains_key(&graph) {
            return Facts::default();
        }
        let mut facts = Facts { excess: graph.count() + 1, ..Facts::default() };
        for e in graph.members() {
            let (normal, back) = self.symmetry.with_way_back(graph.without(e));
            let smaller = self.of_normal(normal, clock);
            if facts.live != graph {
                facts.live |= back(smaller.live);
            }
            if smaller.excess + 1 < facts.excess {
                facts = Facts { excess: smaller.excess + 1, critical: Bits::single(e), ..facts };
            } else if smaller.excess + 1 == facts.excess {
                facts.critical = facts.critical.with(e);
            }
        }
        // If no smaller graph has a losing set, this one is minimal.
        if !facts.live.is_empty() {
            facts
        } else if self.test.contains(graph, clock) {
            Facts { live: graph, ..facts }
        } else {
            Facts::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::choose;
    use avoider_basics::limits::Limits;
    use avoider_families::instance::Instance;
    use avoider_graphs::graph::Graph;

    #[test]
    fn the_facts_are_those_of_the_definition() {
        let watch = Limits::default().start();
        let clock = &Clock::new(&watch);
        for name in ["non-planar", "K4-minor", "non-3-colorable", "hamiltonian", "diameter-2"] {
            let instance = Instance::Graph(Graph::complete(6), name.parse().unwrap());
            let atlas = Atlas::<1>::new(
                choose(&instance, None).into(),
                Symmetry::of(&instance).into(),
                Bits::below(15),
                512,
                clock,
            )
            .unwrap();
            let holds =
                Vec::from_iter((0..1 << 15).map(|set| instance.contains(Bits([set]).resized())));
            let holds = |set: Bits<1>| holds[set.0[0] as usize];
            for graph in (0..1 << 15).step_by(61).map(|set| Bits([set])) {
                let cures = |size| graph.subsets(size).filter(move |&out| !holds(graph - out));
                let excess = (0..).find(|&size| cures(size).next().is_some()).unwrap();
                let is_minimal =
                    |&set: &Bits<1>| holds(set) && set.members().all(|e| !holds(set.without(e)));
                let minimal =
                    (1..=graph.count()).flat_map(|size| graph.subsets(size)).filter(is_minimal);
                let critical = cures(excess).flat_map(Bits::members).collect();
                let live = minimal.flat_map(Bits::members).collect();
                assert_eq!(atlas.facts(graph, clock), Facts { excess, critical, live }, "{name}");
                if excess == 0 {
                    let threats = (0..15).filter(|&e| holds(graph.with(e))).collect();
                    assert_eq!(atlas.threats(graph, clock), threats, "{name}");
                }
            }
        }
    }
}
