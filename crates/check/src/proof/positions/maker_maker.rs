//! Maker-Maker. A position and its two goals are as in Avoider-Avoider.

use super::avoider_avoider::AvoiderAvoider;
use super::maker_breaker::{self, MakerBreaker};
use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set};
use crate::proof::position::{Checked, Pick, Position};
use avoider_core::rules::{Rules, Side, Winner};

pub struct MakerMaker;

/// The side whose set would change the value, and his elements. With `flag` it is the second player.
fn attacker(position: Position) -> (Side, Set) {
    if position.flag { (Side::Q, position.rest) } else { (Side::P, position.own) }
}

impl Theory for MakerMaker {
    fn roots(&self, game: &mut Game, start: Position) -> Vec<Position> {
        AvoiderAvoider.roots(game, start)
    }

    fn winner(&self, game: &Game, values: &[bool]) -> Winner {
        AvoiderAvoider.winner(game, values)
    }

    fn is_valid(&self, game: &Game, position: Position) -> bool {
        MakerBreaker.is_valid(game, position)
    }

    fn choices(&self, game: &Game, position: Position) -> Set {
        AvoiderAvoider.choices(game, position)
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position {
        AvoiderAvoider.child(game, position, pick)
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, mover, quota, flag, .. } = position;
        let free = self.choices(game, position);
        let movers = if mover == Side::P { own } else { rest };
        if game.sets.contains(own) || game.sets.contains(rest) {
            Some(game.sets.contains(own))
        } else if position.is_out_of_rounds() || !game.sets.contains(attacker(position).1 | free) {
            Some(flag)
        } else if free.size() <= quota || game.rulebook.rules == Rules::Monotone {
            Some(if game.sets.contains(movers | free) { mover == Side::P } else { flag })
        } else {
            (game.sets.threats(movers, free) != Set::NONE).then_some(mover == Side::P)
        }
    }

    fn potential(&self, game: &mut Game, position: Position) -> Checked<Option<bool>> {
        let (side, own) = attacker(position);
        let as_maker = Position { own, rest: self.choices(game, position), ..position };
        Ok(maker_breaker::is_blocked(game, as_maker, side)?.then_some(position.flag))
    }
}
