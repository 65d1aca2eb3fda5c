//! Who owns what on a small board, and the moves from there, one element at a time.
//!
//! An offer is made one element at a time too. Its elements stay free until Client has chosen.

use crate::{FixedOrder, Move, Phase, Protocol, Rounds, Rulebook, Rules, Side, TurnOrder, Winner};
pub use avoider_basics::bits::{Elements, MAX_SOLVED, WORDS};

/// The order of picks on any small board.
pub fn turn_order(rulebook: Rulebook) -> TurnOrder {
    rulebook.turn_order(MAX_SOLVED as u32)
}

/// Who owns what, and how far the turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct State {
    /// The elements of the sides with the biases p and q.
    pub owned: [Elements; 2],
    /// The others.
    pub free: Elements,
    /// The free elements that the mover may not choose. For Waiter, they are what he has offered so
    /// far, and for Client what is not on offer.
    pub barred: Elements,
    /// Whose turn it is, and what it still needs.
    pub phase: Phase,
    /// How long the game may go on.
    pub rounds: Rounds,
}

impl State {
    /// The start of a game on so many elements.
    pub fn start(size: usize, rulebook: Rulebook) -> State {
        let mut state = State {
            owned: [Elements::EMPTY; 2],
            free: Elements::below(size),
            barred: Elements::EMPTY,
            phase: turn_order(rulebook).turn_of(rulebook.first),
            rounds: Rounds::of(rulebook.rounds),
        };
        if rulebook.game.has_offers() {
            state.begin(Side::Q, rulebook);
        } else if let Some(fixed_order) = rulebook.fixed_order {
            state.owned = fixed_order.stones;
            state.free -= fixed_order.stones[0] | fixed_order.stones[1];
            state.barred = fixed_order.barred & state.free;
            state.phase = fixed_order.phase(0);
            let turns = fixed_order.turns(0).filter(|turn| turn.mover == Side::P).count() as u64;
            state.rounds = Rounds::of(Some(turns.min(rulebook.rounds.unwrap_or(turns))));
        }
        state
    }

    /// Whose turn it is.
    pub fn mover(self) -> Side {
        self.phase.mover
    }

    /// The elements that the mover may choose.
    pub fn choices(self) -> Elements {
        self.free - self.barred
    }

    /// Whether Waiter has begun an offer that Client has yet to choose from.
    pub fn is_mid_round(self, rulebook: Rulebook) -> bool {
        rulebook.game.has_offers() && (self.mover() == Side::P || !self.barred.is_empty())
    }

    /// The number of picks that have been made under a fixed order.
    pub fn time(self, fixed_order: &FixedOrder) -> u32 {
        ((self.owned[0] | self.owned[1]) - (fixed_order.stones[0] | fixed_order.stones[1])).count()
    }

    /// The legal moves, unless the game is over.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let may_end = self.phase.may_end() && !self.free.is_empty();
        self.choices().members().map(Move::Take).chain(may_end.then_some(Move::EndTurn))
    }

    /// The state after a legal move.
    pub fn after(mut self, step: Move, rulebook: Rulebook) -> State {
        debug_assert!(step.element().is_none_or(|element| self.choices().has(element)));
        match rulebook.game.protocol() {
            Protocol::Turns => self.claim(step, rulebook),
            Protocol::Offers(_) if self.mover() == Side::Q => self.offer(step, rulebook),
            Protocol::Offers(_) => self.keep(step, rulebook),
        }
        self
    }

    /// Whether Waiter is to move.
    pub fn is_offering(self, rulebook: Rulebook) -> bool {
        rulebook.game.has_offers() && self.mover() == Side::Q
    }

    /// The least and the most elements in the rest of the mover's turn. Under a fixed order each pick is a turn.
    pub fn turn_sizes(self, rulebook: Rulebook) -> [u32; 2] {
        let choices = self.choices().count();
        let least = self.phase.quota.min(choices);
        match rulebook.rules {
            _ if rulebook.fixed_order.is_some() => [1, 1],
            _ if self.is_offering(rulebook) => {
                [least, *rulebook.allowed(Side::Q, choices.into()).end() as u32]
            }
            Rules::Strict => [least; 2],
            Rules::Monotone => [least, choices],
        }
    }

    /// The state after a whole turn.
    pub fn after_turn(self, turn: Elements, rulebook: Rulebook) -> State {
        let next = turn.members().fold(self, |state, e| state.after(Move::Take(e), rulebook));
        let is_open = next.mover() == self.mover() && next.phase.may_end() && !next.free.is_empty();
        if is_open { next.after(Move::EndTurn, rulebook) } else { next }
    }

    /// The times, from 0 for the next pick, at which a side gets an element, if each turn is as short as
    /// it may be and each offer as large. In a round of an offer, Waiter's picks come first.
    pub fn times(mut self, side: Side, rulebook: Rulebook) -> Elements {
        let free = self.free.count();
        let mut times = Elements::EMPTY;
        while !self.free.is_empty() && !self.rounds.is_over() {
            let mover = self.mover();
            let size = self.turn_sizes(rulebook)[usize::from(self.is_offering(rulebook))];
            self =
                self.after_turn(self.choices().members().take(size as usize).collect(), rulebook);
            let end = (free - self.free.count()) as usize;
            if mover == side {
                times |= Elements::below(end) - Elements::below(end.saturating_sub(size as usize));
            }
        }
        times
    }

    fn give(&mut self, side: Side, elements: Elements) {
        self.owned[side as usize] |= elements;
        self.free -= elements;
    }

    fn claim(&mut self, step: Move, rulebook: Rulebook) {
        self.give(self.mover(), step.element().into_iter().collect());
        self.barred = Elements::EMPTY;
        let next = match &rulebook.fixed_order {
            Some(fixed_order) => fixed_order.phase(self.time(fixed_order)),
            None => turn_order(rulebook).after(self.phase, step),
        };
        self.rounds = self.rounds.after(self.phase, next);
        self.phase = next;
    }

    /// Starts a turn of Waiter's or of Client's.
    fn begin(&mut self, mover: Side, rulebook: Rulebook) {
        let least = *rulebook.allowed(mover, self.choices().count().into()).start();
        self.phase = Phase { mover, quota: least as u32 };
    }

    fn offer(&mut self, step: Move, rulebook: Rulebook) {
        self.barred |= step.element().into_iter().collect();
        self.phase.quota = self.phase.quota.saturating_sub(1);
        let most = *rulebook.allowed(Side::Q, self.free.count().into()).end();
        if step == Move::EndTurn || u64::from(self.barred.count()) == most {
            self.barred = self.free - self.barred;
            self.begin(Side::P, rulebook);
            self.end_round_if_chosen(rulebook);
        }
    }

    fn keep(&mut self, step: Move, rulebook: Rulebook) {
        self.give(Side::P, step.element().into_iter().collect());
        self.phase.quota -= 1;
        self.end_round_if_chosen(rulebook);
    }

    fn end_round_if_chosen(&mut self, rulebook: Rulebook) {
        if self.phase.quota == 0 {
            self.give(Side::Q, self.choices());
            self.barred = Elements::EMPTY;
            self.rounds = self.rounds.less(1);
            self.begin(Side::Q, rulebook);
        }
    }

    /// The winner if the game is over, given a test of whether some elements include one of a
    /// side's sets.
    pub fn result(
        self,
        rulebook: Rulebook,
        mut contains: impl FnMut(Side, Elements) -> bool,
    ) -> Option<Winner> {
        let has_ended = self.free.is_empty() || self.rounds.is_over();
        rulebook.result(|side| contains(side, self.owned[side as usize]), has_ended)
    }
}
