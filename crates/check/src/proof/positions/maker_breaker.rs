//! Maker-Breaker. `own` is Maker's elements, and `rest` the free ones.

use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set};
use crate::proof::position::{Checked, Pick, Position};
use crate::proof::system;
use avoider_core::rules::{Rules, Side, Winner};

pub struct MakerBreaker;

/// Whether Beck's bound keeps a side who has `own` from completing a set with `rest`.
pub fn is_blocked(game: &mut Game, position: Position, maker: Side) -> Checked<bool> {
    let [p, q] = [maker, maker.other()].map(|side| game.bias(side));
    let picks = game.picks_left(position, maker);
    let sets = game.sets.lacking(position.own, position.rest, picks)?;
    let breaker_starts = position.mover != maker && position.quota >= q;
    Ok(system::is_light(
        sets.iter().map(|set| set.size()),
        system::becks_base(p, q),
        if breaker_starts { 0 } else { p },
    ))
}

impl Theory for MakerBreaker {
    fn roots(&self, _: &mut Game, start: Position) -> Vec<Position> {
        vec![start]
    }

    fn winner(&self, _: &Game, values: &[bool]) -> Winner {
        if values[0] { Winner::Maker } else { Winner::Breaker }
    }

    /// The bounds are for turns no longer than the bias.
    fn is_valid(&self, game: &Game, position: Position) -> bool {
        position.then == 0 && position.quota <= game.bias(position.mover)
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position {
        game.after(position, pick)
    }

    fn potential(&self, game: &mut Game, position: Position) -> Checked<Option<bool>> {
        Ok(is_blocked(game, position, Side::P)?.then_some(false))
    }

    fn dominance(&self, game: &mut Game, position: Position) -> Checked<Option<(Vec<Set>, bool)>> {
        let picks = game.picks_left(position, Side::P);
        Ok(Some((game.sets.lacking(position.own, position.rest, picks)?, true)))
    }

    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool> {
        let Position { own, rest, mover, quota, .. } = position;
        let takes_all = rest.size() <= quota || game.rulebook.rules == Rules::Monotone;
        let blockable = if mover == Side::Q { quota } else { 0 };
        if game.sets.contains(own) {
            Some(true)
        } else if position.is_out_of_rounds() {
            Some(false)
        } else if takes_all {
            Some(mover == Side::P && game.sets.contains(own | rest))
        } else if game.sets.threats(own, rest).size() > blockable {
            Some(true)
        } else {
            (!game.sets.contains(own | rest)).then_some(false)
        }
    }
}
