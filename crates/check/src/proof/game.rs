//! The real game: the order of picks, and the moves that lead to the position that is proved.

use super::mask::{Mask, Set};
use super::position::{Checked, Pick, Position, picked, require};
use super::sets::LosingSets;
use crate::rules;
use avoider_core::rules::{Rulebook, Rules, Side, Winner};

/// No game has more rounds than elements, so a larger limit is none.
const MOST_ROUNDS: u64 = 256;

#[derive(Clone, Copy)]
pub enum Start {
    Over(Winner),
    /// The position, with the side with bias p as `own` and the free elements as `rest`.
    Open(Position),
}

pub struct Game<'a> {
    pub rulebook: Rulebook,
    pub sets: LosingSets<'a>,
    pub board: Set,
    pub p: u32,
    pub q: u32,
}

impl<'a> Game<'a> {
    /// A bias above `widest` counts as that. Both are enough to take the whole board.
    pub fn new(sets: LosingSets<'a>, size: usize, rulebook: Rulebook, widest: u64) -> Game<'a> {
        assert!(size as u64 <= widest);
        let [p, q] = rulebook.bias.map(|bias| bias.min(widest) as u32);
        Game { rulebook, sets, board: Set::below(size as u32), p, q }
    }

    pub fn bias(&self, side: Side) -> u32 {
        [self.p, self.q][side as usize]
    }

    fn stones(&self) -> [Set; 2] {
        let stones = self.rulebook.script.map(|script| script.stones).unwrap_or_default();
        stones.map(|stones| Set::gathered(stones.members()))
    }

    /// If a script fixes the order: Black's picks to come, counted from 0 for the next pick.
    fn black_times(&self, rest: Set) -> Option<Set> {
        let times = Set::gathered(self.rulebook.script?.black_times.members());
        let [black, white] = self.stones();
        Some(times.lowered((self.board & !(rest | black | white)).size()))
    }

    /// The elements that the mover may take.
    pub fn choices(&self, rest: Set) -> Set {
        let [black, white] = self.stones();
        let script = self.rulebook.script.filter(|_| rest | black | white == self.board);
        rest & !script.map_or(Set::NONE, |script| Set::gathered(script.barred.members()))
    }

    /// The position after a pick from `rest`, which goes to `own` if the side with bias p makes it.
    pub fn after(&self, position: Position, pick: Pick) -> Position {
        let Position { own, rest, mover, quota, .. } = position;
        let own = if mover == Side::P { own | picked(pick) } else { own };
        let rest = rest & !picked(pick);
        let (next, quota) = match (pick, self.rulebook.rules) {
            _ if let Some(times) = self.black_times(rest) => {
                (if times.has(0) { Side::P } else { Side::Q }, 1)
            }
            (Some(_), Rules::Monotone) => (mover, quota.saturating_sub(1)),
            (Some(_), Rules::Strict) if quota > 1 => (mover, quota - 1),
            _ => (mover.other(), self.bias(mover.other())),
        };
        let rounds = if (mover, next) == (Side::P, Side::Q) {
            position.later_rounds()
        } else {
            position.rounds
        };
        Position { own, rest, mover: next, quota, rounds, ..position }
    }

    /// The times, from 0 for the next pick, at which a side picks under strict rules.
    pub fn schedule(&self, mut position: Position, side: Side) -> Set {
        let mut times = Set::NONE;
        for (time, element) in (0..=u8::MAX).zip(super::mask::members(position.rest)) {
            if position.mover == side && !position.is_out_of_rounds() {
                times |= Set::of(time);
            }
            position = self.after(position, Some(element));
        }
        times
    }

    /// The most picks that a side may still make under strict rules, if the rounds are limited.
    pub fn picks_left(&self, position: Position, side: Side) -> u32 {
        position.rounds.map_or(u32::MAX, |_| self.schedule(position, side).size())
    }

    pub fn result(&mut self, position: Position) -> Option<Winner> {
        let owned = [position.own, self.board & !(position.own | position.rest)];
        let counts = |side: &Side| *side == Side::P || rules::is_race(self.rulebook);
        let mut sides =
            [self.rulebook.first, self.rulebook.first.other()].into_iter().filter(counts);
        let owner = sides.find(|&side| self.sets.counts_for(side, owned[side as usize]));
        (owner.is_some() || self.has_ended(position)).then(|| rules::winner(self.rulebook, owner))
    }

    /// Whether no pick that counts is left.
    pub fn has_ended(&self, position: Position) -> bool {
        position.rest == Set::NONE
            || position.is_out_of_rounds()
            || self.black_times(position.rest) == Some(Set::NONE)
    }

    /// Plays the opening moves. If they outlast the limit on the rounds, the game ends there.
    pub fn replay(&mut self, picks: &[Pick], limit: Option<u64>) -> Checked<Start> {
        let mover = self.rulebook.first;
        let [black, white] = self.stones();
        let mut position = Position {
            own: black,
            rest: self.board & !(black | white),
            mover,
            quota: if rules::has_offers(self.rulebook) { 1 } else { self.bias(mover) },
            then: 0,
            need: 0,
            flag: false,
            rounds: limit.filter(|&rounds| rounds <= MOST_ROUNDS).map(|rounds| rounds as u32),
        };
        let mut offer = Set::NONE;
        for (index, &pick) in picks.iter().enumerate() {
            if position.is_out_of_rounds() && limit != self.rulebook.rounds {
                break;
            }
            let is_open = pick.is_none() || self.result(position).is_none();
            let next = match rules::has_offers(self.rulebook) {
                true => self.after_offering(position, &mut offer, pick),
                false => pick
                    .map_or(position.quota == 0, |e| self.choices(position.rest).has(e))
                    .then(|| self.after(position, pick)),
            };
            position = next
                .filter(|_| is_open)
                .ok_or(format!("move {} of `from` is illegal", index + 1))?;
        }
        let result = self.result(position);
        require(result.is_some() || offer == Set::NONE, "`from` ends in the middle of a round")?;
        Ok(result.map_or(Start::Open(position), Start::Over))
    }

    /// The position after Waiter has added to the offer or ended it, or Client has kept an element of
    /// it; None if that is illegal. The quota is Client's, and 1 between rounds.
    pub fn after_offering(
        &self,
        mut position: Position,
        offer: &mut Set,
        pick: Pick,
    ) -> Option<Position> {
        let size =
            |side, choices: Set| rules::turn_size(self.rulebook, side, choices.size().into());
        if position.mover == Side::P {
            let kept = Set::of(pick.filter(|&e| offer.has(e))?);
            *offer ^= kept;
            position = Position {
                own: position.own | kept,
                rest: position.rest ^ kept,
                quota: position.quota - 1,
                ..position
            };
        } else {
            let [least, most] = size(Side::Q, position.rest);
            let is_legal =
                pick.map_or(u64::from(offer.size()) >= least, |e| (position.rest & !*offer).has(e));
            *offer |= is_legal.then(|| picked(pick))?;
            if pick.is_none() || u64::from(offer.size()) == most {
                position =
                    Position { mover: Side::P, quota: size(Side::P, *offer)[0] as u32, ..position };
            }
        }
        if position.mover == Side::P && position.quota == 0 {
            let rest = position.rest & !std::mem::take(offer);
            position = Position {
                rest,
                mover: Side::Q,
                quota: 1,
                rounds: position.later_rounds(),
                ..position
            };
        }
        Some(position)
    }
}
