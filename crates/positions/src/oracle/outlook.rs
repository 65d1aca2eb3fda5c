//! Every safe graph on K_n, with what adding each edge does to it.
//!
//! A safe graph's *promise* says how far it can be expected to grow and stay safe. It is its own worth plus
//! the mean promise of the graphs with one more edge, and it is discounted for each threat. A graph that is
//! not safe has none. Only the order of moves rests on it.

use super::clock::Clock;
use super::interface::Oracle;
use crate::symmetry::Symmetry;
use avoider_basics::Result;
use avoider_basics::bits::Bits;
use rustc_hash::FxHashMap;

/// The edges of K9, the largest board that has an atlas.
pub const MOST_EDGES: usize = 36;
/// What a normal form costs, in the steps that a [`Clock`] counts.
const STEPS_PER_FORM: usize = 16;
/// Each edge multiplies a graph's worth by the first number, and each threat its promise by the second.
/// These gave the fewest positions on K8.
const PER_EDGE: f64 = 12.0;
const PER_THREAT: f64 = 0.5;
/// The worth of the empty graph, which keeps every promise within the range of an `f32`.
const LEAST_WORTH: f64 = 1e-15;

/// The leading half of an `f32`, which is exact enough and halves the caches.
#[derive(Clone, Copy, Default)]
pub struct Promise(u16);

impl Promise {
    fn new(value: f64) -> Promise {
        Promise(((value as f32).to_bits() >> 16) as u16)
    }

    #[inline(always)]
    pub fn value(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 16)
    }
}

/// For each edge, the promise of a graph with that edge added.
#[derive(Clone, Copy)]
pub struct Promises(pub [Promise; MOST_EDGES]);

impl Default for Promises {
    fn default() -> Self {
        Promises([Promise::default(); _])
    }
}

/// What each further edge does to a safe graph.
#[derive(Clone, Copy)]
pub struct Outlook<const N: usize> {
    /// The edges that would complete a losing set.
    pub threats: Bits<N>,
    pub promises: Promises,
}

/// The outlook of each safe graph, by its normal form.
pub type Outlooks<const N: usize> = FxHashMap<Bits<N>, Outlook<N>>;

pub fn of_all_safe_graphs<const N: usize>(
    test: &dyn Oracle<N>,
    symmetry: &Symmetry,
    board: Bits<N>,
    clock: &Clock,
) -> Result<Outlooks<N>> {
    assert!(board.count() as usize <= MOST_EDGES);
    let (promises, outlooks) = Default::default();
    let mut survey = Survey { test, symmetry, board, clock, promises, outlooks };
    survey.promise(Bits::EMPTY);
    clock.check().map(|()| survey.outlooks)
}

struct Survey<'a, const N: usize> {
    test: &'a dyn Oracle<N>,
    symmetry: &'a Symmetry,
    board: Bits<N>,
    clock: &'a Clock<'a>,
    promises: FxHashMap<Bits<N>, f64>,
    outlooks: Outlooks<N>,
}

impl<const N: usize> Survey<'_, N> {
    fn promise(&mut self, graph: Bits<N>) -> f64 {
        if let Some(&known) = self.promises.get(&graph) {
            return known;
        }
        let is_safe = self.clock.allows(STEPS_PER_FORM * MOST_EDGES)
            && !self.test.contains(graph, self.clock);
        let promise = if is_safe { self.explore(graph) } else { 0.0 };
        self.promises.insert(graph, promise);
        promise
    }

    fn explore(&mut self, graph: Bits<N>) -> f64 {
        let absent = self.board - graph;
        let mut after = [0.0; MOST_EDGES];
        for e in absent.members() {
            after[usize::from(e)] =
                self.promise(self.symmetry.normal([graph.with(e), Bits::EMPTY])[0]);
        }
        let threats: Bits<N> = absent.members().filter(|&e| after[usize::from(e)] == 0.0).collect();
        let promises = Promises(after.map(Promise::new));
        self.outlooks.insert(graph, Outlook { threats, promises });
        let worth = LEAST_WORTH * PER_EDGE.powi(graph.count() as i32);
        let mean = after.iter().sum::<f64>() / f64::from(absent.count().max(1));
        (worth + mean) * PER_THREAT.powi(threats.count() as i32)
    }
}
