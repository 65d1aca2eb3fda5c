//! The search that all games share: the table, the order of moves, and the sharing of work.
//!
//! Every question is yes or no: does the side with bias p reach his goal? A [`Theory`] says what the
//! moves are and when the answer is known.
//!
//! Threads all start at the root and meet in the table. One that comes to a position that another
//! is working on puts it off and tries the next move first.

use crate::board::{Board, Sets};
use crate::position::{Key, Position};
use crate::table::Table;
use crate::techniques::{Technique, Techniques};
use crate::theory::Theory;
use crate::word::{Word, tuned};
use avoider_core::Error;
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Side, Terms};
use avoider_core::state::quota;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The clock and the other threads are consulted once in so many steps.
const STEPS_PER_POLL: u64 = 256;
/// With so few elements left, searching again is quicker than a miss in the processor's cache.
const MOST_UNTABLED: u32 = 5;
const BUSY_SLOTS: usize = 1 << 12;

/// Stands for ending the turn, among the elements in a list of moves.
pub const PASS: u8 = u8::MAX;
pub type Moves = SmallVec<[u8; 48]>;

/// Why a search was left unfinished. Nothing is stored on the way out.
pub enum Halt {
    Limit(Box<Error>),
    /// Another thread has the answer at the root.
    Finished,
    /// Another thread has the answer at this depth of the current line.
    Solved(usize, bool),
}

pub type Answer<T = bool> = Result<T, Halt>;

/// What the threads share.
pub struct Shared<W> {
    pub terms: Terms,
    pub techniques: Techniques,
    pub table: Table<W>,
    pub watch: Watch,
    pub positions: AtomicU64,
    pub finished: AtomicBool,
    /// The hashes of positions being searched. It is empty if there is one thread.
    busy: Vec<AtomicU64>,
}

impl<W: Word> Shared<W> {
    pub fn new(
        terms: Terms,
        techniques: Techniques,
        bytes: u64,
        threads: usize,
        watch: Watch,
    ) -> Shared<W> {
        let parallel = threads > 1 && techniques.has(Technique::Table);
        let busy = (0..if parallel { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        Shared {
            terms,
            techniques,
            table: Table::new(bytes, threads),
            watch,
            positions: 0.into(),
            finished: false.into(),
            busy,
        }
    }
}

/// One thread's search.
pub struct Search<'a, W: Word> {
    pub shared: &'a Shared<W>,
    pub sets: Sets<'a, W>,
    pub p: u8,
    pub q: u8,
    /// The weight of a set by its number of missing elements, in the potential and in ordering.
    pub powers: [f64; 129],
    ordering_powers: [f32; 129],
    line: Vec<Key<W>>,
    steps: u64,
    polls: u64,
    /// Positions searched, and how many of them the shared count has.
    positions: (u64, u64),
}

impl<'a, W: Word> Search<'a, W> {
    pub fn new(board: &'a Board<W>, shared: &'a Shared<W>) -> Search<'a, W> {
        let [p, q] = [Side::Avoider, Side::Enforcer].map(|side| quota(shared.terms, side));
        // Ordering works best with a much steeper weight than the potential's.
        let (base, ordering_base) = match shared.terms.game {
            Game::MakerBreaker => ((1.0 + f64::from(q)).powf(1.0 / f64::from(p)), 4.5),
            _ => (1.0 + 1.0 / f64::from(p), 8.0),
        };
        let powers = std::array::from_fn(|missing| base.powi(-(missing as i32)));
        let mut ordering_powers = [1e18; 129];
        (1..129).for_each(|missing| {
            ordering_powers[missing] = ordering_powers[missing - 1] / ordering_base
        });
        Search {
            shared,
            sets: Sets::new(board),
            p,
            q,
            powers,
            ordering_powers,
            line: Vec::new(),
            steps: 0,
            polls: 0,
            positions: (0, 0),
        }
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.shared.techniques.has(technique)
    }

    /// Whether the side with bias p reaches his goal from here.
    #[inline(always)]
    pub fn wins<T: Theory>(&mut self, position: Position<W>) -> Answer {
        Ok(self.attempt::<T>(position, false)? == Some(true))
    }

    /// The same; but if `polite`, None when another thread is searching the position.
    #[inline(always)]
    fn attempt<T: Theory>(
        &mut self,
        mut position: Position<W>,
        polite: bool,
    ) -> Answer<Option<bool>> {
        if let Some(value) = T::settle(self, &mut position) {
            return Ok(Some(value));
        }
        let mark = self.sets.mark();
        let answer = visit::<W, T>(self, position, polite);
        self.sets.restore(mark);
        answer
    }

    /// The first of the moves found to lead to `wanted`, if any does.
    #[inline(always)]
    pub fn find<T: Theory>(
        &mut self,
        position: Position<W>,
        moves: &[u8],
        wanted: bool,
    ) -> Answer<Option<u8>> {
        let (mut later, mut polite) = (Moves::new(), false);
        for &step in moves {
            let child = T::child(self, position, step);
            match self.attempt::<T>(child, polite)? {
                Some(value) if value == wanted => return Ok(Some(step)),
                // Once a move has failed, the rest are likely to be needed too.
                Some(_) => polite = true,
                None => later.push(step),
            }
        }
        for step in later {
            let child = T::child(self, position, step);
            if self.wins::<T>(child)? == wanted {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The value of a position in which the mover has just these moves.
    #[inline(always)]
    pub fn choose<T: Theory>(&mut self, position: Position<W>, moves: &[u8]) -> Answer {
        let wanted = position.mover == Side::Avoider;
        Ok(self.find::<T>(position, moves, wanted)?.is_some() == wanted)
    }

    #[inline(always)]
    pub fn key(&self, position: Position<W>, (own, mark): (W, bool)) -> Key<W> {
        let sets = [own, position.rest];
        position.key(
            if self.uses(Technique::Symmetry) {
                self.sets.board.symmetry.normal(sets)
            } else {
                sets
            },
            mark,
        )
    }

    /// The elements of `among`, most promising first. With `prune`, dominated ones are left out.
    ///
    /// If every live set with d also has e, then swapping d and e in a line of play shows that e is
    /// at least as good to own for Maker and Breaker, and d for Avoider and Enforcer.
    #[inline(always)]
    pub fn order(&self, own: W, free: W, among: W, prune: bool) -> Moves {
        let prune = prune && self.uses(Technique::Dominance);
        if !among.without_lowest().any() || !prune && !self.uses(Technique::Ordering) {
            return among.members().collect();
        }
        let (mut weights, mut companions) = ([0.0; 128], [W::EMPTY; 128]);
        self.sets.weigh(own, free, &self.ordering_powers, &mut weights, &mut companions);
        let (greedy, mut kept) = (self.shared.terms.game == Game::MakerBreaker, among);
        for d in among.members().filter(|_| prune) {
            let above = companions[usize::from(d)].without(d) & kept;
            if kept.has(d) && above.any() {
                kept &= if greedy { !W::bit(d) } else { !above };
            }
        }
        let rank = |e: u8| {
            let weight = if self.uses(Technique::Ordering) {
                weights[usize::from(e)].to_bits() >> 7
            } else {
                0
            };
            (if greedy { !weight } else { weight }) << 8 | u32::from(e)
        };
        let mut ranks: SmallVec<[u32; 64]> = kept.members().map(rank).collect();
        ranks.sort_unstable();
        ranks.iter().map(|&rank| rank as u8).collect()
    }

    /// Counts a step of work, and halts when the search should not go on.
    #[inline(always)]
    pub fn step(&mut self) -> Answer<()> {
        self.steps += 1 + self.sets.alive().len() as u64 / 256;
        if self.steps >= STEPS_PER_POLL || self.sets.board.is_slow { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Answer<()> {
        (self.steps, self.polls) = (0, self.polls + 1);
        let (shared, positions) = (self.shared, self.flush());
        shared
            .watch
            .report("positions", positions, None)
            .map_err(|limit| Halt::Limit(Box::new(limit)))?;
        if shared.finished.load(Relaxed) {
            return Err(Halt::Finished);
        }
        if shared.busy.is_empty() || !self.polls.is_multiple_of(4) {
            return Ok(());
        }
        let solved = self
            .line
            .iter()
            .enumerate()
            .find_map(|(depth, key)| Some(Halt::Solved(depth, shared.table.get(key)?)));
        solved.map_or(Ok(()), Err)
    }

    /// Adds this thread's positions to the shared count, and returns that.
    pub fn flush(&mut self) -> u64 {
        let new = self.positions.0 - std::mem::replace(&mut self.positions.1, self.positions.0);
        self.shared.positions.fetch_add(new, Relaxed) + new
    }

    /// Looks a key up, or else computes its value and stores it.
    #[inline(always)]
    pub fn remember(
        &mut self,
        key: Key<W>,
        polite: bool,
        compute: impl FnOnce(&mut Self) -> Answer,
    ) -> Answer<Option<bool>> {
        let (shared, depth, before) = (self.shared, self.line.len(), self.positions.0);
        let tabled = self.uses(Technique::Table);
        if tabled && let Some(value) = shared.table.get(&key) {
            return Ok(Some(value));
        }
        let slot = shared.busy.get((key.hash >> 20) as usize % BUSY_SLOTS);
        if polite && slot.is_some_and(|slot| slot.load(Relaxed) == key.hash) {
            return Ok(None);
        }
        slot.inspect(|slot| slot.store(key.hash, Relaxed));
        self.positions.0 += 1;
        self.line.push(key);
        let answer = compute(self);
        self.line.pop();
        if let (Ok(value), true) = (&answer, tabled) {
            shared.table.put(&key, *value, self.positions.0 - before);
        }
        slot.inspect(|slot| slot.store(0, Relaxed));
        match answer {
            Err(Halt::Solved(at, value)) if at == depth => Ok(Some(value)),
            answer => answer.map(Some),
        }
    }
}

tuned! {
    fn visit<W: Word, T: Theory>(search: &mut Search<W>, mut position: Position<W>, polite: bool) -> Answer<Option<bool>> {
        search.step()?;
        if let Some(value) = T::reduce(search, &mut position) {
            return Ok(Some(value));
        }
        if T::choices(search, position) <= MOST_UNTABLED {
            search.positions.0 += 1;
            return T::expand(search, position).map(Some);
        }
        let key = search.key(position, T::essence(search, position));
        search.remember(key, polite, #[inline(always)] |search| T::expand(search, position))
    }
}
