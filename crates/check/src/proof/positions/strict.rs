//! Strict Avoider-Enforcer. `rest` is the safe elements, and Avoider needs `need` of them.

use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set, members};
use crate::proof::position::{Checked, Pick, Position};
use crate::proof::system;
use avoider_core::rules::{Side, Winner};

pub struct Strict;

/// The picks by both players up to and including Avoider's last.
fn picks_to_the_end(game: &Game, position: Position) -> u32 {
    let (before, turn) = match position.mover {
        Side::Avoider => (0, position.quota),
        Side::Enforcer => (position.quota, position.then),
    };
    let full_turns = position.need.saturating_sub(turn).div_ceil(game.p);
    before + position.need + full_turns * game.q
}

/// Enforcer's picks with one more turn of his. The format stops at 255, which is all that is left by then.
pub fn with_next_turn(game: &Game, quota: u32) -> u32 {
    (quota + game.q).min(255)
}

/// The bound of Hefetz, Krivelevich and Szabó, which holds under either rules.
pub fn avoiders_potential(game: &mut Game, position: Position) -> Checked<Option<bool>> {
    let sets = game.sets.lacking(position.own, position.rest, u32::MAX)?;
    Ok(system::is_light(sets.iter().map(|set| set.size()), system::avoiders_base(game.p), game.p)
        .then_some(true))
}

/// The position in which Avoider has taken one safe element ahead of Enforcer's picks.
fn answered(game: &mut Game, position: Position, element: Set) -> Position {
    let own = position.own | element;
    let rest = position.rest & !element;
    let (quota, then) = match position.then {
        1 => (with_next_turn(game, position.quota), game.p),
        longer => (position.quota, longer - 1),
    };
    let rest = rest & !game.sets.threats(own, rest);
    Position { own, rest, quota, then, need: position.need - 1, ..position }
}

/// Whether Avoider has more answers than Enforcer has picks.
pub fn has_answers(game: &mut Game, position: Position) -> bool {
    if position.need == 1 || position.need > 2 && game.sets.is_stopped() {
        return position.rest.size() > position.quota;
    }
    let mut answers = members(position.rest).filter(|&e| {
        let after = answered(game, position, Set::of(e));
        has_answers(game, after)
    });
    answers.nth(position.quota as usize).is_some()
}

impl Theory for Strict {
    fn roots(&self, game: &mut Game, start: Position) -> Vec<Position> {
        vec![Position {
            rest: start.rest & !game.sets.threats(start.own, start.rest),
            then: if start.mover == Side::Enforcer { game.p } else { 0 },
            need: game.schedule(start, Side::Avoider).size(),
            rounds: None,
            ..start
        }]
    }

    fn winner(&self, _: &Game, values: &[bool]) -> Winner {
        if values[0] { Winner::Avoider } else { Winner::Enforcer }
    }

    fn is_valid(&self, _: &Game, position: Position) -> bool {
        (position.then > 0) == (position.mover == Side::Enforcer) && position.rounds.is_none()
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position {
        let mut child = game.after(position, pick);
        if position.mover == Side::Avoider {
            child.rest &= !game.sets.threats(child.own, child.rest);
            child.need -= 1;
            child.then = if child.mover == Side::Enforcer { game.p } else { 0 };
        } else if child.mover == Side::Avoider {
            child.quota = position.then;
            child.then = 0;
        }
        child
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, need, .. } = position;
        let is_short = need > 0 && rest.size() < picks_to_the_end(game, position);
        if game.sets.contains(own) || is_short {
            return Some(false);
        }
        (need <= 1 || !game.sets.contains(own | rest)).then_some(true)
    }

    fn replied(&self, game: &mut Game, position: Position, turn: Set) -> Option<Position> {
        (turn.size() == 1).then(|| answered(game, position, turn))
    }

    fn potential(&self, game: &mut Game, position: Position) -> Checked<Option<bool>> {
        avoiders_potential(game, position)
    }

    fn dominance(&self, game: &mut Game, position: Position) -> Checked<Option<(Vec<Set>, bool)>> {
        Ok(Some((game.sets.lacking(position.own, position.rest, u32::MAX)?, false)))
    }

    fn is_counted(&self, game: &mut Game, position: Position) -> bool {
        has_answers(game, position)
    }
}
