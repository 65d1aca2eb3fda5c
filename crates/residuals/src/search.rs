//! What every theory has at hand: the table, the claims, the limits and the techniques in use.

use crate::influence::{Influence, Order, Pairs, Urgency};
use crate::proof::{Claims, Link, Reason, Rule};
use crate::relabel::Renaming;
use crate::table::{Key, Outcome, Table};
use avoider_basics::bits::{Bits, MAX_SOLVED};
use avoider_basics::limits::Watch;
use avoider_rules::{Aim, Rulebook, Rules, Side, TurnOrder, state};
use avoider_search::driver::Driver;
pub use avoider_search::halt::Answer;
use avoider_search::techniques::{Technique, Techniques};
use avoider_search::theory::{Table as _, Theory};
use avoider_search::thread::Thread;
use std::sync::Arc;

/// A position of so few elements is solved sooner than it is found in a large table.
const MOST_UNSTORED: u32 = 6;
/// Renaming costs as much as several positions, so it is for sizes that have taken so many each.
const WORTH_RENAMING: u64 = 32;
/// A sum of up to 2^30 terms has a relative error far below this.
const ROUNDING_MARGIN: f64 = 1e-6;
/// How many of Avoider's likeliest moves are tried as replies.
pub const REPLIES_TRIED: usize = 4;

/// How many positions of one size were searched, and how many positions that took in all.
#[derive(Clone, Copy, Default)]
struct Effort {
    searches: u64,
    positions: u64,
}

/// How often a shortcut could have been tried, and how often it has worked.
#[derive(Clone, Copy, Default)]
pub struct Attempts {
    chances: u64,
    pub successes: u64,
}

impl Attempts {
    /// A shortcut that works less than one time in ten is tried only now and then.
    #[inline(always)]
    pub fn is_worth_another(&mut self) -> bool {
        self.chances += 1;
        self.chances <= 16 + 10 * self.successes || self.chances.is_multiple_of(16)
    }
}

pub struct Search<const N: usize> {
    pub turns: TurnOrder,
    pub thread: Thread,
    pub urgency: Urgency,
    /// Maker does best to look at the smallest sets far more than Breaker does.
    pub makers_urgency: Urgency,
    pub breakers_urgency: Urgency,
    /// A set's weight in the potential, for each size.
    pub potential: [f64; MAX_SOLVED + 1],
    pub claims: Option<Claims>,
    /// Whether the game may end before the board is full.
    pub is_limited: bool,
    /// For each number of elements, how it has paid to look at just the small sets.
    pub relaxing: [Attempts; MAX_SOLVED + 1],
    /// A pairing of an earlier position in the line of play.
    pub pairs_in_hand: Pairs,
    /// The side whose sets the question is about.
    owner: Option<Side>,
    aim: Aim,
    techniques: Techniques,
    table: Arc<Table<N>>,
    efforts: [Effort; MAX_SOLVED + 1],
}

impl<const N: usize> Theory for Search<N> {
    type Table = Table<N>;

    #[inline(always)]
    fn table(&self) -> &Table<N> {
        &self.table
    }

    #[inline(always)]
    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }
}

impl<const N: usize> Search<N> {
    pub fn new(
        rulebook: Rulebook,
        driver: &Arc<Driver>,
        table: Arc<Table<N>>,
        proves: bool,
    ) -> Self {
        let aim = rulebook.game.aim();
        Search {
            turns: state::turn_order(rulebook),
            owner: None,
            potential: [0.0; _],
            thread: Thread::new(driver),
            urgency: Urgency::new(match (aim, rulebook.rules) {
                (Aim::Avoid, Rules::Monotone) => 8.0,
                _ => 2.0,
            }),
            makers_urgency: Urgency::new(5.0),
            breakers_urgency: Urgency::new(1.6),
            claims: proves.then(|| Claims::within(driver.watch.memory())),
            is_limited: false,
            aim,
            relaxing: [Attempts::default(); _],
            pairs_in_hand: Pairs::new(),
            techniques: driver.techniques,
            table,
            efforts: [Effort::default(); _],
        }
    }

    /// Has the questions be about this side's sets.
    pub fn set_owner(&mut self, owner: Side) {
        if self.owner.replace(owner) != Some(owner) {
            let [p, q] = [self.p(), self.q()].map(f64::from);
            let base = match self.aim {
                Aim::Complete => (1.0 + q).powf(1.0 / p),
                Aim::Avoid => 1.0 + 1.0 / p,
            };
            self.potential = std::array::from_fn(|size| base.powi(-(size as i32)));
        }
    }

    /// The bias of the side whose sets the question is about.
    #[inline(always)]
    pub fn p(&self) -> u32 {
        self.turns.bias(self.owner.unwrap_or_default())
    }

    /// The other side's.
    #[inline(always)]
    pub fn q(&self) -> u32 {
        self.turns.bias(self.owner.unwrap_or_default().other())
    }

    /// A potential that is computed to be below this is truly below the weight of a set of this size.
    #[inline(always)]
    pub fn bound(&self, size: u32) -> f64 {
        self.potential[size as usize] * (1.0 - ROUNDING_MARGIN)
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// The order in which to try some elements, given the order by weight.
    #[inline(always)]
    pub fn tried(&self, mut by_weight: Order) -> Order {
        if !self.uses(Technique::Ordering) {
            by_weight.sort_unstable();
        }
        by_weight
    }

    /// The order in which to try some elements.
    #[inline(always)]
    pub fn order(&self, influence: &Influence<N>, elements: Bits<N>) -> Order {
        self.tried(influence.order(elements, self.aim))
    }

    #[inline(always)]
    pub fn claim(&mut self, reason: Reason) -> Link {
        self.claims.as_mut()?.add(reason)
    }

    /// A claim whose picks are a set.
    #[inline(always)]
    pub fn claim_set(&mut self, rule: Rule, set: Bits<N>, from: &[Link]) -> Link {
        self.claims.as_mut()?.add_set(rule, set, from)
    }

    pub fn watch(&self) -> &Watch {
        &self.thread.driver.watch
    }

    /// Counts work on so many sets, and halts when the search should not go on.
    #[inline(always)]
    pub fn step(&mut self, sets: usize) -> Answer<()> {
        if let Some(claims) = &self.claims {
            claims.check_room()?;
        }
        self.thread.step(sets)
    }

    /// Looks a position up, or else solves it and stores the outcome. `details` is all that its value
    /// depends on beside the residuals. Its zone and its best move have to be within
    /// `support`, the elements of its sets.
    #[inline(always)]
    pub fn remember(
        &mut self,
        lists: [&[Bits<N>]; 2],
        details: Bits<N>,
        support: Bits<N>,
        solve: impl FnMut(&mut Self) -> Answer<Outcome<N>>,
    ) -> Answer<Outcome<N>> {
        self.step(lists[0].len() + lists[1].len())?;
        // A claim may use the biases, so the two sides share positions only if theirs are equal.
        let is_swapped = self.p() != self.turns.bias(Side::P);
        let has_table = self.uses(Technique::Table) && support.count() > MOST_UNSTORED;
        let key = has_table.then(|| Key::new(lists, details, is_swapped));
        if let Some(outcome) = key.and_then(|key| self.table.get(&key)) {
            return Ok(outcome);
        }
        let size = support.count() as usize;
        let renaming =
            (has_table && self.is_worth_renaming(size)).then(|| Renaming::of(lists, support));
        let images = renaming.as_ref().map(|renaming| lists.map(|sets| renaming.apply(sets)));
        let renamed =
            images.as_ref().map(|[first, second]| Key::new([first, second], details, is_swapped));
        let renamed = renaming.as_ref().zip(renamed);
        if let Some((renaming, key)) = &renamed
            && let Some(outcome) = self.table.get(key)
        {
            return Ok(self.carried_over(outcome, |e| renaming.backward(e), renaming.pairs()));
        }
        let before = self.thread.positions;
        let outcome = self.search(key.as_ref(), solve)?;
        let positions = self.thread.positions - before;
        self.efforts[size].searches += 1;
        self.efforts[size].positions += positions;
        if let Some((renaming, key)) = &renamed {
            let back = renaming.pairs().map(|[old, new]| [new, old]);
            let outcome = self.carried_over(outcome, |e| renaming.forward(e), back);
            self.store(key, outcome, positions);
        }
        Ok(outcome)
    }

    #[inline(always)]
    fn is_worth_renaming(&self, size: usize) -> bool {
        let Effort { searches, positions } = self.efforts[size];
        self.uses(Technique::Symmetry) && positions >= searches * WORTH_RENAMING
    }

    /// The outcome of another position, for this one. `here` gives this one's name for each element
    /// of the other, and `there` pairs each of this one's names with the other's.
    fn carried_over(
        &mut self,
        outcome: Outcome<N>,
        here: impl Fn(u8) -> u8,
        there: impl Iterator<Item = [u8; 2]>,
    ) -> Outcome<N> {
        let link = outcome.link.and_then(|_| {
            self.claim(
                Reason::new(Rule::Relabel, &[], &[outcome.link]).with(&Vec::from_iter(there)),
            )
        });
        Outcome {
            zone: outcome.zone.members().map(&here).collect(),
            best: outcome.best.map(here),
            link,
            ..outcome
        }
    }
}

impl<const N: usize> Outcome<N> {
    /// The outcome of a position with no move to name.
    #[inline(always)]
    pub fn new(value: bool, zone: Bits<N>, link: Link) -> Self {
        Outcome { value, zone, best: None, link }
    }

    /// That of a leaf, which the checker sees for itself.
    #[inline(always)]
    pub fn leaf(value: bool) -> Self {
        Outcome::new(value, Bits::EMPTY, None)
    }
}

/// The moves that a loser has tried, with the claims that refute them.
#[derive(Default)]
pub struct Refuted {
    pub picks: Order,
    pub from: smallvec::SmallVec<[Link; 16]>,
    /// Each move that was skipped, with one that is at least as good.
    pub dominated: Pairs,
}

impl Refuted {
    #[inline(always)]
    pub fn add(&mut self, pick: u8, link: Link) {
        self.picks.push(pick);
        self.from.push(link);
    }

    /// Skips a move of Avoider's or Enforcer's if one that has failed is at least as good.
    #[inline(always)]
    pub fn skips<const N: usize>(
        &mut self,
        search: &Search<N>,
        influence: &Influence<N>,
        pick: u8,
    ) -> bool {
        let better = self.picks.iter().find(|&&tried| influence.companions[tried].has(pick));
        let better = better.filter(|_| search.uses(Technique::Dominance));
        self.dominated.extend(better.map(|&better| [pick, better]));
        better.is_some()
    }

    #[inline(always)]
    pub fn claim<const N: usize>(&self, search: &mut Search<N>) -> Link {
        search.claim(Reason::new(Rule::Each, &self.picks, &self.from).with(&self.dominated))
    }
}
