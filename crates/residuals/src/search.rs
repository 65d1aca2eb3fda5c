//! What every theory has at hand: the table, the claims, the limits and the techniques in use.

use crate::bookmarks::Bookmarks;
use crate::claims::Claims;
use crate::endings::{self, Ending, Endings};
use crate::influence::{Influence, Order, Pairs, Urgency};
use crate::key::{Key, Outcome, Terms};
use crate::mirror::Mirror;
use crate::proof::{Link, Reason, Rule};
use crate::relabel::Renaming;
use crate::table::Table;
use avoider_basics::bits::{Bits, MAX_SOLVED};
use avoider_basics::limits::Watch;
use avoider_rules::{Aim, Rulebook, Rules, Side, TurnOrder, state};
use avoider_search::driver::Driver;
pub use avoider_search::halt::Answer;
use avoider_search::halt::Halt;
use avoider_search::techniques::{Technique, Techniques};
use avoider_search::theory::{Table as _, Theory};
use avoider_search::thread::Thread;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A position of so few elements and two lists is solved sooner than it is found in a large table.
const MOST_UNSTORED: u32 = 6;
/// Renaming costs about as much as so many positions.
const RENAMING_COST: u64 = 16;
/// Before there is any experience, one renaming in so many is expected to find its position.
const FIRST_RENAMINGS: u64 = 2;
/// A sum of up to 2^30 terms has a relative error far below this.
const ROUNDING_MARGIN: f64 = 1e-6;

/// What the positions of one size have taken, and how often renaming has spared that.
#[derive(Clone, Copy, Default)]
struct Effort {
    searches: u64,
    positions: u64,
    renamings: u64,
    hits: u64,
}

/// How often a shortcut could have been tried, and how often it has worked.
#[derive(Clone, Copy, Default)]
pub struct Attempts {
    chances: u64,
    pub successes: u64,
}

impl Attempts {
    /// A shortcut that works less than one time in five is tried only now and then.
    #[inline(always)]
    pub fn is_worth_another(&mut self) -> bool {
        self.chances += 1;
        self.chances <= 16 + 5 * self.successes || self.chances.is_multiple_of(16)
    }
}

/// What the threads share.
pub struct Shared<const N: usize> {
    pub driver: Arc<Driver>,
    pub table: Table<N>,
    /// How many sets decide the game.
    pub needed: u32,
    pub bookmarks: Bookmarks,
    /// They are kept only for a proof.
    pub claims: Option<Mutex<Claims>>,
    /// It is looked for once a search has proved to be long.
    pub mirror: OnceLock<Option<Mirror>>,
}

impl<const N: usize> Shared<N> {
    #[inline(always)]
    pub fn claims(&self) -> Option<MutexGuard<'_, Claims>> {
        Some(self.claims.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// One thread's search.
pub struct Search<const N: usize> {
    pub shared: Arc<Shared<N>>,
    pub turns: TurnOrder,
    pub thread: Thread,
    pub urgency: Urgency,
    /// Maker does best to look at the smallest sets far more than Breaker does.
    pub makers_urgency: Urgency,
    pub breakers_urgency: Urgency,
    /// A set's weight in the potential, for each size.
    pub potential: [f64; MAX_SOLVED + 1],
    /// Whether the game may end before the board is full.
    pub is_limited: bool,
    /// For each number of elements, how it has paid to look at just the small sets.
    pub relaxing: [Attempts; MAX_SOLVED + 1],
    /// The same for looking for a pairing of Avoider's.
    pub pairing: [Attempts; MAX_SOLVED + 1],
    /// A pairing of an earlier position in the line of play.
    pub pairs_in_hand: Pairs,
    /// The side whose sets the question is about.
    owner: Option<Side>,
    aim: Aim,
    techniques: Techniques,
    /// Whether the next position is put off if another thread is searching it.
    may_defer: bool,
    /// Whether a claim could not be kept.
    has_lost_claim: bool,
    endings: Endings,
    efforts: [Effort; MAX_SOLVED + 1],
}

impl<const N: usize> Theory for Search<N> {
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

impl<const N: usize> Search<N> {
    pub fn new(rulebook: Rulebook, shared: &Arc<Shared<N>>) -> Self {
        let driver = &shared.driver;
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
            shared: Arc::clone(shared),
            is_limited: false,
            aim,
            relaxing: [Attempts::default(); _],
            pairing: [Attempts::default(); _],
            pairs_in_hand: Pairs::new(),
            techniques: driver.techniques,
            may_defer: false,
            has_lost_claim: false,
            endings: Endings::new(),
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
        let mut claims = self.shared.claims()?;
        let link = claims.add(reason.rule as u8, reason.picks, reason.pairs, reason.from);
        self.has_lost_claim = claims.check().is_err();
        link
    }

    /// A claim whose picks are a set.
    #[inline(always)]
    pub fn claim_set(&mut self, rule: Rule, set: Bits<N>, from: &[Link]) -> Link {
        self.shared.claims.as_ref()?;
        self.claim(Reason::new(rule, &Order::from_iter(set.members()), from))
    }

    pub fn watch(&self) -> &Watch {
        &self.thread.driver.watch
    }

    /// Counts work on so many sets, and halts when the search should not go on.
    #[inline(always)]
    pub fn step(&mut self, sets: usize) -> Answer<()> {
        if self.has_lost_claim {
            self.shared.claims().map_or(Ok(()), |claims| claims.check())?;
        }
        self.thread.step(sets)
    }

    /// The result of searching a move; or, with `may_defer`, None if another thread is searching it.
    #[inline(always)]
    pub fn unless_busy<T>(
        &mut self,
        may_defer: bool,
        after: impl FnOnce(&mut Self) -> Answer<T>,
    ) -> Answer<Option<T>> {
        self.may_defer = may_defer;
        let answer = after(self);
        self.may_defer = false;
        match answer {
            Err(Halt::Busy) => Ok(None),
            answer => answer.map(Some),
        }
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
        self.remember_needing(1, lists, details, support, solve)
    }

    /// The same where it takes so many sets to decide the game.
    #[inline(always)]
    pub fn remember_needing(
        &mut self,
        needed: u32,
        lists: [&[Bits<N>]; 2],
        details: Bits<N>,
        support: Bits<N>,
        solve: impl FnMut(&mut Self) -> Answer<Outcome<N>>,
    ) -> Answer<Outcome<N>> {
        self.step(lists[0].len() + lists[1].len())?;
        let may_defer = std::mem::take(&mut self.may_defer);
        // A claim may use the biases, so the two sides share positions only if theirs are equal.
        let is_swapped = self.p() != self.turns.bias(Side::P);
        if support.count() <= endings::MOST_ELEMENTS
            && lists[1].is_empty()
            && needed == 1
            && self.uses(Technique::Table)
        {
            return self.remember_ending(
                Ending::new(lists[0], support, details, is_swapped),
                support,
                solve,
            );
        }
        let terms = Terms { is_swapped, needed };
        let has_table =
            self.uses(Technique::Table) && (needed > 1 || support.count() > MOST_UNSTORED);
        let key = has_table.then(|| Key::new(lists, details, terms));
        if let Some(outcome) = key.and_then(|key| self.shared.table.get(&key)) {
            return Ok(outcome);
        }
        let size = support.count() as usize;
        let renaming =
            (has_table && self.is_worth_renaming(size)).then(|| Renaming::of(lists, support));
        let images = renaming.as_ref().map(|renaming| lists.map(|sets| renaming.apply(sets)));
        let renamed =
            images.as_ref().map(|[first, second]| Key::new([first, second], details, terms));
        let renamed = renaming.as_ref().zip(renamed);
        self.efforts[size].renamings += u64::from(renamed.is_some());
        if let Some((renaming, key)) = &renamed
            && let Some(outcome) = self.shared.table.get(key)
        {
            self.efforts[size].hits += 1;
            return Ok(self.carried_over(outcome, |e| renaming.backward(e), renaming.pairs()));
        }
        let alias = renamed.map(|(_, key)| key);
        if may_defer && [key, alias].iter().flatten().any(|key| self.is_busy(key)) {
            return Err(Halt::Busy);
        }
        let before = self.thread.positions;
        let outcome = self.busy_with(
            alias.as_ref(),
            #[inline(always)]
            |search| search.search(key.as_ref(), solve),
        )?;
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

    /// The same for a position with few elements.
    #[inline(always)]
    fn remember_ending(
        &mut self,
        ending: Ending,
        support: Bits<N>,
        solve: impl FnMut(&mut Self) -> Answer<Outcome<N>>,
    ) -> Answer<Outcome<N>> {
        let rank = |e: u8| endings::rank(support, e);
        if let Some(outcome) = self.endings.get(&ending) {
            let here = |rank: u8| support.members().nth(rank.into()).expect("it has so many");
            return Ok(self.carried_over(outcome, here, support.members().map(|e| [e, rank(e)])));
        }
        let outcome = self.search(None, solve)?;
        let kept = self.carried_over(outcome, rank, support.members().map(|e| [rank(e), e]));
        self.endings.put(ending, kept);
        Ok(outcome)
    }

    #[inline(always)]
    fn is_worth_renaming(&self, size: usize) -> bool {
        let Effort { searches, positions, renamings, hits } = self.efforts[size];
        let gain = positions as f64 * (hits + 1) as f64;
        let cost = (searches * RENAMING_COST) as f64 * (renamings + FIRST_RENAMINGS) as f64;
        self.uses(Technique::Symmetry) && gain >= cost
    }

    /// The outcome of another position, for this one. `here` gives this one's name for each element
    /// of the other, and `there` pairs each of this one's names with the other's.
    #[inline(always)]
    fn carried_over<const FROM: usize, const TO: usize>(
        &mut self,
        outcome: Outcome<FROM>,
        here: impl Fn(u8) -> u8,
        there: impl Iterator<Item = [u8; 2]>,
    ) -> Outcome<TO> {
        let link = outcome.link.and_then(|_| {
            self.claim(
                Reason::new(Rule::Relabel, &[], &[outcome.link]).with(&Pairs::from_iter(there)),
            )
        });
        Outcome {
            zone: outcome.zone.members().map(&here).collect(),
            best: outcome.best.map(here),
            link,
            value: outcome.value,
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
