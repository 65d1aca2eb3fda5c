//! Monotone Avoider-Enforcer. With `flag`, only those turns of Avoider's count that are not final.

use super::strict::{avoiders_potential, has_answers, with_next_turn};
use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set};
use crate::proof::position::{Checked, Pick, Position};
use avoider_core::rules::{Side, Winner};

pub struct Monotone;

impl Theory for Monotone {
    fn roots(&self, _: &mut Game, start: Position) -> Vec<Position> {
        vec![start]
    }

    fn winner(&self, _: &Game, values: &[bool]) -> Winner {
        if values[0] { Winner::Avoider } else { Winner::Enforcer }
    }

    /// A flag says something of Avoider's turn only.
    fn is_valid(&self, _: &Game, position: Position) -> bool {
        position.then == 0 && !(position.flag && position.mover == Side::Enforcer)
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position {
        Position { flag: position.flag && pick.is_some(), ..game.after(position, pick) }
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, mover, quota, flag, .. } = position;
        if game.sets.contains(own) {
            Some(false)
        } else if position.is_out_of_rounds() || mover == Side::Enforcer && rest.size() <= quota {
            Some(true)
        } else if (mover == Side::Enforcer || flag) && game.sets.threats(own, rest) != 0 {
            Some(false)
        } else {
            (!game.sets.contains(own | rest)).then_some(true)
        }
    }

    /// Avoider must have no final turn.
    fn before_each(&self, game: &mut Game, position: Position) -> Checked<Position> {
        if position.mover == Side::Enforcer || position.flag {
            return Ok(position);
        }
        let free = position.rest.size();
        let to_leave_few = if position.rounds == Some(1) { 0 } else { free.saturating_sub(game.q) };
        let size = to_leave_few.max(free.min(position.quota));
        if game.sets.has_safe_set(position.own, position.rest, size) {
            return Err("Avoider has a final turn here".into());
        }
        Ok(Position { flag: true, ..position })
    }

    fn replied(&self, game: &mut Game, position: Position, turn: Set) -> Option<Position> {
        let own = position.own | turn;
        let rest = position.rest & !turn;
        let quota = with_next_turn(game, position.quota);
        let is_legal = turn.size() >= game.p || rest == 0;
        is_legal.then_some(Position {
            own,
            rest,
            quota,
            rounds: position.later_rounds(),
            ..position
        })
    }

    fn potential(&self, game: &mut Game, position: Position) -> Checked<Option<bool>> {
        avoiders_potential(game, position)
    }

    fn dominance(&self, game: &mut Game, position: Position) -> Checked<Option<(Vec<Set>, bool)>> {
        Ok(Some((game.sets.lacking(position.own, position.rest, u32::MAX)?, false)))
    }

    fn is_counted(&self, game: &mut Game, position: Position) -> bool {
        let Position { own, rest, quota, .. } = position;
        let need = rest.size().saturating_sub(with_next_turn(game, quota)).max(1);
        match (game.p, quota) {
            (1, 0) => game.sets.has_safe_set(own, rest, need),
            (1, _) => has_answers(game, Position { then: need, need, ..position }),
            _ => false,
        }
    }
}
