//! Searches every reply to a fixed strategy.
//!
//! The strategy has to depend on the position alone, so that positions reached in different ways
//! can be merged. No symmetry is used: strategies break their ties by the order of the elements.

use crate::registry::Maker;
use avoider_arena::ground::Ground;
use avoider_arena::referee::{self, Turn};
use avoider_arena::strategy::Strategy;
use avoider_core::limits::{Watch, bytes};
use avoider_core::rules::{Rules, Side, Terms, Winner};
use avoider_core::state::{Move, State};
use avoider_core::{Result, ensure};
use avoider_solver::Prepared;
use rustc_hash::FxHashMap;

/// What an entry costs at worst, while the map is doubling.
const BYTES_PER_POSITION: u64 = 128;

/// A search of all the games against one strategy.
pub struct Refuter<'a> {
    /// The board.
    pub ground: Ground<'a>,
    /// The same, for fast questions about its sets.
    pub prepared: Prepared,
    /// The rules.
    pub terms: Terms,
    /// The strategy's side.
    pub side: Side,
    /// Makes the strategy afresh for each position.
    pub maker: &'a Maker<'a>,
    /// The limits.
    pub watch: &'a Watch,
    /// The strategy's worst result from each position searched.
    pub known: FxHashMap<([u64; 4], Side, u8), Winner>,
}

impl Refuter<'_> {
    /// The result, if no play can change it.
    fn settled(&self, state: State) -> Option<Winner> {
        let Terms { game, rules, first, .. } = self.terms;
        let owns =
            |side: Side, more: u128| self.prepared.contains(state.owned[side as usize] | more);
        let mut at_risk = [first, first.other()].into_iter().filter(|&side| game.is_ended_by(side));
        if let Some(owner) = at_risk.clone().find(|&side| owns(side, 0)) {
            return Some(game.winner(Some(owner)));
        }
        let shut_out = |side| {
            rules == Rules::Strict
                && state.mover != side
                && state.free.count_ones() <= state.quota.into()
        };
        at_risk.all(|side| shut_out(side) || !owns(side, state.free)).then(|| game.winner(None))
    }

    /// The position after the strategy's whole turn.
    fn answered(&self, state: State) -> Result<State> {
        self.watch.check()?;
        let taken =
            referee::advise(self.ground, self.terms, state, &mut *(self.maker)(), self.watch)?;
        let after =
            taken.into_iter().fold(state, |state, e| state.after(Move::Take(e as u8), self.terms));
        Ok(if after.mover == self.side { after.after(Move::EndTurn, self.terms) } else { after })
    }

    /// The worst that can happen to the strategy from here.
    pub fn worst(&mut self, state: State) -> Result<Winner> {
        let halves = state.owned.map(|set| [set as u64, (set >> 64) as u64]);
        let key =
            ([halves[0][0], halves[0][1], halves[1][0], halves[1][1]], state.mover, state.quota);
        if let Some(winner) = self.known.get(&key).copied().or_else(|| self.settled(state)) {
            return Ok(winner);
        }
        let [won, lost] = [self.side, self.side.other()].map(|side| self.terms.game.name_of(side));
        let mut worst = won;
        if state.mover == self.side {
            worst = self.worst(self.answered(state)?)?;
        }
        for step in replies(state).filter(|_| state.mover != self.side).collect::<Vec<_>>() {
            match self.worst(state.after(step, self.terms))? {
                winner if winner == won => {}
                winner => worst = winner,
            }
            if worst == lost {
                break;
            }
        }
        self.known.insert(key, worst);
        let (positions, memory) = (self.known.len() as u64, self.watch.memory());
        ensure!(
            positions * BYTES_PER_POSITION <= memory,
            Limit,
            "the search outgrew the memory limit of {}",
            bytes(memory)
        );
        if positions % 256 == 0 {
            self.watch.report("positions", positions, None)?;
        }
        Ok(worst)
    }

    /// An opponent who brings about the worst from `state`, which has been searched.
    pub fn opponent(&mut self, mut state: State) -> Result<Script> {
        let (worst, mut steps) = (self.worst(state)?, Vec::new());
        while self.settled(state).is_none() {
            if state.mover == self.side {
                state = self.answered(state)?;
                continue;
            }
            for step in replies(state) {
                if self.worst(state.after(step, self.terms))? == worst {
                    state = state.after(step, self.terms);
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
        while turn.needed() > 0 || turn.rules() == Rules::Monotone {
            match (self.0.next(), turn.nth_free(0)) {
                (Some(Move::Take(element)), _) => turn.claim_element(element.into())?,
                (None, Some([u, v])) if turn.needed() > 0 => turn.claim(u, v)?,
                _ => break,
            }
        }
        Ok(())
    }
}
