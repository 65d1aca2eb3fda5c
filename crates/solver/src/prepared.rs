//! An instance made ready for search, and the choice of a search for its games.

use crate::dual;
use avoider_basics::bits::{Elements, MAX_SOLVED};
use avoider_basics::limits::Watch;
use avoider_basics::{Result, bail};
use avoider_families::instance::Instance;
use avoider_residuals::Lists;
use avoider_rules::state::State;
use avoider_rules::{Game, Rulebook, Side, Winner};
use avoider_search::Options;
use avoider_search::driver::Means;
use avoider_search::techniques::Technique;
use avoider_search::theory::Searcher;
use std::sync::{Arc, OnceLock};

/// An instance made ready for one kind of game, at any bias and under either rules.
#[derive(Clone)]
pub struct Prepared {
    instance: Arc<Instance>,
    game: Game,
    /// For the search by residuals, if that suits the instance.
    lists: Option<Lists>,
    /// For the search by positions. It is made when first needed.
    for_positions: Arc<OnceLock<Arc<dyn avoider_positions::Prepared>>>,
}

impl Prepared {
    /// Lists the sets of a small instance, where that pays.
    pub fn new(instance: &Arc<Instance>, game: Game, watch: &Watch) -> Prepared {
        assert!(instance.size() <= MAX_SOLVED);
        let needed = if let Instance::Sets(system) = &**instance { system.needed } else { 1 };
        let lists =
            avoider_positions::for_residuals(instance, watch).map(|sets| Lists { sets, needed });
        Prepared { instance: Arc::clone(instance), game, lists, for_positions: Arc::default() }
    }

    fn for_positions(&self, watch: &Watch) -> &Arc<dyn avoider_positions::Prepared> {
        self.for_positions
            .get_or_init(|| avoider_positions::prepare(&self.instance, self.game, watch))
    }

    /// Whether these elements include one of a side's sets.
    pub fn contains(&self, side: Side, set: Elements, watch: &Watch) -> Result<bool> {
        match (&self.lists, &*self.instance) {
            (Some(lists), _) => {
                let mut owned =
                    lists.sets[side as usize].iter().filter(|listed| listed.is_within(set));
                Ok(owned.nth(lists.needed as usize - 1).is_some())
            }
            (None, Instance::Sets(_)) => Ok(self.instance.counts_for(side, set)),
            (None, Instance::Graph(..)) => self.for_positions(watch).contains(set, watch),
        }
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
        let known = self.for_positions.get().map(|prepared| prepared.symmetries());
        known.unwrap_or_else(|| avoider_positions::symmetries(&self.instance))
    }

    /// The number of elements.
    pub(crate) fn size(&self) -> usize {
        self.instance.size()
    }

    /// The lists, if this game is searched by residuals.
    pub(crate) fn lists_for(&self, rulebook: Rulebook, options: Options) -> Option<&Lists> {
        let techniques = options.techniques;
        let can_count = rulebook.game == Game::MakerBreaker && !options.proves;
        // Only the search by residuals follows a fixed order.
        let is_wanted = techniques.has(Technique::Threats) && techniques.has(Technique::Residuals)
            || rulebook.fixed_order.is_some();
        self.lists.as_ref().filter(|lists| {
            is_wanted && (lists.needed == 1 || can_count) && avoider_residuals::handles(rulebook)
        })
    }

    /// A family's minimal graphs, unless they are too many to find.
    pub(crate) fn listed(&self, watch: &Watch) -> Option<Lists> {
        Some(Lists::new(self.for_positions(watch).list()?, 1))
    }

    /// The sets of the dual game, if they are few.
    pub(crate) fn dual(&self) -> Option<Lists> {
        dual::lists(&self.instance)
    }

    /// The dual game as a family of graphs, where the sets are stars.
    pub(crate) fn touching(&self) -> Option<Arc<Instance>> {
        dual::touching(&self.instance).map(Arc::new)
    }

    /// Whether the dual game may have fewer sets.
    pub(crate) fn has_dual(&self) -> bool {
        let Instance::Sets(system) = &*self.instance else { return true };
        system.needed == 1
            && system.dual.as_ref().is_some_and(|dual| dual.sets().len() < system.sets().len())
    }

    /// A search with an empty table.
    pub(crate) fn searcher(&self, rulebook: Rulebook, means: Means) -> Result<Box<dyn Searcher>> {
        match self.lists_for(rulebook, means.options) {
            Some(lists) => Ok(avoider_residuals::searcher(lists, self.size(), rulebook, means)),
            None if rulebook.fixed_order.is_some() => {
                means.watch.check()?;
                bail!(Limit, "the sets are too many to search")
            }
            None => Ok(Arc::clone(self.for_positions(&means.watch)).searcher(rulebook, means)),
        }
    }
}
