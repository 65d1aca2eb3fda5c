//! What one thread of a search has at hand, and what the threads share.
//!
//! Threads all start at the root and meet in the table. One that comes to a position that another
//! is working on may defer it, and try the next move first.

use crate::hypergraph::Hypergraph;
use crate::key::{Details, Key};
use crate::live::{ByMissing, LiveSets};
use crate::table::Table;
use avoider_core::Error;
use avoider_core::bits::Bits;
use avoider_core::findings::{Findings, Solved, Subject, work_of};
use avoider_core::frontier::Frontier;
use avoider_core::limits::Watch;
use avoider_core::rules::{Aim, Move, Rulebook, Side, TurnOrder};
use avoider_core::state;
use avoider_core::techniques::{Technique, Techniques};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The clock and the other threads are consulted once in so many steps, about a tenth of a
/// millisecond.
const STEPS_PER_POLL: u64 = 256;
/// Running through so many listed sets costs about as much as a step.
const SETS_PER_STEP: u64 = 256;
/// Looking a whole line up in the table is dear, so only one poll in so many does it.
const POLLS_PER_LOOK_BACK: u64 = 4;
/// Far more than the positions that the threads can be in at once.
const BUSY_SLOTS: usize = 1 << 12;

/// Heavy sets should decide the order of moves almost alone, so these bases are much steeper than
/// the potentials'. They gave the fewest positions on K7 to K9.
const ORDERING_BASE_TO_COMPLETE: f32 = 4.5;
const ORDERING_BASE_TO_AVOID: f32 = 8.0;
/// Leaves room above for sums, and below for sets that lack many elements.
const HEAVIEST: f32 = 1e18;

/// The moves of a position. Up to K10 they stay off the heap.
pub type Moves = SmallVec<[Move; 48]>;

/// Why a search was left unfinished. Nothing is stored on the way out.
pub enum Halt {
    Limit(Box<Error>),
    /// It has had the positions that it was allowed.
    Budget,
    /// Another thread has the answer at the root.
    Finished,
    /// Another thread has found the value of a position on this thread's line.
    Solved {
        depth: usize,
        value: bool,
    },
}

impl From<Error> for Halt {
    #[cold]
    fn from(limit: Error) -> Halt {
        Halt::Limit(Box::new(limit))
    }
}

pub type Answer<T = bool> = Result<T, Halt>;

/// What the threads share.
pub struct Shared<const N: usize> {
    pub rulebook: Rulebook,
    pub techniques: Techniques,
    pub table: Table<N>,
    /// Where dear values are also noted, for a checkpoint or a cluster.
    pub findings: Option<Arc<Findings>>,
    pub watch: Watch,
    pub positions: AtomicU64,
    pub finished: AtomicBool,
    /// A set's weight in the theory's potential, if it is that of the side with bias p, or q.
    pub potentials: [ByMissing<f64>; 2],
    /// A set's weight in the order of moves.
    pub urgency: ByMissing<f32>,
    /// The hashes of positions being searched. It is empty if there is one thread.
    busy: Vec<AtomicU64>,
}

impl<const N: usize> Shared<N> {
    /// In the potential, each missing element divides a set's weight by that side's base.
    pub fn new(
        rulebook: Rulebook,
        techniques: Techniques,
        potential_bases: [f64; 2],
        table_bytes: u64,
        threads: usize,
        watch: Watch,
    ) -> Self {
        let ordering_base = match rulebook.game.aim() {
            Aim::Complete => ORDERING_BASE_TO_COMPLETE,
            Aim::Avoid => ORDERING_BASE_TO_AVOID,
        };
        let mut urgency: ByMissing<f32> = [HEAVIEST; _];
        for missing in 1..urgency.len() {
            urgency[missing] = urgency[missing - 1] / ordering_base;
        }
        let is_parallel = threads > 1 && techniques.has(Technique::Table);
        Shared {
            rulebook,
            techniques,
            table: Table::new(table_bytes, threads),
            findings: None,
            watch,
            positions: 0.into(),
            finished: false.into(),
            potentials: potential_bases
                .map(|base| std::array::from_fn(|missing| base.powi(-(missing as i32)))),
            urgency,
            busy: (0..if is_parallel { BUSY_SLOTS } else { 0 }).map(|_| 0.into()).collect(),
        }
    }

    /// Keeps a value that took so many positions. A finding is the value, and then the key's name.
    #[inline(always)]
    pub fn store(&self, key: &Key<N>, value: bool, positions: u64) {
        self.table.put(key, value, positions);
        if let Some(findings) = &self.findings
            && findings.wants(work_of(positions))
        {
            findings.add(
                Subject::Position,
                work_of(positions),
                [value.into()].into_iter().chain(key.words()),
            );
        }
    }

    /// Takes over a finding of this search.
    pub fn learn(&self, solved: Solved) {
        if let Some((&value, name)) = solved.entry(Subject::Position).and_then(<[u64]>::split_first)
            && let Some(key) = Key::named(name)
        {
            self.table.put(&key, value == 1, solved.positions());
        }
    }
}

/// One thread's search.
pub struct Search<'a, const N: usize> {
    pub shared: &'a Shared<N>,
    pub sets: LiveSets<'a, N>,
    pub turns: TurnOrder,
    /// The positions searched by this thread.
    pub positions: u64,
    /// The search halts soon after they reach this.
    pub budget: u64,
    /// In a pass over the top of the tree, what is guessed and needed.
    pub frontier: Option<Frontier<bool>>,
    /// How many positions the shared count has.
    reported: u64,
    /// The positions that are being searched, from the root down.
    line: Vec<Key<N>>,
    steps: u64,
    polls: u64,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(hypergraph: &'a Hypergraph<N>, shared: &'a Shared<N>) -> Self {
        Search {
            shared,
            sets: LiveSets::new(hypergraph, &shared.watch),
            turns: state::turn_order(shared.rulebook),
            positions: 0,
            budget: u64::MAX,
            frontier: None,
            reported: 0,
            line: Vec::new(),
            steps: 0,
            polls: 0,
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
        self.shared.techniques.has(technique)
    }

    /// The key of two sets, up to the symmetries of the board.
    #[inline(always)]
    pub fn key(&self, sets: [Bits<N>; 2], details: Details) -> Key<N> {
        let symmetry = &self.sets.hypergraph.symmetry;
        Key::new(if self.uses(Technique::Symmetry) { symmetry.normal(sets) } else { sets }, details)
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
        self.steps += 1 + self.sets.listed().len() as u64 / SETS_PER_STEP;
        if self.steps >= STEPS_PER_POLL { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Answer<()> {
        self.steps = 0;
        self.polls += 1;
        let shared = self.shared;
        shared.watch.report("positions", self.report_positions(), None)?;
        if shared.finished.load(Relaxed) {
            return Err(Halt::Finished);
        } else if self.positions >= self.budget {
            return Err(Halt::Budget);
        }
        if !shared.busy.is_empty() && self.polls.is_multiple_of(POLLS_PER_LOOK_BACK) {
            for (depth, key) in self.line.iter().enumerate() {
                if let Some(value) = shared.table.get(key) {
                    return Err(Halt::Solved { depth, value });
                }
            }
        }
        Ok(())
    }

    /// A result, unless a test that it may rest on has given up.
    #[inline(always)]
    pub fn trusted<R>(&self, result: R) -> Answer<R> {
        self.sets.clock.check()?;
        Ok(result)
    }

    /// Adds this thread's positions to the shared count, and returns that.
    pub fn report_positions(&mut self) -> u64 {
        let new = self.positions - self.reported;
        self.reported = self.positions;
        self.shared.positions.fetch_add(new, Relaxed) + new
    }

    /// Looks a key up, or else computes its value and stores it. With `may_defer`, it gives None
    /// if another thread is computing that value.
    #[inline(always)]
    pub fn remember(
        &mut self,
        key: Key<N>,
        may_defer: bool,
        compute: impl FnOnce(&mut Self) -> Answer,
    ) -> Answer<Option<bool>> {
        let shared = self.shared;
        let has_table = self.uses(Technique::Table);
        if has_table && let Some(value) = shared.table.get(&key) {
            return Ok(Some(value));
        }
        // The table uses the two ends of the hash, and this its middle.
        let slot = shared.busy.get((key.hash >> 20) as usize % BUSY_SLOTS);
        if let Some(slot) = slot {
            if may_defer && slot.load(Relaxed) == key.hash {
                return Ok(None);
            }
            slot.store(key.hash, Relaxed);
        }
        let before = self.positions;
        self.positions += 1;
        self.line.push(key);
        let answer = compute(self).and_then(|value| self.trusted(value));
        self.line.pop();
        if has_table && let Ok(value) = answer {
            shared.store(&key, value, self.positions - before);
        }
        if let Some(slot) = slot {
            slot.store(0, Relaxed);
        }
        match answer {
            Err(Halt::Solved { depth, value }) if depth == self.line.len() => Ok(Some(value)),
            answer => answer.map(Some),
        }
    }
}
