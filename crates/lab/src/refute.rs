//! Searches every reply to a fixed strategy.
//!
//! The strategy has to depend on the position alone, so that positions reached in different ways
//! can be merged. No symmetry is used: strategies break their ties by the order of the elements.

use crate::registry::Factory;
use avoider_arena::player::Strategy;
use avoider_arena::referee;
use avoider_arena::turn::Turn;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::limits::{Watch, bytes};
use avoider_core::rules::{Move, Rulebook, Rules, Side, Winner};
use avoider_core::state::State;
use avoider_core::{Result, ensure};
use avoider_solver::Prepared;
use rustc_hash::FxHashMap;

/// What an entry costs at worst, while the map is doubling.
const BYTES_PER_POSITION: u64 = 4 * size_of::<State>() as u64;
/// About a millisecond.
const POSITIONS_PER_REPORT: u64 = 256;

/// A search of all the games against one strategy.
pub struct Refuter<'a> {
    /// The board.
    pub edge_board: EdgeBoard<'a>,
    /// The same, for fast questions about its sets.
    pub prepared: Prepared,
    /// The rules.
    pub rulebook: Rulebook,
    /// The strategy's side.
    pub side: Side,
    /// Makes the strategy afresh for each position.
    pub factory: &'a Factory<'a>,
    /// The limits.
    pub watch: &'a Watch,
    /// The strategy's worst result from each position searched.
    pub known: FxHashMap<State, Winner>,
}

impl Refuter<'_> {
    /// The result, if no play can change it.
    fn settled(&self, state: State) -> Result<Option<Winner>> {
        let Rulebook { game, rules, .. } = self.rulebook;
        if let Some(winner) = self.prepared.result(state, self.rulebook, self.watch)? {
            return Ok(Some(winner));
        }
        for side in self.rulebook.at_stake() {
            let is_shut_out = rules == Rules::Strict
                && !game.has_offers()
                && state.mover() != side
                && state.free.count() <= state.phase.quota;
            let within_reach = state.owned[side as usize] | state.free;
            if !is_shut_out && self.prepared.contains(side, within_reach, self.watch)? {
                return Ok(None);
            }
        }
        Ok(Some(game.winner(None)))
    }

    /// The position after the strategy's whole turn.
    fn answered(&self, state: State) -> Result<State> {
        self.watch.check()?;
        let taken = referee::advise(
            self.edge_board,
            self.rulebook,
            state,
            &mut *(self.factory)(),
            self.watch,
        )?;
        let after = taken
            .into_iter()
            .fold(state, |state, e| state.after(Move::Take(e as u8), self.rulebook));
        Ok(if after.mover() == self.side && after.phase.may_end() && !after.free.is_empty() {
            after.after(Move::EndTurn, self.rulebook)
        } else {
            after
        })
    }

    /// The worst that can happen to the strategy from here.
    pub fn worst(&mut self, state: State) -> Result<Winner> {
        if let Some(&winner) = self.known.get(&state) {
            return Ok(winner);
        } else if let Some(winner) = self.settled(state)? {
            return Ok(winner);
        }
        let [won, lost] =
            [self.side, self.side.other()].map(|side| self.rulebook.game.name_of(side));
        let mut worst = won;
        if state.mover() == self.side {
            worst = self.worst(self.answered(state)?)?;
        }
        for step in replies(state).filter(|_| state.mover() != self.side).collect::<Vec<_>>() {
            match self.worst(state.after(step, self.rulebook))? {
                winner if winner == won => {}
                winner => worst = winner,
            }
            if worst == lost {
                break;
            }
        }
        self.known.insert(state, worst);
        let positions = self.known.len() as u64;
        let memory = self.watch.memory();
        ensure!(
            positions * BYTES_PER_POSITION <= memory,
            Limit,
            "the search outgrew the memory limit of {}",
            bytes(memory)
        );
        if positions.is_multiple_of(POSITIONS_PER_REPORT) {
            self.watch.report("positions", positions, None)?;
        }
        Ok(worst)
    }

    /// An opponent who brings about the worst from `state`, which has been searched.
    pub fn opponent(&mut self, mut state: State) -> Result<Script> {
        let worst = self.worst(state)?;
        let mut steps = Vec::new();
        while self.settled(state)?.is_none() {
            if state.mover() == self.side {
                state = self.answered(state)?;
                continue;
            }
            for step in replies(state) {
                if self.worst(state.after(step, self.rulebook))? == worst {
                    state = state.after(step, self.rulebook);
                    steps.push(step);
                    break;
                }
            }
        }
        Ok(Script(steps.into_iter()))
    }
}

/// The moves, with the end of the turn first.
fn replies(state: State) -> impl Iterator<Item = Move> {
    state
        .moves()
        .filter(|&step| step == Move::EndTurn)
        .chain(state.moves().filter(|&step| step != Move::EndTurn))
}

/// Plays given moves, and after them the lowest elements.
pub struct Script(std::vec::IntoIter<Move>);

impl Strategy for Script {
    fn name(&self) -> &str {
        "refutation"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.allowed() > 0 || turn.rules() == Rules::Monotone {
            match (self.0.next(), turn.nth_free(0)) {
                (Some(Move::Take(element)), _) => turn.claim_element(element.into())?,
                (None, Some([u, v])) if turn.needed() > 0 => turn.claim(u, v)?,
                _ => break,
            }
        }
        Ok(())
    }
}
