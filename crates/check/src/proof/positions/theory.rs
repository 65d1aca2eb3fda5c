//! What the checker knows of one kind of game. `docs/proofs.md` has the arguments.

use crate::proof::game::Game;
use crate::proof::mask::Set;
use crate::proof::position::{Checked, Pick, Position};
use avoider_core::rules::Winner;

pub trait Theory {
    /// The positions whose values give the winner of a position of the real game.
    fn roots(&self, game: &mut Game, start: Position) -> Vec<Position>;

    /// The winner, given their values.
    fn winner(&self, _: &Game, values: &[bool]) -> Winner;

    /// Whether the fields that only some theories use have values that mean something.
    fn is_valid(&self, _: &Game, position: Position) -> bool {
        position.then == 0
    }

    /// The elements that the mover may take.
    fn choices(&self, _: &Game, position: Position) -> Set {
        position.rest
    }

    fn child(&self, game: &mut Game, position: Position, pick: Pick) -> Position;

    /// The value, if the position is a leaf.
    fn leaf(&self, game: &mut Game, position: Position) -> Option<bool>;

    /// The position whose children the rule `each` has to cover.
    fn before_each(&self, _: &mut Game, position: Position) -> Checked<Position> {
        Ok(position)
    }

    /// For the rule `reply`: the position in which Avoider has taken `turn` ahead of Enforcer's
    /// picks, if he may. Enforcer is to move, and `turn` is within `rest`.
    fn replied(&self, _: &mut Game, _: Position, _turn: Set) -> Option<Position> {
        None
    }

    /// For the rule `potential`: the value that the bound shows, if it holds.
    fn potential(&self, _: &mut Game, _: Position) -> Checked<Option<bool>> {
        Ok(None)
    }

    /// If dominance holds: what the live sets lack, and whether the mover wants an element that lies
    /// in more of them.
    fn dominance(&self, _: &mut Game, _: Position) -> Checked<Option<(Vec<Set>, bool)>> {
        Ok(None)
    }

    /// For the rule `count`: whether the counting bound holds. Enforcer is to move.
    fn is_counted(&self, _: &mut Game, _: Position) -> bool {
        false
    }
}
