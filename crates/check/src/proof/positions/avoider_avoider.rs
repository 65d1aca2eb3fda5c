//! Avoider-Avoider. `own` and `rest` are the two players' elements. With `flag`, the first player's
//! goal is not to lose, and otherwise it is to win.

use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set};
use crate::proof::position::{Pick, Position, picked};
use avoider_core::rules::{Side, Winner};

pub struct AvoiderAvoider;

impl Theory for AvoiderAvoider {
    fn roots(&self, game: &mut Game, start: Position) -> Vec<Position> {
        let rest = game.board & !(start.own | start.rest);
        [true, false].map(|flag| Position { rest, flag, ..start }).into()
    }

    fn winner(&self, _: &Game, values: &[bool]) -> Winner {
        match values {
            [true, true] => Winner::First,
            [true, false] => Winner::Draw,
            _ => Winner::Second,
        }
    }

    fn choices(&self, game: &Game, position: Position) -> Set {
        game.board & !(position.own | position.rest)
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position {
        let gained = if position.mover == Side::Q { picked(pick) } else { Set::NONE };
        Position { rest: position.rest | gained, ..game.after(position, pick) }
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, flag, .. } = position;
        let within_reach = game.board & !if flag { rest } else { own };
        if game.sets.contains(own) {
            Some(false)
        } else if game.sets.contains(rest) {
            Some(true)
        } else {
            (position.is_out_of_rounds() || !game.sets.contains(within_reach)).then_some(flag)
        }
    }
}
