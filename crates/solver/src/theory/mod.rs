//! What is known about each kind of game. Each file opens with the arguments that make it sound.

mod counting;
mod finish;
mod maker;
mod minimax;
mod misere;
mod monotone;
mod strict;

pub use maker::Maker;
pub use minimax::Minimax;
pub use monotone::Monotone;
pub use strict::Strict;

use crate::position::Position;
use crate::search::{Answer, Moves, Search};
use crate::word::Word;
use avoider_core::state::State;

/// Why the player to move loses, whatever he does.
pub enum Refutation<W> {
    /// Each of these moves loses, and the theory rules out the others.
    Each(Moves),
    /// The counting bound holds.
    Count,
    /// Avoider's answer, these elements, wins unless Enforcer takes one of them; and that loses too.
    Reply(W, Position<W>),
}

/// A kind of game. Values are true when the side with bias p reaches his goal.
pub trait Theory: Sized {
    /// The position for a state of a game that is not over. `draw_suffices` sets the goal.
    fn enter<W: Word>(search: &mut Search<W>, state: State, draw_suffices: bool) -> Position<W>;

    /// The position after the mover takes an element, or passes.
    fn child<W: Word>(search: &mut Search<W>, position: Position<W>, step: u8) -> Position<W>;

    /// The value, if a glance gives it.
    fn settle<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool>;

    /// Simplifies a position that is not settled, or finds its value without trying moves.
    fn reduce<W: Word>(_: &mut Search<W>, _: &mut Position<W>) -> Option<bool> {
        None
    }

    /// How many elements are left to choose from, where few mean a small search.
    fn choices<W: Word>(_: &Search<W>, position: Position<W>) -> u32 {
        position.rest.count()
    }

    /// What stands for `own` in the table.
    fn essence<W: Word>(_: &Search<W>, position: Position<W>) -> (W, bool) {
        (position.own, false)
    }

    /// The value of a reduced position, by trying moves.
    fn expand<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer;

    /// Narrows the sets to a position, as `candidates` and `refute` expect.
    fn prepare<W: Word>(search: &mut Search<W>, position: Position<W>) {
        search.sets.narrow(position.own, position.rest);
    }

    /// For a position that its mover wins: moves that include a winning one, likeliest first.
    fn candidates<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves>;

    /// Whether a proof's checker can see the value for itself.
    fn is_leaf<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> bool {
        Self::settle(search, &mut position).is_some()
            || !search.sets.contains(position.own | position.rest)
    }

    /// A position that its mover loses, with what that implies recorded in it.
    fn restrict<W: Word>(position: Position<W>) -> Position<W> {
        position
    }

    /// For a position that its mover loses: the reason.
    fn refute<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Refutation<W>> {
        Self::candidates(search, position).map(Refutation::Each)
    }
}
