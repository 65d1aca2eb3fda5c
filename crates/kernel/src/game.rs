//! The real game: the order of picks, and the moves that lead to the position that is proved.

use crate::board::Shape;
use crate::host::Host;
use crate::losing_sets::LosingSets;
use crate::mask::{Mask, Set, members};
use crate::refusal::{Checked, require};
use crate::rules::{Rulebook, Rules, Side, Winner};

/// No game has more rounds than elements, so a larger limit is none.
const MOST_ROUNDS: u64 = 256;

/// An element, or None for the end of a turn.
pub type Pick = Option<u8>;

/// The set of the element picked, if one is.
pub fn picked(pick: Pick) -> Set {
    pick.map_or(Set::NONE, Set::of)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub mover: Side,
    /// How many more picks the turn needs, if so many elements are free.
    pub quota: u32,
    /// The turns that P has left, if they are limited.
    pub rounds: Option<u32>,
}

impl Turn {
    pub fn is_out_of_rounds(self) -> bool {
        self.rounds == Some(0)
    }

    /// The rounds that are left after one more.
    pub fn later_rounds(self) -> Option<u32> {
        self.rounds.map(|rounds| rounds.saturating_sub(1))
    }
}

/// Q owns the rest of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The elements of P.
    pub own: Set,
    pub free: Set,
    pub turn: Turn,
}

#[derive(Clone, Copy)]
pub enum Start {
    Over(Winner),
    Open(Position),
}

pub struct Game<'a> {
    pub shape: &'a Shape,
    pub rulebook: Rulebook,
    pub sets: LosingSets<'a>,
    pub board: Set,
    pub p: u32,
    pub q: u32,
    pub host: &'a dyn Host,
}

impl<'a> Game<'a> {
    /// A game on a [small](crate::board::Board::small) board. A bias above `widest` counts as that: both
    /// are enough to take the whole board.
    pub fn new(shape: &'a Shape, rulebook: Rulebook, widest: u32, host: &'a dyn Host) -> Game<'a> {
        let sets = LosingSets::new(shape, host);
        assert!(sets.elements <= widest);
        let [p, q] = rulebook.bias.map(|bias| bias.min(widest.into()) as u32);
        Game { shape, rulebook, board: Set::below(sets.elements), sets, p, q, host }
    }

    pub fn bias(&self, side: Side) -> u32 {
        [self.p, self.q][side as usize]
    }

    pub fn owned(&self, position: Position, side: Side) -> Set {
        if side == Side::P { position.own } else { self.board & !(position.own | position.free) }
    }

    /// What is free at the start.
    fn open_board(&self) -> Set {
        let [black, white] =
            self.rulebook.fixed_order.map(|order| order.stones).unwrap_or_default();
        self.board & !(black | white)
    }

    /// Under a fixed order: Black's picks to come, counted from 0 for the next pick.
    fn black_times(&self, free: Set) -> Option<Set> {
        Some(self.rulebook.fixed_order?.black_times.lowered((self.open_board() & !free).size()))
    }

    /// The elements that the mover may take.
    pub fn choices(&self, free: Set) -> Set {
        let order = self.rulebook.fixed_order.filter(|_| free == self.open_board());
        free & !order.map_or(Set::NONE, |order| order.barred)
    }

    /// The turn after a pick, in a game with a bias.
    pub fn next_turn(&self, turn: Turn, pick: Pick) -> Turn {
        match (pick, self.rulebook.rules) {
            (Some(_), Rules::Monotone) => Turn { quota: turn.quota.saturating_sub(1), ..turn },
            (Some(_), Rules::Strict) if turn.quota > 1 => Turn { quota: turn.quota - 1, ..turn },
            _ => passed(turn, turn.mover.other(), self.bias(turn.mover.other())),
        }
    }

    pub fn after(&self, position: Position, pick: Pick) -> Position {
        let Position { own, free, turn } = position;
        let free = free & !picked(pick);
        Position {
            own: if turn.mover == Side::P { own | picked(pick) } else { own },
            free,
            turn: match self.black_times(free) {
                Some(times) => passed(turn, if times.has(0) { Side::P } else { Side::Q }, 1),
                None => self.next_turn(turn, pick),
            },
        }
    }

    /// The times, from 0 for the next pick, at which a side picks under strict rules.
    pub fn schedule(&self, mut position: Position, side: Side) -> Set {
        let mut times = Set::NONE;
        for (time, element) in (0..=u8::MAX).zip(members(position.free)) {
            if position.turn.mover == side && !position.turn.is_out_of_rounds() {
                times |= Set::of(time);
            }
            position = self.after(position, Some(element));
        }
        times
    }

    /// The most picks that a side may still make under strict rules, if the rounds are limited.
    pub fn picks_left(&self, position: Position, side: Side) -> u32 {
        position.turn.rounds.map_or(u32::MAX, |_| self.schedule(position, side).size())
    }

    /// The winner, if the game is over. The starter is taken to be the first to own an empty set.
    pub fn result(&mut self, position: Position) -> Option<Winner> {
        let rulebook = self.rulebook;
        let owner = [rulebook.first, rulebook.first.other()].into_iter().find(|&side| {
            rulebook.has_sets(side) && self.sets.counts_for(side, self.owned(position, side))
        });
        (owner.is_some() || self.has_ended(position)).then(|| rulebook.winner(owner))
    }

    /// Whether no pick that counts is left.
    pub fn has_ended(&self, position: Position) -> bool {
        position.free == Set::NONE
            || position.turn.is_out_of_rounds()
            || self.black_times(position.free) == Some(Set::NONE)
    }

    /// Plays the opening moves, which may have passes. If they outlast the limit on the rounds, the game ends there.
    pub fn replay(&mut self, picks: &[Pick], limit: Option<u64>) -> Checked<Start> {
        let mover = self.rulebook.first;
        let quota = if self.rulebook.has_offers() { 1 } else { self.bias(mover) };
        let rounds = limit.filter(|&rounds| rounds <= MOST_ROUNDS).map(|rounds| rounds as u32);
        let own = self.rulebook.fixed_order.map_or(Set::NONE, |order| order.stones[0]);
        let mut position =
            Position { own, free: self.open_board(), turn: Turn { mover, quota, rounds } };
        let mut offer = Set::NONE;
        for (number, &pick) in (1..).zip(picks) {
            if position.turn.is_out_of_rounds() && limit != self.rulebook.rounds {
                break;
            }
            let is_open = pick.is_none() || self.result(position).is_none();
            let next = if self.rulebook.has_offers() {
                self.after_offering(position, &mut offer, pick)
            } else {
                let Turn { mover, quota, .. } = position.turn;
                let is_a_pass = quota == self.bias(mover) && self.rulebook.fixed_order.is_none();
                let is_legal =
                    pick.map_or(quota == 0 || is_a_pass, |e| self.choices(position.free).has(e));
                is_legal.then(|| self.after(position, pick))
            };
            position =
                next.filter(|_| is_open).ok_or(format!("move {number} of `from` is illegal"))?;
        }
        let result = self.result(position);
        require(result.is_some() || offer == Set::NONE, "`from` ends in the middle of a round")?;
        Ok(result.map_or(Start::Open(position), Start::Over))
    }

    /// The position after Waiter has added to the offer or ended it, or Client has kept an element of
    /// it; None if that is illegal. The quota is Client's, and 1 between rounds.
    pub fn after_offering(
        &self,
        position: Position,
        offer: &mut Set,
        pick: Pick,
    ) -> Option<Position> {
        let Position { mut own, mut free, mut turn } = position;
        let size = |side, choices: Set| self.rulebook.turn_size(side, choices.size().into());
        if turn.mover == Side::P {
            let kept = Set::of(pick.filter(|&e| offer.has(e))?);
            *offer ^= kept;
            free ^= kept;
            own |= kept;
            turn.quota -= 1;
        } else {
            let [least, most] = size(Side::Q, free);
            let is_legal =
                pick.map_or(u64::from(offer.size()) >= least, |e| (free & !*offer).has(e));
            *offer |= is_legal.then(|| picked(pick))?;
            if pick.is_none() || u64::from(offer.size()) == most {
                turn = passed(turn, Side::P, size(Side::P, *offer)[0] as u32);
            }
        }
        if turn.mover == Side::P && turn.quota == 0 {
            free &= !std::mem::take(offer);
            turn = passed(turn, Side::Q, 1);
        }
        Some(Position { own, free, turn })
    }
}

/// The turn of the next mover. A round is used up when P hands over to Q.
fn passed(turn: Turn, mover: Side, quota: u32) -> Turn {
    let ends_round = (turn.mover, mover) == (Side::P, Side::Q);
    Turn { mover, quota, rounds: if ends_round { turn.later_rounds() } else { turn.rounds } }
}
