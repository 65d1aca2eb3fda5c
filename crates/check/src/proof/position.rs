//! A position as a claim states it. `docs/proofs.md` says what its fields mean in each kind of game.

use super::mask::{Mask, Set};
use avoider_core::rules::Side;

/// A result, or why the proof is refused.
pub type Checked<T = ()> = Result<T, String>;

/// An element, or None for the end of a turn.
pub type Pick = Option<u8>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub own: Set,
    pub rest: Set,
    pub mover: Side,
    pub quota: u32,
    pub then: u32,
    pub need: u32,
    pub flag: bool,
    /// The turns that the side with bias p has left, if they are limited.
    pub rounds: Option<u32>,
}

impl Position {
    pub fn is_out_of_rounds(self) -> bool {
        self.rounds == Some(0)
    }

    /// The rounds that are left after one more.
    pub fn later_rounds(self) -> Option<u32> {
        self.rounds.map(|rounds| rounds.saturating_sub(1))
    }
}

/// The set of the element picked, if one is.
pub fn picked(pick: Pick) -> Set {
    pick.map_or(Set::NONE, Set::of)
}

/// Refuses the proof unless a condition holds.
pub fn require(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(cause.into()) }
}
