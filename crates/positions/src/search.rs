//! What one thread of a search has at hand, and what the threads share.

use crate::contraction;
use crate::hypergraph::Hypergraph;
use crate::key::{Details, Key};
use crate::live::{ByMissing, LiveSets};
use crate::table::Table;
use avoider_basics::bits::Bits;
use avoider_rules::{Aim, Game, Move, Rulebook, Rules, Side, TurnOrder, state};
use avoider_search::driver::Driver;
pub use avoider_search::halt::Answer;
use avoider_search::halt::Halt;
use avoider_search::techniques::{Technique, Techniques};
use avoider_search::theory::Theory;
use avoider_search::thread::Thread;
use smallvec::SmallVec;
use std::sync::Arc;

/// Running through so many listed sets here costs about as much as the driver takes one to cost.
const CHEAP_SETS: usize = 8;

/// What a position costs beside its tests, in the steps that a clock counts.
pub const STEPS_PER_POSITION: usize = 24;

/// Heavy sets should decide the order of moves almost alone, so these bases are much steeper than
/// the potentials'. They gave the fewest positions on K7 to K9.
const ORDERING_BASE_TO_COMPLETE: f32 = 4.5;
const ORDERING_BASE_TO_AVOID: f32 = 8.0;
/// Leaves room above for sums, and below for sets that lack many elements.
const HEAVIEST: f32 = 1e18;

/// The moves of a position. Up to K10 they stay off the heap.
pub type Moves = SmallVec<[Move; 48]>;

/// What the threads share.
pub struct Shared<const N: usize> {
    pub driver: Arc<Driver>,
    pub rulebook: Rulebook,
    pub table: Table<N>,
    /// A set's weight in the theory's potential, if it is that of the side with bias p, or q.
    pub potentials: [ByMissing<f64>; 2],
    /// A set's weight in the order of moves.
    pub urgency: ByMissing<f32>,
    /// No safe set is larger, by a theorem or by a computation.
    pub most_safe: Option<u32>,
}

impl<const N: usize> Shared<N> {
    /// In the potential, each missing element divides a set's weight by that side's base.
    pub fn new(rulebook: Rulebook, potential_bases: [f64; 2], driver: Arc<Driver>) -> Self {
        let ordering_base = match rulebook.game.aim() {
            Aim::Complete => ORDERING_BASE_TO_COMPLETE,
            Aim::Avoid => ORDERING_BASE_TO_AVOID,
        };
        let mut urgency: ByMissing<f32> = [HEAVIEST; _];
        for missing in 1..urgency.len() {
            urgency[missing] = urgency[missing - 1] / ordering_base;
        }
        let weights = |base: f64| std::array::from_fn(|missing| base.powi(-(missing as i32)));
        let subsumes = (rulebook.game, rulebook.rules) == (Game::AvoiderEnforcer, Rules::Monotone)
            && [Technique::Threats, Technique::Dominance]
                .iter()
                .all(|&used| driver.techniques.has(used));
        let table = Table::new(driver.table_bytes, driver.threads, subsumes);
        let potentials = potential_bases.map(weights);
        Shared { driver, rulebook, table, potentials, urgency, most_safe: None }
    }
}

/// One thread's search.
pub struct Search<'a, const N: usize> {
    pub shared: &'a Shared<N>,
    pub sets: LiveSets<'a, N>,
    pub turns: TurnOrder,
    pub thread: Thread,
    /// The search halts for its budget once its clock has counted so many steps.
    pub patience: u64,
    techniques: Techniques,
}

impl<const N: usize> Theory for Search<'_, N> {
    type Table = Table<N>;

    #[inline(always)]
    fn table(&self) -> &Table<N> {
        &self.shared.table
    }

    #[inline(always)]
    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(hypergraph: &'a Hypergraph<N>, shared: &'a Shared<N>) -> Self {
        Search {
            shared,
            sets: LiveSets::new(hypergraph, &shared.driver.watch),
            turns: state::turn_order(shared.rulebook),
            thread: Thread::new(&shared.driver),
            patience: u64::MAX,
            techniques: shared.driver.techniques,
        }
    }

    #[inline(always)]
    pub fn p(&self) -> u32 {
        self.turns.bias(Side::P)
    }

    #[inline(always)]
    pub fn q(&self) -> u32 {
        self.turns.bias(Side::Q)
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// The key of two sets, up to the symmetries of the board.
    #[inline(always)]
    pub fn key(&self, sets: [Bits<N>; 2], details: Details) -> Key<N> {
        let symmetry = &self.sets.hypergraph.symmetry;
        Key::new(if self.uses(Technique::Symmetry) { symmetry.normal(sets) } else { sets }, details)
    }

    /// The key of a position in which only one side's sets count. `details` is given the family's mark.
    #[inline(always)]
    pub fn key_of_one_side(
        &self,
        own: Bits<N>,
        free: Bits<N>,
        details: impl FnOnce(bool) -> Details,
    ) -> Key<N> {
        if self.sets.guide.as_ref().is_some_and(|guide| guide.fixes_all_names(own)) {
            return Key::new([own, free], details(false));
        }
        let (representative, mark) = self.representative(own, free);
        let edges = self.sets.hypergraph.contractible(self.techniques);
        match edges.and_then(|edges| contraction::multigraph(edges, own, free)) {
            Some(multigraph) => Key::new(multigraph.sets, details(mark)),
            None => self.key([representative, free], details(mark)),
        }
    }

    /// What may stand for `own` in a key: a set and a mark that leave the same game on `free`.
    #[inline(always)]
    pub fn representative(&self, own: Bits<N>, free: Bits<N>) -> (Bits<N>, bool) {
        match self.uses(Technique::Dominance) {
            true => self.sets.hypergraph.oracle.representative(own, free),
            false => (own, false),
        }
    }

    /// Counts a step of work, and halts when the search should not go on.
    #[inline(always)]
    pub fn step(&mut self) -> Answer<()> {
        let sets = self.sets.listed().len() / CHEAP_SETS;
        if self.sets.clock.add(STEPS_PER_POSITION + sets) > self.patience {
            return Err(Halt::Budget);
        }
        self.thread.step(sets)
    }

    /// A result, unless a test that it may rest on has given up.
    #[inline(always)]
    pub fn trusted<R>(&self, result: R) -> Answer<R> {
        self.sets.clock.check()?;
        Ok(result)
    }
}
