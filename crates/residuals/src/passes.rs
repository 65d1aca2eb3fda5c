//! Shares the search among the moves of a side that wants a set.
//!
//! A move that does not win can cost far more to refute than a winning one costs to prove. So the moves
//! are searched in turn, each within a number of positions that grows from pass to pass. The table keeps
//! what an unfinished search has found. This changes only the order.

/// The positions that the likeliest open move gets in the first pass.
const FIRST_SHARE: u64 = 200;
const SHARE_GROWTH: u64 = 4;
/// The kth open move after it gets that share over k times this, or waits if that is below the least.
const LATER_DIVISOR: u64 = 16;
const LEAST_SHARE: u64 = 10;

pub struct Pass {
    share: u64,
    /// How many moves of this pass have used up their positions.
    pub unfinished: u64,
}

impl Pass {
    /// Unless the search `is_shared`, each move is searched to the end.
    #[inline(always)]
    pub fn first(is_shared: bool) -> Pass {
        Pass { share: if is_shared { FIRST_SHARE } else { u64::MAX }, unfinished: 0 }
    }

    #[inline(always)]
    pub fn next(self) -> Pass {
        Pass { share: self.share.saturating_mul(SHARE_GROWTH), unfinished: 0 }
    }

    /// The positions for the next move, unless it has to wait.
    #[inline(always)]
    pub fn allowed(&self) -> Option<u64> {
        let allowed = self.share / (LATER_DIVISOR * self.unfinished).max(1);
        (allowed >= LEAST_SHARE).then_some(allowed)
    }
}
