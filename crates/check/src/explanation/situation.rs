//! A position between two whole turns, and the turns from it. Under a fixed order each pick is a turn.

use avoider_basics::bits::Elements;
use avoider_kernel::game::{Game, Pick, Position, Turn};
use avoider_kernel::mask::{Mask, Set, members};
use avoider_kernel::refusal::{Checked, Refusal};
use avoider_kernel::rules::{Rules, Side};

pub fn set(elements: Elements) -> Set {
    Set::gathered(elements.members())
}

pub fn elements(set: Set) -> Elements {
    members(set).collect()
}

#[derive(Clone, Copy)]
pub struct Situation {
    pub position: Position,
    /// What Client has to choose from.
    pub offer: Set,
}

/// All that tells two situations apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub sets: [Set; 2],
    pub turn: Turn,
}

/// How many picks a side has yet to make, and how many both sides make up to his last.
pub struct Share {
    pub picks: u32,
    pub until_last: u32,
}

impl Situation {
    /// The offer is free, and so lies in both.
    pub fn sets(self) -> [Set; 2] {
        [self.position.own | self.offer, self.position.free]
    }

    pub fn key(self) -> Key {
        Key { sets: self.sets(), turn: self.position.turn }
    }

    /// What the mover chooses from, and the least and the most that he chooses.
    pub fn choice(self, game: &Game) -> (Set, [u32; 2]) {
        let Position { free, turn: Turn { mover, quota, .. }, .. } = self.position;
        let rulebook = game.rulebook;
        let least = quota.min(free.size());
        match (rulebook.has_offers(), mover, rulebook.rules) {
            _ if rulebook.fixed_order.is_some() => (game.choices(free), [1, 1]),
            (true, Side::P, _) => (self.offer, [quota; 2]),
            (true, Side::Q, _) => {
                (free, rulebook.turn_size(mover, free.size().into()).map(|size| size as u32))
            }
            (false, _, Rules::Strict) => (free, [least; 2]),
            (false, _, Rules::Monotone) => (free, [least, free.size()]),
        }
    }

    /// The situation after a turn, whose picks are added to `picks`.
    pub fn after(self, game: &Game, taken: Set, picks: &mut Vec<Pick>) -> Checked<Situation> {
        let illegal = || Refusal::from("a turn is illegal");
        let (choices, [least, most]) = self.choice(game);
        if !taken.is_within(choices) || !(least..=most).contains(&taken.size()) {
            return Err(illegal());
        }
        let has_offers = game.rulebook.has_offers();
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
            true => next.position.turn.mover == Side::Q && next.offer != Set::NONE,
            false => game.rulebook.rules == Rules::Monotone && next.position.free != Set::NONE,
        };
        if is_open { step(next, None) } else { Ok(next) }
    }

    /// The legal turns; with `only_safe`, those that give the mover no set.
    pub fn turns(self, game: &mut Game, only_safe: bool, most_turns: usize) -> Checked<Vec<Set>> {
        let (choices, [least, most]) = self.choice(game);
        let mover = self.position.turn.mover;
        let owned = game.owned(self.position, mover);
        let mut turns = Vec::new();
        let mut pending = vec![(Set::NONE, choices)];
        while let Some((taken, mut open)) = pending.pop() {
            turns.extend((taken.size() >= least).then_some(taken));
            if turns.len() > most_turns {
                return Err(Refusal::TooLarge("the turns are too many to check".into()));
            }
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
        let free = self.position.free;
        let mut share = Share { picks: 0, until_last: 0 };
        while !game.has_ended(self.position) {
            let (choices, [least, most]) = self.choice(game);
            let mover = self.position.turn.mover;
            let size = if game.rulebook.has_offers() { most } else { least };
            let taken = Set::gathered(members(choices).take(size as usize));
            self = self.after(game, taken, &mut Vec::new()).expect("the turn has a legal size");
            if mover == side && size > 0 {
                share = Share {
                    picks: share.picks + size,
                    until_last: (free ^ self.position.free).size(),
                };
            }
        }
        share
    }
}
