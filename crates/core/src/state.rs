//! A position on a small board, and the moves from it, one element at a time.

use crate::instance::Instance;
use crate::rules::{Rules, Side, Terms, Winner};

/// The elements of a set, from the lowest.
pub fn members(mut set: u128) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        member
    })
}

/// One step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Claims an element.
    Take(u8),
    /// Ends a turn that is long enough, under monotone rules.
    EndTurn,
}

impl Move {
    /// The element taken, if one is.
    pub fn element(self) -> Option<u8> {
        if let Move::Take(element) = self { Some(element) } else { None }
    }
}

impl From<Option<u8>> for Move {
    fn from(element: Option<u8>) -> Move {
        element.map_or(Move::EndTurn, Move::Take)
    }
}

/// Who owns what, and how far the turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The elements of Avoider and of Enforcer.
    pub owned: [u128; 2],
    /// The others.
    pub free: u128,
    /// Whose turn it is.
    pub mover: Side,
    /// How many more elements the turn needs, if so many are free.
    pub quota: u8,
}

/// A bias as a small board feels it.
pub fn quota(terms: Terms, side: Side) -> u8 {
    terms.bias[side as usize].min(crate::instance::MAX_SOLVED as u64) as u8
}

impl State {
    /// The start of a game.
    pub fn start(instance: &Instance, terms: Terms) -> State {
        State {
            owned: [0; 2],
            free: instance.all(),
            mover: terms.first,
            quota: quota(terms, terms.first),
        }
    }

    /// The legal moves, unless the game is over.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        members(self.free)
            .map(Move::Take)
            .chain((self.quota == 0 && self.free != 0).then_some(Move::EndTurn))
    }

    /// The position after a legal move.
    pub fn after(mut self, step: Move, terms: Terms) -> State {
        if let Move::Take(element) = step {
            self.owned[self.mover as usize] |= 1 << element;
            (self.free, self.quota) = (self.free & !(1 << element), self.quota.saturating_sub(1));
        }
        if step == Move::EndTurn || self.quota == 0 && terms.rules == Rules::Strict {
            (self.mover, self.quota) = (self.mover.other(), quota(terms, self.mover.other()));
        }
        self
    }

    /// The winner, if a set is complete or the board is full.
    pub fn result(self, instance: &Instance, terms: Terms) -> Option<Winner> {
        // An empty set belongs to both players; the starter is the one who has it first.
        let sides = [terms.first, terms.first.other()].into_iter();
        let mut at_risk = sides.filter(|&side| terms.game.is_ended_by(side));
        let owner = at_risk.find(|&side| instance.contains(self.owned[side as usize]));
        (owner.is_some() || self.free == 0).then(|| terms.game.winner(owner))
    }
}
