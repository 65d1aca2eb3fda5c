//! Minimax straight from the rules, for any game of turns. It is what `--plain` runs.
//!
//! Its one shortcut: once no side whose sets count can complete one, the game ends as it would on
//! a full board.

use crate::key::{Details, Key};
use crate::position::{Children, Goal, Position, Reduced, Statement};
use crate::search::{Answer, Moves, Search};
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Phase, Rounds, Side, TurnOrder, Winner};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Plain<const N: usize> {
    /// The elements of the sides with the biases p and q.
    pub owned: [Bits<N>; 2],
    pub phase: Phase,
    pub rounds: Rounds,
    pub goal: Goal,
}

impl<const N: usize> Plain<N> {
    #[inline(always)]
    pub fn free(self, search: &Search<N>) -> Bits<N> {
        search.sets.hypergraph.elements - (self.owned[0] | self.owned[1])
    }

    /// As a proof of a game between two sides with sets states it.
    pub fn statement(self) -> Statement<N> {
        Statement {
            flag: self.goal == Goal::WinOrDraw,
            ..Statement::new(self.owned[0], self.owned[1], self.phase, self.rounds)
        }
    }

    /// The end of the turn, if that is legal, and then these elements.
    #[inline(always)]
    pub fn moves(self, elements: Bits<N>) -> Moves {
        let end = self.phase.may_end().then_some(Move::EndTurn);
        end.into_iter().chain(elements.members().map(Move::Take)).collect()
    }
}

impl<const N: usize> Position<N> for Plain<N> {
    fn potential_base(_: TurnOrder) -> f64 {
        1.0
    }

    fn of(_: &mut Search<N>, state: State, goal: Goal) -> Self {
        Plain {
            owned: state.owned.map(Bits::resized),
            phase: state.phase,
            rounds: state.rounds,
            goal,
        }
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.phase.mover
    }

    #[inline(always)]
    fn child(mut self, search: &mut Search<N>, step: Move) -> Self {
        if let Move::Take(e) = step {
            self.owned[self.phase.mover as usize] |= Bits::single(e);
        }
        let next = search.turns.after(self.phase, step);
        self.rounds = self.rounds.after(self.phase, next);
        self.phase = next;
        self
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let rulebook = &search.shared.rulebook;
        let free = self.free(search);
        let is_open =
            rulebook.at_stake().any(|side| search.sets.contains(self.owned[side as usize] | free));
        let owns_set = |side: Side| is_open && search.sets.contains(self.owned[side as usize]);
        let winner = rulebook.result(owns_set, !is_open || self.rounds.is_over())?;
        Some(
            winner == rulebook.game.name_of(Side::P)
                || winner == Winner::Draw && self.goal == Goal::WinOrDraw,
        )
    }

    #[inline(always)]
    fn reduce(self, _: &mut Search<N>) -> Reduced<Self> {
        Reduced::To(self)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        false
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        search.key(
            self.owned,
            Details::new(
                self.phase,
                [0, self.rounds.digit(self.free(search).count())],
                [self.goal == Goal::WinOrDraw, false],
            ),
        )
    }

    #[inline(always)]
    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        Ok(Children::Choice(self, self.candidates(search)?))
    }

    fn narrow(self, _: &mut Search<N>) {}

    #[inline(always)]
    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        Ok(self.moves(self.free(search)))
    }
}
