//! The positions, moves, leaves and bounds of `docs/proofs.md`, where each is argued for.

use super::Checked;
use super::family::{Family, members};
use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Rules, Side, Terms, Winner};

/// An element, or None for the end of a turn.
pub type Pick = Option<u8>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub own: u128,
    pub rest: u128,
    pub mover: Side,
    pub quota: u8,
    pub then: u8,
    pub need: u8,
    pub flag: bool,
}

pub enum Start {
    Over(Winner),
    /// The positions whose values give the winner.
    Open(Vec<Position>),
}

pub struct Judge<'a> {
    pub terms: Terms,
    family: Family<'a>,
    board: u128,
    bias: [u8; 2],
    strict_misere: bool,
    monotone_misere: bool,
}

impl<'a> Judge<'a> {
    pub fn new(instance: &'a Instance, terms: Terms, watch: &'a Watch) -> Judge<'a> {
        let (family, bias) =
            (Family::new(instance, watch), terms.bias.map(|bias| bias.min(128) as u8));
        let [strict_misere, monotone_misere] = [Rules::Strict, Rules::Monotone]
            .map(|rules| terms.game == Game::AvoiderEnforcer && terms.rules == rules);
        Judge { terms, family, board: instance.all(), bias, strict_misere, monotone_misere }
    }

    /// The mover and his quota after a pick in the real game.
    fn advance(&self, mover: Side, quota: u8, pick: Pick) -> (Side, u8) {
        match (pick, self.terms.rules) {
            (Some(_), Rules::Monotone) => (mover, quota.saturating_sub(1)),
            (Some(_), Rules::Strict) if quota > 1 => (mover, quota - 1),
            _ => (mover.other(), self.bias[mover.other() as usize]),
        }
    }

    fn result(&mut self, owned: [u128; 2]) -> Option<Winner> {
        let both = self.terms.game == Game::AvoiderAvoider;
        let order = [self.terms.first, self.terms.first.other()];
        let owner = order.into_iter().find(|&side| {
            (both || side == Side::Avoider) && self.family.contains(owned[side as usize])
        });
        (owner.is_some() || owned[0] | owned[1] == self.board)
            .then(|| self.terms.game.winner(owner))
    }

    /// Plays the opening moves by the rules themselves.
    pub fn replay(&mut self, picks: &[Pick]) -> Checked<Start> {
        let (mut owned, mut mover, mut quota) =
            ([0u128; 2], self.terms.first, self.bias[self.terms.first as usize]);
        for (index, &pick) in picks.iter().enumerate() {
            let free = self.board & !(owned[0] | owned[1]);
            let legal = pick.map_or(quota == 0, |e| {
                members(free).any(|other| other == e) && self.result(owned).is_none()
            });
            if !legal {
                return Err(format!("move {} of `from` is illegal", index + 1));
            }
            owned[mover as usize] |= pick.map_or(0, |e| 1 << e);
            (mover, quota) = self.advance(mover, quota, pick);
        }
        if let Some(winner) = self.result(owned) {
            return Ok(Start::Over(winner));
        }
        let (own, free) = (owned[0], self.board & !(owned[0] | owned[1]));
        let mut position =
            Position { own, rest: free, mover, quota, then: 0, need: 0, flag: false };
        if self.terms.game == Game::AvoiderAvoider {
            return Ok(Start::Open(vec![
                Position { rest: owned[1], flag: true, ..position },
                Position { rest: owned[1], ..position },
            ]));
        } else if self.strict_misere {
            position.rest &= !self.family.threats(own, free);
            position.then = if mover == Side::Enforcer { self.bias[0] } else { 0 };
            for e in members(free) {
                position.need += u8::from(mover == Side::Avoider);
                (mover, quota) = self.advance(mover, quota, Some(e));
            }
        }
        Ok(Start::Open(vec![position]))
    }

    pub fn is_valid(&self, position: Position) -> bool {
        let Position { own, rest, mover, quota, then, .. } = position;
        (own | rest) & !self.board == 0
            && own & rest == 0
            && (quota > 0 || self.terms.rules == Rules::Monotone)
            && (then > 0) == (self.strict_misere && mover == Side::Enforcer)
    }

    /// The legal picks.
    pub fn picks(&self, position: Position) -> Vec<Pick> {
        let both = self.terms.game == Game::AvoiderAvoider;
        let free = if both { self.board & !(position.own | position.rest) } else { position.rest };
        members(free).map(Some).chain((position.quota == 0).then_some(None)).collect()
    }

    pub fn child(&mut self, position: Position, pick: Pick) -> Position {
        let (bit, avoiding) = (pick.map_or(0, |e| 1 << e), position.mover == Side::Avoider);
        let mut child = Position { own: position.own | if avoiding { bit } else { 0 }, ..position };
        (child.mover, child.quota) = self.advance(position.mover, position.quota, pick);
        if self.terms.game == Game::AvoiderAvoider {
            child.rest |= if avoiding { 0 } else { bit };
            return child;
        }
        child.rest &= !bit;
        child.flag &= pick.is_some();
        if self.strict_misere && avoiding {
            child.rest &= !self.family.threats(child.own, child.rest);
            child.need -= 1;
            child.then = if child.mover == Side::Enforcer { self.bias[0] } else { 0 };
        } else if self.strict_misere && child.mover == Side::Avoider {
            (child.quota, child.then) = (position.then, 0);
        }
        child
    }

    /// The picks by both players up to and including Avoider's last, in a strict game.
    fn picks_to_the_end(&self, position: Position) -> u32 {
        let (before, turn) = if position.mover == Side::Enforcer {
            (position.quota, position.then)
        } else {
            (0, position.quota)
        };
        let full_turns = position.need.saturating_sub(turn).div_ceil(self.bias[0]);
        u32::from(before)
            + u32::from(position.need)
            + u32::from(full_turns) * u32::from(self.bias[1])
    }

    /// The value of a leaf.
    pub fn leaf(&mut self, position: Position) -> Option<bool> {
        let Position { own, rest, mover, quota, need, flag, .. } = position;
        let (making, enforcing) = (self.terms.game == Game::MakerBreaker, mover == Side::Enforcer);
        let takes_all = rest.count_ones() <= quota.into();
        if self.family.contains(own) {
            return Some(making);
        } else if self.terms.game == Game::AvoiderAvoider {
            let at_risk = self.board & !if flag { rest } else { own };
            return if self.family.contains(rest) {
                Some(true)
            } else {
                (!self.family.contains(at_risk)).then_some(flag)
            };
        } else if self.strict_misere {
            if need > 0 && rest.count_ones() < self.picks_to_the_end(position) {
                return Some(false);
            } else if need <= 1 {
                return Some(true);
            }
        } else if self.monotone_misere {
            if enforcing && takes_all {
                return Some(true);
            } else if (enforcing || flag) && self.family.threats(own, rest) != 0 {
                return Some(false);
            }
        } else if takes_all || self.terms.rules == Rules::Monotone {
            return Some(!enforcing && self.family.contains(own | rest));
        } else if self.family.threats(own, rest).count_ones()
            > if enforcing { quota.into() } else { 0 }
        {
            return Some(true);
        }
        (!self.family.contains(own | rest)).then_some(!making)
    }

    /// Before all of Avoider's moves in a monotone game are listed: checks that he has no final turn.
    pub fn restrict(&mut self, position: Position) -> Checked<Position> {
        if !self.monotone_misere || position.mover == Side::Enforcer || position.flag {
            return Ok(position);
        }
        let free = position.rest.count_ones();
        let size = free.saturating_sub(self.bias[1].into()).max(free.min(position.quota.into()));
        if self.family.has_safe_set(position.own, position.rest, size) {
            return Err("Avoider has a final turn here".into());
        }
        Ok(Position { flag: true, ..position })
    }

    /// The position in which Avoider has taken `turn` ahead of Enforcer's picks, if he may.
    pub fn replied(&mut self, position: Position, turn: u128) -> Option<Position> {
        let (own, rest, size) = (position.own | turn, position.rest & !turn, turn.count_ones());
        let owed = position.quota.saturating_add(self.bias[1]);
        if position.mover != Side::Enforcer || turn & !position.rest != 0 {
            None
        } else if self.strict_misere && size == 1 {
            let (quota, then) = if position.then == 1 {
                (owed, self.bias[0])
            } else {
                (position.quota, position.then - 1)
            };
            Some(Position {
                own,
                rest: rest & !self.family.threats(own, rest),
                quota,
                then,
                need: position.need - 1,
                ..position
            })
        } else {
            let legal = self.monotone_misere && (size >= self.bias[0].into() || rest == 0);
            legal.then_some(Position { own, rest, quota: owed, ..position })
        }
    }

    /// Whether the counting bound shows that Avoider wins.
    pub fn is_counted(&mut self, position: Position) -> bool {
        let Position { own, rest, mover, quota, then, need, .. } = position;
        let size =
            (rest.count_ones() as u8).saturating_sub(quota.saturating_add(self.bias[1])).max(1);
        match (mover, self.strict_misere, self.monotone_misere && self.bias[0] == 1) {
            (Side::Enforcer, true, _) => self.has_answers(own, rest, quota, then, need),
            (Side::Enforcer, _, true) if quota == 0 => {
                self.family.has_safe_set(own, rest, size.into())
            }
            (Side::Enforcer, _, true) => self.has_answers(own, rest, quota, size, size),
            _ => false,
        }
    }

    fn has_answers(&mut self, own: u128, safe: u128, picks: u8, then: u8, need: u8) -> bool {
        if need == 1 || self.family.is_stopped() {
            return safe.count_ones() > picks.into();
        }
        let (later, then) = if then == 1 {
            (picks.saturating_add(self.bias[1]), self.bias[0])
        } else {
            (picks, then - 1)
        };
        let mut answers = members(safe).filter(|e| {
            let (own, safe) = (own | 1 << e, safe & !(1 << e));
            let safe = safe & !self.family.threats(own, safe);
            self.has_answers(own, safe, later, then, need - 1)
        });
        answers.nth(picks.into()).is_some()
    }
}
