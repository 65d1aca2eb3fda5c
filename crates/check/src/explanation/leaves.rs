//! The reasons that end a line of an explanation.

use super::situation::{Situation, set};
use crate::argument::{Argument, Goal};
use avoider_kernel::family::Property;
use avoider_kernel::game::{Game, Position, Turn};
use avoider_kernel::mask::{Mask, Set, members};
use avoider_kernel::positions::theorems;
use avoider_kernel::refusal::{Checked, require};
use avoider_kernel::rules::{Kind, Rules, Side, Winner};

/// A game, and the goal that is to be reached in it.
pub struct Leaves<'a> {
    pub game: Game<'a>,
    pub side: Side,
    pub may_draw: bool,
}

impl<'a> Leaves<'a> {
    pub fn new(game: Game<'a>, goal: Goal) -> Leaves<'a> {
        Leaves { game, side: Side::BOTH[goal.side as usize], may_draw: goal.may_draw }
    }

    pub fn is_met_by(&self, winner: Winner) -> bool {
        winner.map_or(self.may_draw, |side| side == self.side)
    }

    fn is_strict(&self) -> bool {
        self.game.rulebook.rules == Rules::Strict
    }

    /// Whether the goal is that of this side in this kind of game.
    pub fn is_for(&self, kind: Kind, side: Side) -> bool {
        (self.game.rulebook.kind, self.side) == (kind, side)
    }

    /// Whether a turn outside a case's zone is answered by that case.
    pub fn has_zones(&self) -> bool {
        self.game.rulebook.kind == Kind::MakerBreaker && self.is_strict()
            || self.is_for(Kind::AvoiderEnforcer, Side::P)
    }

    fn is_met(&self, owner: Option<Side>) -> bool {
        self.is_met_by(self.game.rulebook.winner(owner))
    }

    pub fn is_met_if_completed_by(&self, side: Side) -> bool {
        self.game.rulebook.has_sets(side) && self.is_met(Some(side))
    }

    fn is_met_unless_completed_by(&self, side: Side) -> bool {
        self.game.rulebook.has_sets(side) && self.is_met(None) && self.is_met(Some(side.other()))
    }

    /// Whether the goal is met, if the game is over.
    pub fn ending(&mut self, at: Situation, zone: Set) -> Option<bool> {
        let winner = self.game.result(at.position)?;
        // Breaker's zone says that Maker may have all that is outside it.
        let fits = zone == at.position.free || !self.is_for(Kind::MakerBreaker, Side::Q);
        Some(fits && self.is_met_by(winner))
    }

    /// Whether a position needs no case of its own.
    pub fn is_plain(&mut self, at: Situation, zone: Set) -> bool {
        self.ending(at, zone).unwrap_or_else(|| self.threat(at, zone))
    }

    /// Whether any play from here meets the goal.
    pub fn is_settled(&mut self, at: Situation) -> bool {
        // These are the games in which nobody can change his share.
        let is_fixed = self.is_strict() && self.game.rulebook.kind != Kind::ClientWaiter;
        Side::BOTH.into_iter().any(|side| {
            self.is_met_unless_completed_by(side)
                && (self.is_shut_out(at, side)
                    || is_fixed && self.too_few(at, side, at.position.free).is_ok())
        })
    }

    pub fn check(&mut self, leaf: &Argument, at: Situation, zone: Set) -> Checked {
        let Situation { position, .. } = at;
        let game = &self.game;
        match *leaf {
            Argument::TooFew(side) => self.too_few(at, Side::BOTH[side as usize], zone),
            Argument::Threat => require(self.threat(at, zone), "the threats do not decide"),
            Argument::Reserve(reserve) => self.reserve(at, set(reserve), zone),
            Argument::Pairing(side, ref pairs) => {
                self.pairing(at, Side::BOTH[side as usize], pairs, zone)
            }
            _ if zone != position.free => Err("a reason needs elements outside the zone".into()),
            Argument::TooMany => self.too_many(at),
            Argument::Trees(tree) if self.side == Side::P => {
                theorems::trees(game, position, set(tree))
            }
            Argument::Cut(cut) if self.side == Side::Q => theorems::cut(game, position, set(cut)),
            Argument::Extremal if self.is_for(Kind::AvoiderEnforcer, Side::Q) => {
                theorems::more_than_any_safe(
                    game,
                    position.own.size() + at.share(game, Side::P).picks,
                )
            }
            Argument::Few if self.is_for(Kind::AvoiderEnforcer, Side::P) => {
                theorems::fewer_than_any_losing(
                    game,
                    position.own.size() + at.share(game, Side::P).picks,
                )
            }
            _ => Err("a reason does not hold here".into()),
        }
    }

    fn is_shut_out(&mut self, at: Situation, side: Side) -> bool {
        !self.game.sets.counts_for(side, self.game.owned(at.position, side) | at.position.free)
    }

    /// What a side's sets lack, if that is at most `picks` of these free elements.
    fn lacking(&mut self, at: Situation, side: Side, free: Set, picks: u32) -> Checked<Vec<Set>> {
        let owned = self.game.owned(at.position, side);
        if picks <= 1 {
            let among = if picks == 0 { Set::NONE } else { free };
            return Ok(members(self.threats(at, side, among)).map(Set::of).collect());
        } else if self.game.rulebook.fixed_order.is_none() {
            return self.game.sets.lacking(owned, free, picks);
        }
        let live =
            self.game.sets.whole_sets(side)?.into_iter().filter(|set| set.is_within(owned | free));
        Ok(live.map(|set| set & free).filter(|missing| missing.size() <= picks).collect())
    }

    fn threats(&mut self, at: Situation, side: Side, among: Set) -> Set {
        let owned = self.game.owned(at.position, side);
        if self.game.rulebook.fixed_order.is_none() {
            return self.game.sets.threats(owned, among);
        }
        Set::gathered(
            members(among).filter(|&e| self.game.sets.counts_for(side, owned | Set::of(e))),
        )
    }

    fn too_few(&mut self, at: Situation, side: Side, zone: Set) -> Checked {
        require(self.is_met_unless_completed_by(side), "keeping him from a set is not enough")?;
        let has_all = zone == at.position.free;
        if self.is_shut_out(at, side) && (has_all || self.is_for(Kind::MakerBreaker, Side::Q)) {
            return Ok(());
        }
        let picks = at.share(&self.game, side).picks;
        require(self.is_strict() || side == self.side, "he may take more than his share")?;
        let needs_none = picks == 0 && self.is_for(Kind::AvoiderEnforcer, Side::P);
        require(has_all || needs_none, "a count needs elements outside the zone")?;
        require(
            self.lacking(at, side, at.position.free, picks)?.is_empty(),
            "a set is within reach",
        )
    }

    fn too_many(&mut self, at: Situation) -> Checked {
        let Position { own, free, .. } = at.position;
        let is_sure = self.is_strict() || self.is_for(Kind::AvoiderEnforcer, Side::Q);
        let applies = is_sure
            && !self.game.rulebook.has_sets(Side::Q)
            && self.is_met_if_completed_by(Side::P);
        require(applies, "his share is not fixed")?;
        let picks = at.share(&self.game, Side::P).picks;
        let is_too_many = match self.game.sets.family() {
            // A forest has fewer edges than vertices, and each further edge adds to the cycle rank.
            Some((board, &Property::CycleRank(rank))) => {
                (own.size() + picks) as usize + 1 >= board.n().max(1) as usize + rank
            }
            _ => !self.game.sets.has_safe_set(own, free, picks),
        };
        require(is_too_many, "he may miss every set")
    }

    fn reserve(&mut self, at: Situation, reserve: Set, zone: Set) -> Checked {
        require(
            self.is_for(Kind::AvoiderEnforcer, Side::P) && self.is_strict(),
            "a reserve is strict Avoider's",
        )?;
        let share = at.share(&self.game, Side::P);
        require(
            reserve.is_within(zone) && reserve.size() >= share.until_last,
            "the reserve runs out",
        )?;
        require(
            self.lacking(at, Side::P, reserve, share.picks)?.is_empty(),
            "the reserve is not safe",
        )
    }

    fn threat(&mut self, at: Situation, zone: Set) -> bool {
        let Position { free, turn: Turn { mover, quota, rounds }, .. } = at.position;
        let side = self.side;
        match self.game.rulebook.kind {
            Kind::MakerBreaker | Kind::MakerMaker => {
                let among = at.choice(&self.game).0 & zone;
                mover == side
                    && self.game.rulebook.has_sets(side)
                    && self.threats(at, side, among) != Set::NONE
            }
            Kind::AvoiderEnforcer if side == Side::Q => {
                let threats = self.threats(at, Side::P, free).size();
                match self.is_strict() {
                    true => free.size() - threats < at.share(&self.game, Side::P).until_last,
                    false => mover == Side::Q && threats > 0 && quota < free.size(),
                }
            }
            // Waiter has to offer it in the end, and Client keeps a part of every offer.
            Kind::ClientWaiter if side == Side::P => {
                rounds.is_none() && self.threats(at, Side::P, free) != Set::NONE
            }
            Kind::AvoiderEnforcer
            | Kind::AvoiderAvoider
            | Kind::WaiterClient
            | Kind::ClientWaiter => false,
        }
    }

    fn pairing(&mut self, at: Situation, side: Side, pairs: &[[u8; 2]], zone: Set) -> Checked {
        let rulebook = self.game.rulebook;
        let applies = match rulebook.kind {
            Kind::MakerBreaker | Kind::MakerMaker => rulebook.bias[side as usize] == 1,
            Kind::ClientWaiter => rulebook.bias[0] == 1 && at.position.turn.mover == Side::Q,
            Kind::AvoiderEnforcer => rulebook.bias == [1, 1] && zone == at.position.free,
            Kind::AvoiderAvoider => rulebook.bias == [1, 1],
            Kind::WaiterClient => false,
        };
        let is_plain = self.is_strict() && rulebook.fixed_order.is_none();
        require(
            applies && is_plain && self.is_met_unless_completed_by(side),
            "no pairing holds in this game",
        )?;
        let paired = Set::gathered(pairs.iter().flatten().copied());
        require(
            paired.is_within(zone) && paired.size() as usize == 2 * pairs.len(),
            "the pairs are not free and disjoint",
        )?;
        let has_pair = |missing: &Set| pairs.iter().any(|&[x, y]| missing.has(x) && missing.has(y));
        require(
            self.lacking(at, side, at.position.free, u32::MAX)?.iter().all(has_pair),
            "a set has no pair",
        )
    }
}
