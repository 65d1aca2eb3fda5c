//! The order of turns, one pick at a time.

use super::players::Side;
use avoider_basics::words;
use std::ops::RangeInclusive;

words! {
    /// Whether a bias is an exact number or a least one.
    #[derive(Default)]
    Rules, "rule set" {
        /// A player takes exactly his bias.
        #[default]
        Strict = "strict",
        /// A player takes at least his bias.
        Monotone = "monotone",
    }
}

impl Rules {
    /// How many elements a player with this bias may take when `free` are left.
    pub fn allowed(self, bias: u64, free: u64) -> RangeInclusive<u64> {
        let least = bias.min(free);
        match self {
            Rules::Strict => least..=least,
            Rules::Monotone => least..=free,
        }
    }
}

/// One step of a turn on a small board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Claims an element.
    Take(u8),
    /// Ends a turn that is long enough, under monotone rules.
    EndTurn,
}

impl Move {
    /// The element taken, if one is.
    pub fn element(self) -> Option<u8> {
        match self {
            Move::Take(element) => Some(element),
            Move::EndTurn => None,
        }
    }
}

impl From<Option<u8>> for Move {
    fn from(element: Option<u8>) -> Move {
        element.map_or(Move::EndTurn, Move::Take)
    }
}

/// How far a turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Phase {
    /// Whose turn it is.
    pub mover: Side,
    /// How many more picks the turn needs, if so many elements are free.
    pub quota: u32,
}

impl Phase {
    /// Whether the mover may end his turn. A strict turn ends by itself before this holds.
    #[inline(always)]
    pub fn may_end(self) -> bool {
        self.quota == 0
    }
}

/// The sides take turns, each of exactly or of at least his bias.
#[derive(Clone, Copy, Debug)]
pub struct TurnOrder {
    pub(super) rules: Rules,
    pub(super) bias: [u32; 2],
}

impl TurnOrder {
    /// The picks that a whole turn of this side needs.
    #[inline(always)]
    pub fn bias(self, side: Side) -> u32 {
        self.bias[side as usize]
    }

    /// The same with the biases the other way round.
    pub fn swapped(self) -> TurnOrder {
        TurnOrder { bias: [self.bias[1], self.bias[0]], ..self }
    }

    /// The start of a turn of this side.
    #[inline(always)]
    pub fn turn_of(self, mover: Side) -> Phase {
        Phase { mover, quota: self.bias(mover) }
    }

    /// The phase after the mover has taken an element.
    #[inline(always)]
    pub fn after_pick(self, phase: Phase) -> Phase {
        match self.rules {
            Rules::Strict if phase.quota == 1 => self.after_turn(phase),
            Rules::Strict | Rules::Monotone => {
                Phase { quota: phase.quota.saturating_sub(1), ..phase }
            }
        }
    }

    /// The phase after the mover's turn has ended.
    #[inline(always)]
    pub fn after_turn(self, phase: Phase) -> Phase {
        self.turn_of(phase.mover.other())
    }

    /// How many of the next `picks` a side makes, if each turn is as short as it may be.
    #[inline(always)]
    pub fn share(self, side: Side, phase: Phase, picks: u32) -> u32 {
        let this_turn = phase.quota.min(picks);
        let later = picks - this_turn;
        let round = self.bias[0] + self.bias[1];
        let others_turn = self.bias(phase.mover.other());
        let others = later / round * others_turn + (later % round).min(others_turn);
        if side == phase.mover { picks - others } else { others }
    }

    /// The phase after a legal move.
    #[inline(always)]
    pub fn after(self, phase: Phase, step: Move) -> Phase {
        match step {
            Move::Take(_) => self.after_pick(phase),
            Move::EndTurn => self.after_turn(phase),
        }
    }
}

/// How many turns the side with bias p has left on a small board, one that is under way included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rounds(u32);

impl Rounds {
    /// The game goes on until the board is full.
    pub const UNLIMITED: Rounds = Rounds(u32::MAX);

    /// So many. No game on a small board has more rounds than elements.
    #[inline(always)]
    pub fn of(limit: Option<u64>) -> Rounds {
        let limit = limit.filter(|&rounds| rounds <= avoider_basics::bits::MAX_SOLVED as u64);
        limit.map_or(Rounds::UNLIMITED, |rounds| Rounds(rounds as u32))
    }

    /// The number, if there is a limit.
    #[inline(always)]
    pub fn left(self) -> Option<u32> {
        (self != Rounds::UNLIMITED).then_some(self.0)
    }

    /// Whether the game has ended.
    #[inline(always)]
    pub fn is_over(self) -> bool {
        self.0 == 0
    }

    /// What is left after so many more of his turns.
    #[inline(always)]
    pub fn less(self, turns: u32) -> Rounds {
        self.left().map_or(self, |left| Rounds(left.saturating_sub(turns)))
    }

    /// What is left after a move that leads from one phase to the other.
    #[inline(always)]
    pub fn after(self, before: Phase, after: Phase) -> Rounds {
        self.less((before.mover == Side::P && after.mover != Side::P).into())
    }

    /// The most picks that a side may still make under strict rules.
    #[inline(always)]
    pub fn picks(self, side: Side, phase: Phase, turns: TurnOrder) -> u32 {
        let Some(left) = self.left() else { return u32::MAX };
        // The game ends with a turn of the side with bias p.
        let own_turns = left.saturating_sub((side == Side::Q && phase.mover == Side::P).into());
        let made = if phase.mover == side { turns.bias(side) - phase.quota } else { 0 };
        (own_turns * turns.bias(side)).saturating_sub(made)
    }

    /// A number below 256 that tells limits apart if they differ in effect with so many elements free.
    #[inline(always)]
    pub fn digit(self, free: u32) -> u32 {
        self.within(free).left().map_or(0, |left| left % 256)
    }

    /// The same limit, or none if so many free elements cannot outlast it.
    #[inline(always)]
    pub fn within(self, free: u32) -> Rounds {
        if self.0 <= free { self } else { Rounds::UNLIMITED }
    }
}
