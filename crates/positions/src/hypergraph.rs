//! A board and its losing sets, made ready for search.

use crate::guide::Guide;
use crate::listing::{self, Allowance};
use crate::oracle::{self, Atlas, Clock, Edges, Oracle};
use crate::symmetry::{Complete, Symmetry};
use crate::theorem::{extremal, lehman};
use avoider_basics::Result;
use avoider_basics::bits::Bits;
use avoider_basics::limits::Watch;
use avoider_families::instance::Instance;
use avoider_graphs::graph::Graph;
use avoider_rules::Game;
use avoider_search::techniques::{Technique, Techniques};
use std::sync::{Arc, OnceLock};

/// An atlas may take one part in so many of the memory.
pub const ATLAS_SHARE: u64 = 8;

pub struct Hypergraph<const N: usize> {
    pub elements: Bits<N>,
    pub symmetry: Arc<Symmetry>,
    pub oracle: Arc<dyn Oracle<N>>,
    /// The minimal losing sets, where it pays to have them.
    pub list: Option<Vec<Bits<N>>>,
    /// If there is no list, perhaps the smallest of them. They only order the moves.
    pub sample: Vec<Bits<N>>,
    /// If there is no list, perhaps more about each graph than the oracle says.
    pub atlas: Option<Atlas<N>>,
    /// The most elements that include no losing set, where a theorem gives that.
    pub most_safe: Option<u32>,
    /// No losing set is smaller, where a theorem gives that.
    pub fewest_losing: Option<u32>,
    /// The board, if the losing sets are its spanning trees.
    pub to_connect: Option<Graph>,
    instance: Arc<Instance>,
    kind: Game,
    studied: OnceLock<Arc<Hypergraph<N>>>,
}

impl<const N: usize> Hypergraph<N> {
    pub fn new(instance: &Arc<Instance>, kind: Game, watch: &Watch) -> Self {
        // Breaker's moves kill sets fast, so a long list soon shrinks. Enforcer keeps them alive.
        let allowance = match kind {
            Game::MakerBreaker | Game::MakerMaker | Game::WaiterClient | Game::ClientWaiter
                if !oracle::is_sharper_than_a_list(instance) =>
            {
                Allowance::LONG
            }
            Game::MakerBreaker | Game::MakerMaker | Game::WaiterClient | Game::ClientWaiter => {
                Allowance::SHORT
            }
            Game::AvoiderEnforcer | Game::AvoiderAvoider => Allowance::SHORT,
        };
        let symmetry = Symmetry::of(instance);
        // A proof may use the list, and the checker derives none on a multigraph.
        let is_multigraph = matches!(&**instance, Instance::Graph(graph, _) if !graph.is_simple());
        let list = (!is_multigraph)
            .then(|| listing::minimal_sets(instance, &symmetry, allowance.within(watch), watch))
            .flatten();
        Hypergraph {
            list: list.clone(),
            ..Self::asking(
                oracle::choose(instance, list.as_deref()).into(),
                instance,
                symmetry.into(),
                kind,
            )
        }
    }

    /// The board, if positions are filed under their contracted multigraphs.
    #[inline(always)]
    pub fn contractible(&self, techniques: Techniques) -> Option<&Edges<N>> {
        let contracts = techniques.has(Technique::Dominance) && techniques.has(Technique::Symmetry);
        self.oracle.contractible().filter(|_| contracts)
    }

    fn asking(
        oracle: Arc<dyn Oracle<N>>,
        instance: &Arc<Instance>,
        symmetry: Arc<Symmetry>,
        kind: Game,
    ) -> Self {
        Hypergraph {
            elements: Bits::below(instance.size()),
            symmetry,
            oracle,
            list: None,
            sample: Vec::new(),
            atlas: None,
            most_safe: extremal::most_edges(instance),
            fewest_losing: extremal::fewest_edges(instance),
            to_connect: lehman::board(instance),
            instance: Arc::clone(instance),
            kind,
            studied: OnceLock::new(),
        }
    }

    /// The vertices, if the board is complete and its family is known only by a test.
    fn order_if_tested(&self) -> Option<usize> {
        let Symmetry::Complete(complete) = &*self.symmetry else { return None };
        let is_tested = self.list.is_none() && !oracle::is_sharper_than_a_list(&self.instance);
        is_tested.then(|| complete.n())
    }

    /// If [`studied`](Self::studied) has something to add, about the steps that would take as long.
    pub fn cost_of_study(&self) -> Option<u64> {
        /// What listing a sample costs, a short one, and a slot of the atlas.
        const SAMPLE: usize = 1 << 25;
        const SHORT_SAMPLE: usize = 1 << 21;
        const SLOT: usize = 1 << 6;
        let steps = match Atlas::<N>::slots(self.order_if_tested()?) {
            _ if self.oracle.weighs_safe_sets() => SHORT_SAMPLE,
            Some(slots) if self.oracle.is_slow() => slots * SLOT,
            _ => SAMPLE,
        };
        Some(steps as u64)
    }

    /// A guide for one thread, if the atlas has taken the place of a sample.
    pub fn guide(&self) -> Option<Guide<'_, N>> {
        let Symmetry::Complete(board) = &*self.symmetry else { return None };
        let atlas = self
            .atlas
            .as_ref()
            .filter(|_| self.kind == Game::AvoiderEnforcer && self.sample.is_empty())?;
        Some(Guide::new(atlas, board))
    }

    /// The board, if it may pay to compute an extremal bound on it.
    pub fn lacks_extremal_bound(&self) -> Option<&Complete> {
        let Symmetry::Complete(board) = &*self.symmetry else { return None };
        let lacks = self.kind == Game::AvoiderEnforcer
            && self.most_safe.is_none()
            && !oracle::is_sharper_than_a_list(&self.instance);
        lacks.then_some(board)
    }

    /// The same game, with an atlas of all graphs where it fits, and with a sample of the sets unless the
    /// atlas orders the moves.
    pub fn studied(&self, watch: &Watch) -> Result<Arc<Hypergraph<N>>> {
        if let Some(studied) = self.studied.get() {
            return Ok(Arc::clone(studied));
        }
        let oracle = Arc::clone(&self.oracle);
        let fits = |&slots: &usize| Atlas::<N>::bytes(slots) <= watch.memory() / ATLAS_SHARE;
        let slots = self.order_if_tested().and_then(Atlas::<N>::slots).filter(fits);
        let atlas = slots.filter(|_| oracle.is_slow()).map(|slots| {
            Atlas::new(
                Arc::clone(&oracle),
                Arc::clone(&self.symmetry),
                self.elements,
                slots,
                &Clock::new(watch),
            )
        });
        let atlas = atlas.transpose()?;
        let sample = match atlas {
            Some(_) if self.kind == Game::AvoiderEnforcer => Vec::new(),
            _ => listing::smallest_sets(&*oracle, self.elements, &self.symmetry, watch)?,
        };
        let studied = Hypergraph {
            sample,
            atlas,
            ..Self::asking(oracle, &self.instance, Arc::clone(&self.symmetry), self.kind)
        };
        Ok(Arc::clone(self.studied.get_or_init(|| studied.into())))
    }
}
