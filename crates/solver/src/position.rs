//! A position as the search sees it. It leaves out what cannot matter, and so stands for many.

use crate::word::Word;
use avoider_core::rng::mix;
use avoider_core::rules::Side;
use avoider_core::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<W> {
    /// Avoider's or Maker's elements.
    pub own: W,
    /// The free elements; in a strict Avoider-Enforcer game, only the safe ones. In plain minimax,
    /// the other player's elements.
    pub rest: W,
    pub mover: Side,
    /// The picks that the mover still has to make.
    pub quota: u8,
    /// In a strict Avoider-Enforcer game with Enforcer to move: the length of Avoider's next turn.
    pub then: u8,
    /// In a strict Avoider-Enforcer game: the picks that Avoider has yet to make in all.
    pub need: u8,
    /// What is asked or known beyond the position itself; each theory says what it means.
    pub flag: bool,
}

/// A position up to symmetry, in full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key<W> {
    pub sets: [W; 2],
    /// The other fields, in 27 bits.
    pub phase: u32,
    pub hash: u64,
}

impl<W: Word> Position<W> {
    /// A state as it stands, with `rest` its free elements.
    pub fn of(state: State) -> Position<W> {
        let (own, rest) = (W::narrow(state.owned[0]), W::narrow(state.free));
        Position {
            own,
            rest,
            mover: state.mover,
            quota: state.quota,
            then: 0,
            need: 0,
            flag: false,
        }
    }

    #[inline(always)]
    pub fn key(self, sets: [W; 2], mark: bool) -> Key<W> {
        let bits = 4 * u8::from(mark) + 2 * u8::from(self.flag) + self.mover as u8;
        Key::new(sets, u32::from_le_bytes([self.quota, self.then, self.need, bits]))
    }
}

impl<W: Word> Key<W> {
    #[inline(always)]
    pub fn new(sets: [W; 2], phase: u32) -> Key<W> {
        let hash =
            mix(mix(sets[0].folded() ^ u64::from(phase) << 38).wrapping_add(sets[1].folded()));
        Key { sets, phase, hash }
    }
}
