//! Waiter-Client and Client-Waiter. A claim is about the start of a round: `own` is Client's elements,
//! `rest` the free ones, and the value is whether Client wins.

use super::claims::{Checker, Line, Rule, set};
use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set, members, subsets};
use crate::proof::position::{Checked, Pick, Position, require};
use crate::proof::system;
use crate::rules::turn_size;
use avoider_core::rules::{Kind, Side, Winner};
use rustc_hash::FxHashMap;

pub struct Offers;

/// Whether Client wins by owning a set.
fn wants_a_set(game: &Game) -> bool {
    game.rulebook.kind() == Kind::ClientWaiter
}

/// The most elements that Client may still get.
fn picks_left(game: &Game, position: Position) -> u32 {
    let free = position.rest.size();
    let [p, q] = [game.p, game.q];
    let share = if wants_a_set(game) {
        free
    } else {
        free / (p + q) * p + (free % (p + q)).saturating_sub(q)
    };
    position.rounds.map_or(share, |rounds| share.min(rounds * p))
}

impl Theory for Offers {
    fn roots(&self, _: &mut Game, start: Position) -> Vec<Position> {
        vec![start]
    }

    fn winner(&self, _: &Game, values: &[bool]) -> Winner {
        if values[0] { Winner::Client } else { Winner::Waiter }
    }

    fn is_valid(&self, _: &Game, position: Position) -> bool {
        position.mover == Side::Q
    }

    fn child(&self, _: &mut Game, _: Position, _: Pick) -> Position {
        unreachable!("a claim is about a whole round")
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, .. } = position;
        let gets_a_set = if game.sets.contains(own) {
            true
        } else if picks_left(game, position) == 0 || !game.sets.contains(own | rest) {
            false
        } else {
            let threats = game.sets.threats(own, rest).size();
            // Waiter offers q + 1 threats at once; or he cannot put off offering one until the end.
            let is_forced = match wants_a_set(game) {
                false => threats > game.q,
                true => {
                    threats > 0
                        && position
                            .rounds
                            .is_none_or(|rounds| rounds > (rest.size() - threats) / game.p)
                }
            };
            is_forced.then_some(true)?
        };
        Some(gets_a_set == wants_a_set(game))
    }

    fn potential(&self, game: &mut Game, position: Position) -> Checked<Option<bool>> {
        let picks = picks_left(game, position);
        let sets = game.sets.lacking(position.own, position.rest, picks)?;
        let sizes = sets.iter().map(|set| set.size());
        let holds = match wants_a_set(game) {
            false => system::is_light(sizes, 1.0 + f64::from(game.q) / f64::from(game.p), 0),
            true => sets.is_empty() || game.p == 1 && system::is_light(sizes, 2.0, 1),
        };
        Ok(holds.then_some(!wants_a_set(game)))
    }
}

/// For an offer: what Client keeps, and the claim for the position after that.
type Answers<'a> = FxHashMap<Set, Vec<(Set, usize, &'a [u8])>>;

impl Checker<'_> {
    /// Checks a claim that rests on the next round.
    pub(super) fn round(&mut self, position: Position, line: &Line) -> Checked {
        let mut answers = Answers::default();
        for (kept, offer, number, permutation) in &line.answers {
            answers.entry(set(offer)?).or_default().push((set(kept)?, *number, permutation));
        }
        let [least, most] = turn_size(self.game.rulebook, Side::Q, position.rest.size().into())
            .map(|size| size as u32);
        match line.rule {
            Some(Rule::Each) if line.value => {
                self.extend(position, &answers, Set::NONE, position.rest, [least, most])
            }
            Some(Rule::Offer) if !line.value => {
                let offer = Set::gathered(line.picks.iter().flatten().copied());
                require(
                    offer.is_within(position.rest) && (least..=most).contains(&offer.size()),
                    "the offer is not legal",
                )?;
                for kept in subsets(offer, self.keeps(offer.size())) {
                    let value = self.after_round(position, &answers, offer, kept)?;
                    require(
                        value == Some(false) && !self.game.sets.is_stopped(),
                        "a choice of Client's is not refuted",
                    )?;
                }
                Ok(())
            }
            _ => Err("the rule does not apply to this position".into()),
        }
    }

    fn keeps(&self, offered: u32) -> u32 {
        turn_size(self.game.rulebook, Side::P, offered.into())[0] as u32
    }

    /// The value after a round, if it is a leaf or has a claim.
    fn after_round(
        &mut self,
        position: Position,
        answers: &Answers,
        offer: Set,
        kept: Set,
    ) -> Checked<Option<bool>> {
        let child = Position {
            own: position.own | kept,
            rest: position.rest & !offer,
            rounds: position.later_rounds(),
            ..position
        };
        match answers.get(&offer).and_then(|known| known.iter().find(|answer| answer.0 == kept)) {
            Some(&(_, number, permutation)) => {
                self.value(child, Some((number, permutation))).map(Some)
            }
            None => Ok(self.theory.leaf(&mut self.game, child)),
        }
    }

    /// Whether Client wins by keeping so many of these elements, if the others go to Waiter.
    fn is_answered(
        &mut self,
        position: Position,
        answers: &Answers,
        offer: Set,
        keeps: u32,
    ) -> Checked<bool> {
        let listed = answers.get(&offer).into_iter().flatten().map(|answer| answer.0);
        let listed = listed.filter(|kept| kept.is_within(offer) && kept.size() == keeps);
        for kept in listed.chain(subsets(offer, keeps)) {
            require(!self.game.sets.is_stopped(), "stopped")?;
            if self.after_round(position, answers, offer, kept)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Checks every offer that is `part` with some of `open`. In Waiter-Client fewer free elements never
    /// help Waiter, so an answer to a part of an offer is an answer to all of it.
    fn extend(
        &mut self,
        position: Position,
        answers: &Answers,
        part: Set,
        mut open: Set,
        sizes: [u32; 2],
    ) -> Checked {
        let [least, most] = sizes;
        if part.size() >= least {
            let is_answered = self.is_answered(position, answers, part, self.keeps(part.size()))?;
            require(is_answered, &format!("the offer {part:x} has no answer"))?;
        }
        let keeps = self.keeps(most);
        if !wants_a_set(&self.game) && (keeps..most).contains(&(part.size() + 1)) {
            for element in members(open) {
                if self.is_answered(position, answers, part | Set::of(element), keeps)? {
                    open ^= Set::of(element);
                }
            }
        }
        while part.size() < most && open != Set::NONE && (part | open).size() >= least {
            let element = Set::of(open.lowest() as u8);
            open ^= element;
            self.extend(position, answers, part | element, open, sizes)?;
        }
        Ok(())
    }
}
