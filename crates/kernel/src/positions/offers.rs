//! Waiter-Client and Client-Waiter. A claim is about the start of a round, and its value is whether Client wins.

use super::claims::{Claimed, Claims, misapplied};
use super::line::{Line, Link, Rule, set};
use crate::game::{Game, Position};
use crate::mask::{Mask, Set, members, subsets};
use crate::refusal::{Checked, require};
use crate::rules::{Kind, Side};
use crate::system;
use rustc_hash::FxHashMap;

const CLIENT: Side = Side::P;
const WAITER: Side = Side::Q;

#[derive(Clone, Copy, PartialEq)]
pub struct Round {
    client: Set,
    free: Set,
    /// The rounds that are left, if they are limited.
    rounds: Option<u32>,
}

/// Whether Client wins by owning a set.
fn wants_a_set(game: &Game) -> bool {
    game.rulebook.kind == Kind::ClientWaiter
}

impl Round {
    /// The most elements that Client may still get.
    fn picks_left(self, game: &Game) -> u32 {
        let (free, p, q) = (self.free.size(), game.p, game.q);
        let from_full_offers = free / (p + q) * p + (free % (p + q)).saturating_sub(q);
        let share = if wants_a_set(game) { free } else { from_full_offers };
        self.rounds.map_or(share, |rounds| share.min(rounds * p))
    }

    /// Whether Waiter can offer q + 1 threats at once, or cannot put off offering one until the end.
    fn has_to_get_threat(self, game: &mut Game) -> bool {
        let threats = game.sets.threats(self.client, self.free).size();
        let harmless_rounds = (self.free.size() - threats) / game.p;
        match wants_a_set(game) {
            false => threats > game.q,
            true => threats > 0 && self.rounds.is_none_or(|rounds| rounds > harmless_rounds),
        }
    }

    /// Checks that the potential keeps Client from a set.
    fn potential(self, game: &mut Game) -> Checked {
        let sets = game.sets.lacking(self.client, self.free, self.picks_left(game))?;
        let sizes = sets.iter().map(|set| set.size());
        let holds = match wants_a_set(game) {
            false => system::is_light(sizes, 1.0 + f64::from(game.q) / f64::from(game.p), 0),
            true => sets.is_empty() || game.p == 1 && system::is_light(sizes, 2.0, 1),
        };
        require(holds, "the potential is too large")
    }
}

impl Claimed for Round {
    fn stated(_: &Game, [client, free]: [Set; 2], line: &Line) -> Option<Round> {
        (line.turn().mover == WAITER).then_some(Round { client, free, rounds: line.turn().rounds })
    }

    fn sets(&mut self) -> [&mut Set; 2] {
        [&mut self.client, &mut self.free]
    }

    fn roots(_: &mut Game, start: Position) -> Vec<Round> {
        vec![Round { client: start.own, free: start.free, rounds: start.turn.rounds }]
    }

    fn leaf(self, game: &mut Game) -> Option<bool> {
        let gets_a_set = if game.sets.contains(self.client) {
            true
        } else if self.picks_left(game) == 0 || !game.sets.contains(self.client | self.free) {
            false
        } else {
            self.has_to_get_threat(game).then_some(true)?
        };
        Some(gets_a_set == wants_a_set(game))
    }

    fn justify(self, claims: &mut Claims<Round>, line: &Line) -> Checked {
        let mut answers = FxHashMap::<Set, Vec<_>>::default();
        for (kept, offer, number, permutation) in &line.answers {
            answers.entry(set(offer)?).or_default().push((set(kept)?, (*number, &permutation[..])));
        }
        let sizes = claims.game.rulebook.turn_size(WAITER, self.free.size().into());
        let [least, most] = sizes.map(|size| size as u32);
        let mut offers = Offers { round: self, least, most, answers, claims };
        match line.rule {
            Some(Rule::Potential) if line.value != wants_a_set(&offers.claims.game) => {
                self.potential(&mut claims.game)
            }
            Some(Rule::Each) if line.value => offers.all_are_answered(Set::NONE, self.free),
            Some(Rule::Offer) if !line.value => offers.wins(line.picked()),
            _ => misapplied(),
        }
    }
}

/// Waiter's offers in one round, and what a claim says about them.
struct Offers<'a, 'b> {
    round: Round,
    /// The bounds on an offer's size.
    least: u32,
    most: u32,
    /// For an offer: what Client keeps, and the claim for the position after that.
    answers: FxHashMap<Set, Vec<(Set, Link<'a>)>>,
    claims: &'a mut Claims<'b, Round>,
}

impl Offers<'_, '_> {
    fn keeps(&self, offered: u32) -> u32 {
        self.claims.game.rulebook.turn_size(CLIENT, offered.into())[0] as u32
    }

    /// The value after a round, if it is a leaf or has a claim.
    fn after(&mut self, offer: Set, kept: Set) -> Checked<Option<bool>> {
        self.claims.game.host.go_on()?;
        let Round { client, free, rounds } = self.round;
        let next = Round {
            client: client | kept,
            free: free & !offer,
            rounds: rounds.map(|left| left - 1),
        };
        match self
            .answers
            .get(&offer)
            .and_then(|known| known.iter().find(|answer| answer.0 == kept))
        {
            Some(&(_, link)) => self.claims.value(next, Some(link)).map(Some),
            None => Ok(next.leaf(&mut self.claims.game)),
        }
    }

    /// Checks that Waiter wins by this offer.
    fn wins(&mut self, offer: Set) -> Checked {
        let is_legal =
            offer.is_within(self.round.free) && (self.least..=self.most).contains(&offer.size());
        require(is_legal, "the offer is not legal")?;
        for kept in subsets(offer, self.keeps(offer.size())) {
            require(
                self.after(offer, kept)? == Some(false),
                "a choice of Client's is not refuted",
            )?;
        }
        Ok(())
    }

    /// Whether Client wins by keeping so many of these elements, if the others go to Waiter.
    fn is_answered(&mut self, offer: Set, keeps: u32) -> Checked<bool> {
        let listed = self.answers.get(&offer).into_iter().flatten().map(|answer| answer.0);
        let listed =
            Vec::from_iter(listed.filter(|kept| kept.is_within(offer) && kept.size() == keeps));
        for kept in listed.into_iter().chain(subsets(offer, keeps)) {
            if self.after(offer, kept)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Checks every offer that is `part` with some of `open`. In Waiter-Client fewer free elements never
    /// help Waiter, so an answer to a part of an offer is an answer to all of it.
    fn all_are_answered(&mut self, part: Set, mut open: Set) -> Checked {
        if part.size() >= self.least && !self.is_answered(part, self.keeps(part.size()))? {
            return Err(format!("the offer {part:x} has no answer").into());
        }
        let keeps = self.keeps(self.most);
        if !wants_a_set(&self.claims.game) && (keeps..self.most).contains(&(part.size() + 1)) {
            for element in members(open) {
                if self.is_answered(part | Set::of(element), keeps)? {
                    open ^= Set::of(element);
                }
            }
        }
        while part.size() < self.most && open != Set::NONE && (part | open).size() >= self.least {
            let element = Set::of(open.lowest() as u8);
            open ^= element;
            self.all_are_answered(part | element, open)?;
        }
        Ok(())
    }
}
