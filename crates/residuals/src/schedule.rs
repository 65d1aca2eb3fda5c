//! Who makes each of the picks to come, under strict rules.

use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Rulebook, Side};

/// The times, counted from 0 for the next pick, at which one side picks. The other picks in between.
/// This covers any bias, a limit on the rounds, and the fixed order of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Schedule<const N: usize>(pub Bits<N>);

/// The times 0, 2, 4 and so on.
const EVEN: u64 = 0x5555_5555_5555_5555;

impl<const N: usize> Schedule<N> {
    /// A side's picks until the board is full or the rounds run out.
    pub fn of(side: Side, state: State, rulebook: Rulebook) -> Self {
        Schedule(state.times(side, rulebook).resized())
    }

    /// Whether the next pick is his.
    #[inline(always)]
    pub fn is_his_move(self) -> bool {
        self.0.has(0)
    }

    /// The number of his picks.
    #[inline(always)]
    pub fn picks(self) -> u32 {
        self.0.count()
    }

    /// The picks by both sides, up to and including his last.
    #[inline(always)]
    pub fn length(self) -> u32 {
        self.0.highest().map_or(0, |last| u32::from(last) + 1)
    }

    /// How many picks he makes before the other side's next.
    #[inline(always)]
    pub fn run(self) -> u32 {
        (!self.0).lowest().map_or(64 * N as u32, u32::from)
    }

    /// How many picks the other side makes before his next, if he has one.
    #[inline(always)]
    pub fn wait(self) -> u32 {
        self.0.lowest().map_or(0, u32::from)
    }

    /// What is left after so many picks.
    #[inline(always)]
    pub fn after(self, picks: u32) -> Self {
        Schedule(self.0.lowered(picks))
    }

    /// What is left once he has made his next pick ahead of the other side's.
    #[inline(always)]
    pub fn after_early_pick(self) -> Self {
        Schedule(self.0.without_lowest()).after(1)
    }

    /// The part that is played on so many elements.
    #[inline(always)]
    pub fn within(self, elements: u32) -> Self {
        Schedule(self.0 & Bits::below(elements as usize))
    }

    /// Whether he never picks twice in a row, so that each of his picks can be answered.
    #[inline(always)]
    pub fn is_answered(self) -> bool {
        !self.0.meets(self.0.lowered(1))
    }

    /// Whether each *gap*, the other side's picks between two of his, is at least the gap before it.
    #[inline(always)]
    pub fn gaps_never_decrease(self) -> bool {
        let mut later = self.after(self.wait() + 1);
        let mut gap = 0;
        while !later.0.is_empty() {
            if later.wait() < gap {
                return false;
            }
            gap = later.wait();
            later = later.after(gap + 1);
        }
        true
    }

    /// Whether the sides alternate, and go on until so many elements are gone.
    #[inline(always)]
    pub fn alternates_over(self, elements: u32) -> bool {
        let his = if self.is_his_move() { EVEN } else { !EVEN };
        self == Schedule(Bits([his; N])).within(elements)
    }
}
