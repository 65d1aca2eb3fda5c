//! Reductions that hold in Avoider-Enforcer games under either rules and any bias.
//!
//! An element in no live set is dominated by every other, so the mover takes it first. Under
//! monotone rules he takes it even beyond his quota: if it is left, the opponent may take it or not
//! as he likes, and that choice cannot hurt him. Avoider's own elements outside the live sets are
//! forgotten.
//!
//! By a theorem of Hefetz, Krivelevich and Szabó, Avoider wins if the sum of (1 + 1/p)^(−missing)
//! over the live sets is below (1 + 1/p)^(−p). He takes lightest elements, and then it does not
//! matter how many Enforcer takes, so the bound may be used at any point.

use super::Theory;
use crate::position::Position;
use crate::search::Search;
use crate::techniques::Technique;
use crate::word::Word;

/// How many of Avoider's best moves are tried as replies to all of Enforcer's at once.
pub const REPLIES_TRIED: usize = 4;

#[inline(always)]
pub fn reduce<W: Word, T: Theory>(
    search: &mut Search<W>,
    position: &mut Position<W>,
) -> Option<bool> {
    let live = search.sets.narrow(position.own, position.rest).live;
    if !live.any() {
        return Some(true);
    }
    if search.uses(Technique::Potential)
        && search.sets.is_listed()
        && search.sets.potential(position.rest, &search.powers)
            < search.powers[usize::from(search.p)]
    {
        return Some(true);
    }
    if search.uses(Technique::Dominance) {
        while (position.rest & !live).any() {
            *position = T::child(search, *position, (position.rest & !live).lowest());
            if let Some(value) = T::settle(search, position) {
                return Some(value);
            }
        }
        position.own &= live;
    }
    None
}

#[inline(always)]
pub fn essence<W: Word>(search: &Search<W>, position: Position<W>) -> (W, bool) {
    if search.uses(Technique::Dominance) {
        search.sets.board.oracle.essence(position.own, position.rest)
    } else {
        (position.own, false)
    }
}
