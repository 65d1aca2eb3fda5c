//! An instance made ready for this search, and the choice of a theory for its games.

use crate::engine::{Engine, Prove};
use crate::guide;
use crate::hypergraph::{ATLAS_SHARE, Hypergraph};
use crate::listing::Allowance;
use crate::oracle::Clock;
use crate::position::{Position, Provable};
use crate::proof;
use crate::search::Shared;
use crate::symmetry::Symmetry;
use crate::theory::{
    AvoiderAvoider, MakerBreaker, MakerMaker, Monotone, Offers, Plain, PlainOffers, Strict,
};
use avoider_basics::Result;
use avoider_basics::bits::{Bits, Elements};
use avoider_basics::limits::Watch;
use avoider_families::instance::Instance;
use avoider_rules::{Game, Rulebook, Rules, state};
use avoider_search::driver::{Driver, Means, Needs};
use avoider_search::techniques::Technique;
use avoider_search::theory::Searcher;
use avoider_search::with_width;
use std::marker::PhantomData;
use std::sync::Arc;

/// A thread's stack of narrowed lists is at most about so many times the whole list.
const LISTS_PER_THREAD: usize = 8;
/// About what it costs to compute an extremal bound.
const STEPS_BEFORE_A_BOUND: u64 = 1 << 21;

/// An instance made ready for one kind of game, whatever the size of its sets.
pub trait Prepared: Send + Sync {
    /// Whether these elements include a losing set.
    fn contains(&self, set: Elements, watch: &Watch) -> Result<bool>;

    /// The number of the board's symmetries that are found, if it fits.
    fn symmetries(&self) -> Option<u128>;

    /// The minimal sets, if they are listed.
    fn list(&self) -> Option<Arc<[Elements]>>;

    /// A search with an empty table.
    fn searcher(self: Arc<Self>, rulebook: Rulebook, means: Means) -> Box<dyn Searcher>;
}

/// Finds the symmetries of a small instance, and lists its sets where that pays.
pub fn prepare(instance: &Arc<Instance>, game: Game, watch: &Watch) -> Arc<dyn Prepared> {
    with_width!(instance.size(), N => Arc::new(Hypergraph::<N>::new(instance, game, watch)))
}

/// The number of an instance's symmetries that are found, if it fits.
pub fn symmetries(instance: &Instance) -> Option<u128> {
    Symmetry::of(instance).order()
}

impl<const N: usize> Prepared for Hypergraph<N> {
    fn contains(&self, set: Elements, watch: &Watch) -> Result<bool> {
        let clock = Clock::new(watch);
        let contains = self.oracle.contains(set.resized(), &clock);
        clock.check().map(|()| contains)
    }

    fn symmetries(&self) -> Option<u128> {
        self.symmetry.order()
    }

    fn list(&self) -> Option<Arc<[Elements]>> {
        Some(self.list.as_ref()?.iter().map(|set| set.resized()).collect())
    }

    fn searcher(self: Arc<Self>, rulebook: Rulebook, means: Means) -> Box<dyn Searcher> {
        Blueprint { hypergraph: self, rulebook, means }.engine()
    }
}

/// What an engine is built from.
struct Blueprint<const N: usize> {
    hypergraph: Arc<Hypergraph<N>>,
    rulebook: Rulebook,
    means: Means,
}

impl<const N: usize> Blueprint<N> {
    /// The engine for the theory of this kind of game.
    fn engine(self) -> Box<dyn Searcher> {
        if !self.means.options.techniques.has(Technique::Threats) {
            return match self.rulebook.game.has_offers() {
                true => self.build::<PlainOffers>(None),
                false => self.build::<Plain<N>>(None),
            };
        }
        match (self.rulebook.game, self.rulebook.rules) {
            (Game::AvoiderEnforcer, Rules::Strict) => self.provable::<Strict<N>>(),
            (Game::AvoiderEnforcer, Rules::Monotone) => self.provable::<Monotone<N>>(),
            (Game::MakerBreaker, _) => self.provable::<MakerBreaker<N>>(),
            (Game::AvoiderAvoider, _) => self.provable::<AvoiderAvoider<N>>(),
            (Game::MakerMaker, _) => self.provable::<MakerMaker<N>>(),
            (Game::WaiterClient, _) => self.provable::<Offers<N, false>>(),
            (Game::ClientWaiter, _) => self.provable::<Offers<N, true>>(),
        }
    }

    fn provable<P: Provable<N>>(self) -> Box<dyn Searcher> {
        self.build::<P>(Some(proof::write::<P, N>))
    }

    fn build<P: Position<N>>(self, prove: Option<Prove<N>>) -> Box<dyn Searcher> {
        let Blueprint { hypergraph, rulebook, means } = self;
        let Means { options, ref watch, .. } = means;
        // The plain search uses no theory, and so no atlas.
        let studies =
            [Technique::Atlas, Technique::Threats].iter().all(|&t| options.techniques.has(t));
        let cost = hypergraph.cost_of_study().filter(|_| studies);
        let study_after = cost.map(|cost| options.patience.unwrap_or(cost));
        let sampled = cost.map_or(0, |_| Allowance::SAMPLE.within(watch).sets);
        let listed = hypergraph.list.as_ref().map_or(sampled, Vec::len);
        let needs = Needs {
            words: N,
            shared_bytes: cost.map_or(0, |_| watch.memory() / ATLAS_SHARE),
            thread_bytes: (LISTS_PER_THREAD * listed * size_of::<Bits<N>>()) as u64
                + cost.map_or(0, |_| guide::BYTES),
        };
        let turns = state::turn_order(rulebook);
        let bases = [turns, turns.swapped()].map(P::potential_base);
        let shared = Shared::new(rulebook, bases, Driver::new(means, needs));
        let shared = Shared { most_safe: hypergraph.most_safe, ..shared };
        let bound_after = hypergraph
            .lacks_extremal_bound()
            .filter(|_| options.techniques.has(Technique::Theorems))
            .map(|_| options.patience.unwrap_or(STEPS_BEFORE_A_BOUND));
        Box::new(Engine::<P, N> {
            hypergraph,
            shared,
            study_after,
            bound_after,
            prove,
            theory: PhantomData,
        })
    }
}
