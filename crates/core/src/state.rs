//! Who owns what on a small board, and the moves from there, one element at a time.
//!
//! An offer is made one element at a time too. Its elements stay free until Client has chosen.

pub use crate::bits::{Elements, MAX_SOLVED, WORDS};
use crate::rules::{Move, Phase, Protocol, Rounds, Rulebook, Script, Side, TurnOrder, Winner};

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
        } else if let Some(script) = rulebook.script {
            state.owned = script.stones;
            state.free -= script.stones[0] | script.stones[1];
            state.barred = script.barred & state.free;
            state.phase = script.phase(0);
            let turns = script.turns(0).filter(|turn| turn.mover == Side::P).count() as u64;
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

    /// The number of picks that have been made under a script.
    pub fn time(self, script: &Script) -> u32 {
        ((self.owned[0] | self.owned[1]) - (script.stones[0] | script.stones[1])).count()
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

    fn give(&mut self, side: Side, elements: Elements) {
        self.owned[side as usize] |= elements;
        self.free -= elements;
    }

    fn claim(&mut self, step: Move, rulebook: Rulebook) {
        self.give(self.mover(), step.element().into_iter().collect());
        self.barred = Elements::EMPTY;
        let next = match &rulebook.script {
            Some(script) => script.phase(self.time(script)),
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
