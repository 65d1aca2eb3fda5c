//! An instance made ready for search, and the choice of a search and a theory for its games.

use crate::engine::{Engine, Prove};
use crate::hypergraph::{ATLAS_SHARE, Hypergraph};
use crate::listing::{self, Allowance};
use crate::oracle::Clock;
use crate::position::{Position, Provable};
use crate::proof;
use crate::search::Shared;
use crate::symmetry::Symmetry;
use crate::theory::{
    AvoiderAvoider, MakerBreaker, MakerMaker, Monotone, Offers, Plain, PlainOffers, Strict,
};
use avoider_core::Result;
use avoider_core::bits::Bits;
use avoider_core::instance::Instance;
use avoider_core::limits::{self, Watch};
use avoider_core::rules::{Game, Kind, Rulebook, Rules, Side, Winner};
use avoider_core::searcher::Searcher;
use avoider_core::state::{self, Elements, MAX_SOLVED, State, WORDS};
use avoider_core::techniques::{Technique, Techniques};
use avoider_residual::Lists;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

/// What the program and each thread need beside the table, as measured.
const RESERVED: u64 = 8 << 20;
const RESERVED_PER_THREAD: u64 = 4 << 20;
/// A thread's stack of narrowed lists is at most about so many times the whole list.
const LISTS_PER_THREAD: u64 = 8;

/// How to search. None of it changes an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The techniques in use.
    pub techniques: Techniques,
    /// The number of threads; 0 for all cores.
    pub threads: usize,
    /// The most bytes for the table, if it is not to have all the memory allowed.
    pub table_bytes: Option<u64>,
    /// Whether a proof will be asked for.
    pub proves: bool,
    /// The positions after which [`Technique::Atlas`] sets in, if not once it has paid for itself.
    pub study_after: Option<u64>,
    /// The positions that a task gets in the coordinator before it is sent, if not the usual number.
    pub local_positions: Option<u64>,
}

impl Options {
    /// Refuses a search without a table, which findings could not enter.
    pub fn check_table(self) -> Result<()> {
        avoider_core::ensure!(
            self.techniques.has(Technique::Table),
            Input,
            "a checkpoint or an executor needs the technique `table`"
        );
        Ok(())
    }

    /// The same, with a table that leaves room for findings.
    pub(crate) fn beside_findings(self, watch: &Watch) -> Options {
        let most = watch.memory() / 2;
        Options {
            table_bytes: Some(self.table_bytes.map_or(most, |bytes| bytes.min(most))),
            ..self
        }
    }
}

/// The minimal losing sets of a small instance, unless they are too many to find.
pub fn minimal_sets(instance: &Instance, watch: &Watch) -> Option<Vec<Elements>> {
    listing::minimal_sets(instance, &Symmetry::of(instance), Allowance::LONG.within(watch), watch)
}

/// The search is compiled for each of these sizes of set, and a board gets the least that holds it.
enum AnyHypergraph {
    Narrow(Arc<Hypergraph<1>>),
    Middle(Arc<Hypergraph<2>>),
    Wide(Arc<Hypergraph<WORDS>>),
}

/// Evaluates an expression for the hypergraph, whatever its size.
macro_rules! with {
    ($any:expr, $hypergraph:ident => $body:expr) => {
        match $any {
            AnyHypergraph::Narrow($hypergraph) => $body,
            AnyHypergraph::Middle($hypergraph) => $body,
            AnyHypergraph::Wide($hypergraph) => $body,
        }
    };
}

/// An instance made ready for one kind of game, at any bias and under either rules.
#[derive(Clone)]
pub struct Prepared {
    instance: Arc<Instance>,
    kind: Kind,
    /// For the search by residuals, if that suits the instance.
    lists: Option<Lists>,
    /// For the other search. It is made when first needed.
    hypergraph: Arc<OnceLock<AnyHypergraph>>,
}

impl Prepared {
    /// Lists the sets of a small instance, where that pays.
    pub fn new(instance: &Arc<Instance>, game: Game, watch: &Watch) -> Prepared {
        assert!(instance.size() <= MAX_SOLVED);
        let lists = listing::for_residuals(instance, watch);
        Prepared {
            instance: Arc::clone(instance),
            kind: game.kind(),
            lists,
            hypergraph: Arc::default(),
        }
    }

    fn hypergraph(&self, watch: &Watch) -> &AnyHypergraph {
        self.hypergraph.get_or_init(|| match self.instance.size() {
            ..=64 => {
                AnyHypergraph::Narrow(Hypergraph::new(&self.instance, self.kind, watch).into())
            }
            65..=128 => {
                AnyHypergraph::Middle(Hypergraph::new(&self.instance, self.kind, watch).into())
            }
            _ => AnyHypergraph::Wide(Hypergraph::new(&self.instance, self.kind, watch).into()),
        })
    }

    /// Whether these elements include one of a side's sets.
    pub fn contains(&self, side: Side, set: Elements, watch: &Watch) -> Result<bool> {
        if let Some(lists) = &self.lists {
            return Ok(lists[side as usize].iter().any(|listed| listed.is_within(set)));
        } else if let Instance::Sets(_) = *self.instance {
            return Ok(self.instance.counts_for(side, set));
        }
        let clock = Clock::new(watch);
        let contains = with!(self.hypergraph(watch), hypergraph => hypergraph.oracle.contains(set.resized(), &clock));
        clock.check().map(|()| contains)
    }

    /// The winner, if the game is over.
    pub fn result(
        &self,
        state: State,
        rulebook: Rulebook,
        watch: &Watch,
    ) -> Result<Option<Winner>> {
        let mut stopped = Ok(());
        let result = state.result(rulebook, |side, owned| {
            self.contains(side, owned, watch).map_err(|limit| stopped = Err(limit)).unwrap_or(false)
        });
        stopped.map(|()| result)
    }

    /// The number of the board's symmetries that are found, if it fits.
    pub fn symmetries(&self) -> Option<u128> {
        match self.hypergraph.get() {
            Some(any) => with!(any, hypergraph => hypergraph.symmetry.order()),
            None => Symmetry::of(&self.instance).order(),
        }
    }

    /// The number of elements.
    pub(crate) fn size(&self) -> usize {
        self.instance.size()
    }

    /// The lists, if this game is searched by residuals.
    pub(crate) fn lists_for(&self, rulebook: Rulebook, techniques: Techniques) -> Option<&Lists> {
        // Only the search by residuals follows a script.
        let is_wanted = techniques.has(Technique::Threats) && techniques.has(Technique::Residuals)
            || rulebook.script.is_some();
        self.lists.as_ref().filter(|_| is_wanted && avoider_residual::handles(rulebook))
    }

    /// Studies the family now, if a search with these techniques ever would.
    pub(crate) fn study(
        &self,
        rulebook: Rulebook,
        techniques: Techniques,
        watch: &Watch,
    ) -> Result<()> {
        if self.lists_for(rulebook, techniques).is_some() || !studies(techniques) {
            return Ok(());
        }
        with!(self.hypergraph(watch), hypergraph => hypergraph.cost_of_study().map_or(Ok(()), |_| hypergraph.studied(watch).map(drop)))
    }

    /// A search with an empty table.
    pub(crate) fn searcher(
        &self,
        rulebook: Rulebook,
        options: Options,
        watch: &Watch,
    ) -> Result<Box<dyn Searcher>> {
        let techniques = options.techniques;
        Ok(match self.lists_for(rulebook, techniques) {
            Some(lists) => {
                let spare = watch
                    .memory()
                    .saturating_sub(RESERVED + LISTS_PER_THREAD * size_of_val(&*lists[0]) as u64)
                    .max(watch.memory() / 8);
                let table_bytes = spare.min(options.table_bytes.unwrap_or(spare));
                avoider_residual::searcher(
                    lists,
                    self.instance.size(),
                    rulebook,
                    techniques,
                    table_bytes,
                    options.proves,
                    watch.clone(),
                )
            }
            None if rulebook.script.is_some() => {
                watch.check()?;
                avoider_core::bail!(Limit, "the sets are too many to search");
            }
            None => {
                with!(self.hypergraph(watch), hypergraph => Blueprint { hypergraph, rulebook, options, watch }.engine())
            }
        })
    }
}

/// The plain search uses no theory, and so no atlas.
fn studies(techniques: Techniques) -> bool {
    techniques.has(Technique::Atlas) && techniques.has(Technique::Threats)
}

/// What an engine is built from.
struct Blueprint<'a, const N: usize> {
    hypergraph: &'a Arc<Hypergraph<N>>,
    rulebook: Rulebook,
    options: Options,
    watch: &'a Watch,
}

impl<const N: usize> Blueprint<'_, N> {
    /// The engine for the theory of this kind of game.
    fn engine(self) -> Box<dyn Searcher> {
        if !self.options.techniques.has(Technique::Threats) {
            return match self.rulebook.game.has_offers() {
                true => self.build::<PlainOffers>(None),
                false => self.build::<Plain<N>>(None),
            };
        }
        match (self.rulebook.kind(), self.rulebook.rules) {
            (Kind::AvoiderEnforcer, Rules::Strict) => self.provable::<Strict<N>>(),
            (Kind::AvoiderEnforcer, Rules::Monotone) => self.provable::<Monotone<N>>(),
            (Kind::MakerBreaker, _) => self.provable::<MakerBreaker<N>>(),
            (Kind::AvoiderAvoider, _) => self.provable::<AvoiderAvoider<N>>(),
            (Kind::MakerMaker, _) => self.provable::<MakerMaker<N>>(),
            (Kind::WaiterClient, _) => self.provable::<Offers<N, false>>(),
            (Kind::ClientWaiter, _) => self.provable::<Offers<N, true>>(),
        }
    }

    fn provable<P: Provable<N>>(self) -> Box<dyn Searcher> {
        self.build::<P>(Some(proof::write::<P, N>))
    }

    /// The threads may have half the memory, and the table gets what is left, or at least an eighth.
    fn build<P: Position<N>>(self, prove: Option<Prove<N>>) -> Box<dyn Searcher> {
        let Blueprint { hypergraph, rulebook, options, watch } = self;
        let cost = hypergraph.cost_of_study().filter(|_| studies(options.techniques));
        let study_after = cost.map(|cost| options.study_after.unwrap_or(cost));
        let memory = watch.memory() - cost.map_or(0, |_| watch.memory() / ATLAS_SHARE);
        let sampled = cost.map_or(0, |_| Allowance::SAMPLE.within(watch).sets);
        let list_bytes =
            (hypergraph.list.as_ref().map_or(sampled, Vec::len) * size_of::<Bits<N>>()) as u64;
        let per_thread = RESERVED_PER_THREAD + LISTS_PER_THREAD * list_bytes;
        let threads =
            limits::threads(options.threads).min((memory / 2 / per_thread) as usize).max(1);
        let spare = memory.saturating_sub(RESERVED + threads as u64 * per_thread).max(memory / 8);
        let table_bytes = spare.min(options.table_bytes.unwrap_or(spare));
        let turns = state::turn_order(rulebook);
        let bases = [turns, turns.swapped()].map(P::potential_base);
        let shared =
            Shared::new(rulebook, options.techniques, bases, table_bytes, threads, watch.clone());
        let hypergraph = Arc::clone(hypergraph);
        Box::new(Engine::<P, N> {
            hypergraph,
            shared,
            threads,
            study_after,
            prove,
            theory: PhantomData,
        })
    }
}
