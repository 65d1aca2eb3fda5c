//! The fastest win and the longest defence, as far as a budget of work reaches.
//!
//! A winner who needs a set is as fast as the least limit on the rounds under which he still wins. Breaker needs
//! none, but he has won once he owns a transversal, so he is as fast as Maker of the dual game.

use crate::solver::lowest_first;
use crate::{Options, Prepared, Solver, dual, minimal_sets};
use avoider_basics::Result;
use avoider_basics::limits::Watch;
use avoider_basics::room::Room;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_families::transversals;
use avoider_rules::state::State;
use avoider_rules::{Game, Move, Rounds, Rulebook, Side, Winner};
use std::sync::Arc;

/// Listing the sets and their transversals may take so much memory. A limit on the time would make the moves
/// depend on the machine.
const BYTES_FOR_LISTS: u64 = 4 << 20;
/// Each of its two tables has one part in so many of the memory.
const MEMORY_SHARE: u64 = 16;

/// What is known of the rounds that a winner needs from a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Horizon {
    /// So many are not enough.
    pub survived: u32,
    /// Whether one more is.
    pub is_exact: bool,
}

/// Searches with a limit on the rounds, on one thread, so that every machine finds the same moves.
pub struct Pacer {
    instance: Arc<Instance>,
    rulebook: Rulebook,
    prepared: Prepared,
    watch: Watch,
    direct: Solver,
    /// The solver of the dual game, once it has been looked for.
    dual: Option<Option<Solver>>,
}

fn solver(prepared: &Prepared, rulebook: Rulebook, watch: &Watch) -> Result<Solver> {
    let table_bytes = Some(watch.memory() / MEMORY_SHARE);
    prepared.solver(
        rulebook,
        Options { threads: 1, table_bytes, ..Options::default() },
        watch.clone(),
    )
}

fn within(state: State, rounds: u32) -> State {
    State { rounds: Rounds::of(Some(rounds.into())), ..state }
}

/// One game, seen from a state in which a winner who needs a set is known.
struct Race<'a> {
    solver: &'a mut Solver,
    rulebook: Rulebook,
    state: State,
    winner: Winner,
}

impl Race<'_> {
    fn horizon(&mut self, work: u64) -> Result<Horizon> {
        let end = self.solver.work().saturating_add(work);
        let most = self.state.rounds.left().unwrap_or(self.state.free.count() + 1);
        for survived in 0..most {
            let left = end.saturating_sub(self.solver.work());
            match self.solver.winner_within(within(self.state, survived + 1), left)? {
                Some(other) if other != self.winner => {}
                found => return Ok(Horizon { survived, is_exact: found.is_some() }),
            }
        }
        Ok(Horizon { survived: most, is_exact: false })
    }

    fn step(&mut self, work: u64) -> Result<Option<Move>> {
        let Horizon { survived, is_exact } = self.horizon(work)?;
        let is_winners = self.rulebook.game.name_of(self.state.mover()) == self.winner;
        let is_informed = if is_winners { is_exact } else { survived > 0 };
        if !is_informed {
            return Ok(None);
        }
        let paced = within(self.state, survived + u32::from(is_winners));
        let end = self.solver.work().saturating_add(work);
        for step in lowest_first(paced) {
            let left = end.saturating_sub(self.solver.work());
            match self.solver.winner_within(paced.after(step, self.rulebook), left)? {
                Some(found) if (found == self.winner) == is_winners => return Ok(Some(step)),
                Some(_) => {}
                None => break,
            }
        }
        self.solver.keeping_move(paced)
    }
}

impl Pacer {
    /// One for the game that has been prepared from this instance.
    pub fn new(
        instance: &Arc<Instance>,
        prepared: &Prepared,
        rulebook: Rulebook,
        watch: &Watch,
    ) -> Result<Pacer> {
        Ok(Pacer {
            instance: Arc::clone(instance),
            rulebook,
            prepared: prepared.clone(),
            watch: watch.clone(),
            direct: solver(prepared, rulebook, watch)?,
            dual: None,
        })
    }

    fn dual_solver(&self, swapped: Rulebook) -> Option<Solver> {
        let limits = self.watch.rest(None).memory(BYTES_FOR_LISTS);
        let needs_one = !matches!(&*self.instance, Instance::Sets(sets) if sets.needed > 1);
        let sets = needs_one.then(|| minimal_sets(&self.instance, &limits.start()))??;
        let found = transversals::minimal(&sets, &mut Room::within(&limits)).ok()?;
        let lists = found.iter().map(|set| set.members().map(u32::from).collect());
        let instance = Instance::Sets(SetSystem::from_sets(self.instance.size() as u32, lists));
        solver(&Prepared::new(&instance.into(), swapped.game, &self.watch), swapped, &self.watch)
            .ok()
    }

    /// The game in which this winner needs a set, if there is one.
    fn race(&mut self, state: State, winner: Winner) -> Option<Race<'_>> {
        let rulebook = self.rulebook;
        if rulebook.needs_set(winner) {
            return Some(Race { solver: &mut self.direct, rulebook, state, winner });
        }
        let rulebook = dual::rulebook(rulebook).filter(|_| state.rounds.left().is_none())?;
        if self.dual.is_none() {
            self.dual = Some(self.dual_solver(rulebook));
        }
        let solver = self.dual.as_mut()?.as_mut()?;
        Some(Race { solver, rulebook, state: dual::state(state), winner: Winner::Maker })
    }

    /// The rounds that the winner from a state needs; for Breaker, his own turns. None if there is no such number.
    pub fn horizon(&mut self, state: State, winner: Winner, work: u64) -> Result<Option<Horizon>> {
        self.race(state, winner).map(|mut race| race.horizon(work)).transpose()
    }

    /// The lowest move by which the winner from a state wins soonest, or his opponent loses latest. It is None
    /// if about so much work shows no difference.
    pub fn step(&mut self, state: State, winner: Winner, work: u64) -> Result<Option<Move>> {
        if self.direct.result(state)?.is_some() {
            return Ok(None);
        } else if let Some(mut race) = self.race(state, winner) {
            return race.step(work);
        }
        // Where the transversals are too many, a pick that kills the last sets is still seen.
        let is_breakers = self.rulebook.game == Game::MakerBreaker && state.mover() == Side::Q;
        for e in state.choices().members().filter(|_| is_breakers) {
            if !self.prepared.contains(
                Side::P,
                state.owned[0] | state.free.without(e),
                &self.watch,
            )? {
                return Ok(Some(Move::Take(e)));
            }
        }
        Ok(None)
    }
}
