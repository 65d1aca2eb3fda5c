//! Strict Avoider-Enforcer. Avoider wins exactly if he finds a safe element for each of his picks.

use super::claims::{Claimed, Claims};
use super::line::{Line, Rule};
use super::picks::{ByPicks, Dominance};
use super::theorems;
use crate::game::{Game, Pick, Position, Turn, picked};
use crate::mask::{Mask, Set, members};
use crate::refusal::{Checked, require};
use crate::rules::{AVOIDER, ENFORCER};
use crate::system;

#[derive(Clone, Copy, PartialEq)]
pub struct Strict {
    pub avoider: Set,
    /// The free elements that would complete no set.
    pub safe: Set,
    /// The picks that Enforcer makes before Avoider's next.
    pub enforcer_picks: u32,
    /// The picks that Avoider then makes in a row.
    pub avoider_turn: u32,
    /// The picks that Avoider has yet to make in all.
    pub picks_needed: u32,
}

/// Enforcer's picks with one more turn of his. The format stops at 255, which is all that is left by then.
pub fn with_next_turn(game: &Game, picks: u32) -> u32 {
    (picks + game.q).min(255)
}

/// The bound of Hefetz, Krivelevich and Szabó, which holds under either rules.
pub fn avoiders_potential(game: &mut Game, avoider: Set, free: Set) -> Checked {
    let sets = game.sets.lacking(avoider, free, u32::MAX)?;
    let sizes = sets.iter().map(|set| set.size());
    require(
        system::is_light(sizes, system::avoiders_base(game.p), game.p),
        "the potential is too large",
    )
}

impl Strict {
    /// The picks by both players up to and including Avoider's last.
    fn picks_to_the_end(self, game: &Game) -> u32 {
        let later_turns = self.picks_needed.saturating_sub(self.avoider_turn).div_ceil(game.p);
        self.enforcer_picks + self.picks_needed + later_turns * game.q
    }

    /// The position once Avoider has made his next pick, in his turn or ahead of Enforcer's picks.
    fn after_avoider(self, game: &mut Game, element: Set) -> Strict {
        let avoider = self.avoider | element;
        let left = self.safe & !element;
        let (enforcer_picks, avoider_turn) = match self.avoider_turn {
            1 if self.enforcer_picks == 0 => (game.q, game.p),
            1 => (with_next_turn(game, self.enforcer_picks), game.p),
            longer => (self.enforcer_picks, longer - 1),
        };
        let safe = left & !game.sets.threats(avoider, left);
        Strict { avoider, safe, enforcer_picks, avoider_turn, picks_needed: self.picks_needed - 1 }
    }

    /// The counting bound: Avoider has more answers than Enforcer has picks.
    pub fn has_answers(self, game: &mut Game) -> bool {
        if self.picks_needed == 1 || self.picks_needed > 2 && game.host.is_stopped() {
            return self.safe.size() > self.enforcer_picks;
        }
        let mut answers =
            members(self.safe).filter(|&e| self.after_avoider(game, Set::of(e)).has_answers(game));
        answers.nth(self.enforcer_picks as usize).is_some()
    }
}

impl Claimed for Strict {
    fn stated(_: &Game, [avoider, safe]: [Set; 2], line: &Line) -> Option<Strict> {
        let Turn { mover, quota, rounds } = line.turn();
        let (enforcer_picks, avoider_turn) =
            if mover == AVOIDER { (0, quota) } else { (quota, line.then.into()) };
        let is_valid = (line.then > 0) == (mover == ENFORCER) && rounds.is_none();
        is_valid.then_some(Strict {
            avoider,
            safe,
            enforcer_picks,
            avoider_turn,
            picks_needed: line.need.into(),
        })
    }

    fn sets(&mut self) -> [&mut Set; 2] {
        [&mut self.avoider, &mut self.safe]
    }

    fn roots(game: &mut Game, start: Position) -> Vec<Strict> {
        let Position { own, free, turn } = start;
        let (enforcer_picks, avoider_turn) =
            if turn.mover == AVOIDER { (0, turn.quota) } else { (turn.quota, game.p) };
        let safe = free & !game.sets.threats(own, free);
        let picks_needed = game.schedule(start, AVOIDER).size();
        vec![Strict { avoider: own, safe, enforcer_picks, avoider_turn, picks_needed }]
    }

    fn leaf(self, game: &mut Game) -> Option<bool> {
        let runs_out = self.picks_needed > 0 && self.safe.size() < self.picks_to_the_end(game);
        if game.sets.contains(self.avoider) || runs_out {
            return Some(false);
        }
        (self.picks_needed <= 1 || !game.sets.contains(self.avoider | self.safe)).then_some(true)
    }

    fn justify(self, claims: &mut Claims<Strict>, line: &Line) -> Checked {
        let game = &mut claims.game;
        let enforcer_loses = line.value && self.enforcer_picks > 0;
        match (line.rule, &line.picks[..]) {
            (Some(Rule::Potential), _) if line.value => {
                avoiders_potential(game, self.avoider, self.safe)
            }
            (Some(Rule::Extremal), _) if !line.value => {
                theorems::extremal(game, self.avoider.size() + self.picks_needed)
            }
            (Some(Rule::Count), []) if enforcer_loses && self.has_answers(game) => Ok(()),
            (Some(Rule::Reply), picks) if enforcer_loses => {
                require(matches!(picks, &[Some(e)] if self.safe.has(e)), "the reply is not legal")?;
                let replied = self.after_avoider(game, line.picked());
                claims.by_reply(self, replied, line)
            }
            _ => claims.by_picks(self, line),
        }
    }
}

impl ByPicks for Strict {
    fn turn(self) -> Turn {
        match self.enforcer_picks {
            0 => Turn { mover: AVOIDER, quota: self.avoider_turn, rounds: None },
            quota => Turn { mover: ENFORCER, quota, rounds: None },
        }
    }

    fn choices(self, _: &Game) -> Set {
        self.safe
    }

    fn child(self, game: &mut Game, pick: Pick) -> Strict {
        match self.enforcer_picks {
            0 => self.after_avoider(game, picked(pick)),
            picks => Strict { safe: self.safe & !picked(pick), enforcer_picks: picks - 1, ..self },
        }
    }

    fn dominance(self, game: &mut Game) -> Checked<Dominance> {
        game.sets.lacking(self.avoider, self.safe, u32::MAX).map(Dominance::Lighter)
    }
}
