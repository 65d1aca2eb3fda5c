//! A position between two whole turns, and the turns from it. Under a script each pick is a turn.

use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set, members};
use crate::proof::position::{Pick, Position};
use crate::rules;
use avoider_core::bits::Elements;
use avoider_core::rules::{Rules, Side};
use avoider_core::{Error, Result, ensure};

pub fn set(elements: Elements) -> Set {
    Set::gathered(elements.members())
}

pub fn elements(set: Set) -> Elements {
    members(set).collect()
}

#[derive(Clone, Copy)]
pub struct Situation {
    /// `own` is the elements of the side with bias p, and `rest` the free ones.
    pub position: Position,
    /// What Client has to choose from.
    pub offer: Set,
}

/// All that tells two situations apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub sets: [Set; 2],
    pub turn: (Side, u32, Option<u32>),
}

/// How many picks a side has yet to make, and how many both sides make up to his last.
pub struct Share {
    pub picks: u32,
    pub until_last: u32,
}

impl Situation {
    /// The offer is free, and so lies in both.
    pub fn sets(self) -> [Set; 2] {
        [self.position.own | self.offer, self.position.rest]
    }

    pub fn key(self) -> Key {
        let Position { mover, quota, rounds, .. } = self.position;
        Key { sets: self.sets(), turn: (mover, quota, rounds) }
    }

    pub fn owned(self, game: &Game, side: Side) -> Set {
        let Position { own, rest, .. } = self.position;
        if side == Side::P { own } else { game.board & !(own | rest) }
    }

    /// What the mover chooses from, and the least and the most that he chooses.
    pub fn choice(self, game: &Game) -> (Set, [u32; 2]) {
        let Position { rest, mover, quota, .. } = self.position;
        let rulebook = game.rulebook;
        let least = quota.min(rest.size());
        match (rules::has_offers(rulebook), mover, rulebook.rules) {
            _ if rulebook.script.is_some() => (game.choices(rest), [1, 1]),
            (true, Side::P, _) => (self.offer, [quota; 2]),
            (true, Side::Q, _) => (
                rest,
                rules::turn_size(rulebook, mover, rest.size().into()).map(|size| size as u32),
            ),
            (false, _, Rules::Strict) => (rest, [least; 2]),
            (false, _, Rules::Monotone) => (rest, [least, rest.size()]),
        }
    }

    /// The situation after a turn, whose picks are added to `picks`.
    pub fn after(self, game: &Game, taken: Set, picks: &mut Vec<Pick>) -> Result<Situation> {
        let illegal = || Error::Check("a turn is illegal".into());
        let (choices, [least, most]) = self.choice(game);
        if !taken.is_within(choices) || !(least..=most).contains(&taken.size()) {
            return Err(illegal());
        }
        let has_offers = rules::has_offers(game.rulebook);
        let mut step = |mut at: Situation, pick: Pick| {
            picks.push(pick);
            at.position = match has_offers {
                true => {
                    game.after_offering(at.position, &mut at.offer, pick).ok_or_else(illegal)?
                }
                false => game.after(at.position, pick),
            };
            Ok(at)
        };
        let next = members(taken).map(Some).try_fold(self, &mut step)?;
        let is_open = match has_offers {
            true => next.position.mover == Side::Q && next.offer != Set::NONE,
            false => game.rulebook.rules == Rules::Monotone && next.position.rest != Set::NONE,
        };
        if is_open { step(next, None) } else { Ok(next) }
    }

    /// The legal turns; with `only_safe`, those that give the mover no set.
    pub fn turns(self, game: &mut Game, only_safe: bool, most_turns: usize) -> Result<Vec<Set>> {
        let (choices, [least, most]) = self.choice(game);
        let mover = self.position.mover;
        let owned = self.owned(game, mover);
        let mut turns = Vec::new();
        let mut pending = vec![(Set::NONE, choices)];
        while let Some((taken, mut open)) = pending.pop() {
            turns.extend((taken.size() >= least).then_some(taken));
            ensure!(turns.len() <= most_turns, Limit, "the turns are too many to check");
            while taken.size() < most && open != Set::NONE && (taken | open).size() >= least {
                let next = Set::of(open.lowest() as u8);
                open ^= next;
                if !(only_safe && game.sets.counts_for(mover, owned | taken | next)) {
                    pending.push((taken | next, open));
                }
            }
        }
        Ok(turns)
    }

    /// A side's share if each turn is as short as it may be, and each offer as large.
    pub fn share(mut self, game: &Game, side: Side) -> Share {
        let free = self.position.rest;
        let mut share = Share { picks: 0, until_last: 0 };
        while !game.has_ended(self.position) {
            let (choices, [least, most]) = self.choice(game);
            let mover = self.position.mover;
            let size = if rules::has_offers(game.rulebook) { most } else { least };
            let taken = Set::gathered(members(choices).take(size as usize));
            self = self.after(game, taken, &mut Vec::new()).expect("the turn has a legal size");
            if mover == side && size > 0 {
                share = Share {
                    picks: share.picks + size,
                    until_last: (free ^ self.position.rest).size(),
                };
            }
        }
        share
    }
}
