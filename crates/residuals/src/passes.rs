//! Shares the search among the moves of a side that wants a set.
//!
//! A move that does not win can cost far more to refute than a winning one costs to prove. So the moves
//! are searched in turn, each within a number of positions that grows from pass to pass. The table keeps
//! what an unfinished search has found, and a bookmark how far its passes have come. This changes only the order.

use crate::bookmarks::Bookmark;
use crate::search::{Answer, Search};
use avoider_search::theory::Theory;

/// The positions that the likeliest open move gets in the first pass.
const FIRST_SHARE: u64 = 200;
const SHARE_GROWTH: u64 = 4;
/// The kth open move after it gets that share over k times this, or waits if that is below the least.
const LATER_DIVISOR: u64 = 16;
const LEAST_SHARE: u64 = 10;

pub struct Pass {
    /// Unless the search is shared, each move is searched to the end.
    is_shared: bool,
    at: Bookmark,
    /// So many moves had used up their positions in this pass when the position was last left.
    spent_before: u8,
    /// Whether a move of this pass has failed. The rest may then be left to other threads.
    has_failed: bool,
}

impl Pass {
    /// The pass that the position being searched has come to.
    #[inline(always)]
    pub fn resumed<const N: usize>(search: &Search<N>, is_shared: bool) -> Pass {
        let position = search.thread.position().filter(|_| is_shared);
        let left_at =
            position.and_then(|hash| search.shared.bookmarks.get(hash)).unwrap_or_default();
        let at = Bookmark { unfinished: 0, ..left_at };
        Pass { is_shared, at, spent_before: left_at.unfinished, has_failed: false }
    }

    #[inline(always)]
    pub fn next(self) -> Pass {
        let at = Bookmark { pass: self.at.pass.saturating_add(1), unfinished: 0 };
        Pass { at, spent_before: 0, has_failed: false, ..self }
    }

    /// Whether the moves that are left have to wait for the next pass.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.allowed() < LEAST_SHARE
    }

    #[inline(always)]
    fn allowed(&self) -> u64 {
        if !self.is_shared {
            return u64::MAX;
        }
        let share = FIRST_SHARE.saturating_mul(SHARE_GROWTH.saturating_pow(self.at.pass.into()));
        share / (LATER_DIVISOR * u64::from(self.at.unfinished)).max(1)
    }

    /// Searches the next move, unless it uses up its positions or is left to another thread.
    #[inline(always)]
    pub fn attempt<T, const N: usize>(
        &mut self,
        search: &mut Search<N>,
        after: impl FnOnce(&mut Search<N>) -> Answer<T>,
    ) -> Answer<Option<T>> {
        // A move that has had its share is only looked up.
        let is_spent = self.at.unfinished < self.spent_before;
        let allowed = if is_spent { 0 } else { self.allowed() };
        let within = |search: &mut Search<N>| search.within(allowed, after);
        let Some(found) = search.unless_busy(self.has_failed, within)? else { return Ok(None) };
        if found.is_some() {
            self.has_failed = true;
        } else {
            self.at.unfinished = self.at.unfinished.saturating_add(1);
            if let Some(hash) = search.thread.position().filter(|_| !is_spent) {
                search.shared.bookmarks.put(hash, self.at, allowed, &search.shared.driver);
            }
        }
        Ok(found)
    }
}
