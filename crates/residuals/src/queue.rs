//! The order in which one thread goes through a position's moves.
//!
//! Once the likeliest move has failed, the rest are likely to be needed too. So threads share them out: a
//! move that another thread is searching is put off until the end.

use crate::influence::Order;
use crate::search::{Answer, Search};

pub struct Queue<'a> {
    moves: &'a [u8],
    deferred: Order,
    handed_out: usize,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn new(moves: &'a [u8]) -> Self {
        Queue { moves, deferred: Order::new(), handed_out: 0 }
    }

    /// How many moves have been handed out.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.handed_out
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<u8> {
        let at = self.handed_out;
        self.handed_out += 1;
        self.moves.get(at).or_else(|| self.deferred.get(at - self.moves.len())).copied()
    }

    /// Searches the move that was last handed out, unless it is put off.
    #[inline(always)]
    pub fn attempt<T, const N: usize>(
        &mut self,
        search: &mut Search<N>,
        after: impl FnOnce(&mut Search<N>) -> Answer<T>,
    ) -> Answer<Option<T>> {
        let at = self.handed_out - 1;
        let found = search.unless_busy(0 < at && at < self.moves.len(), after)?;
        if found.is_none() {
            self.deferred.push(self.moves[at]);
        }
        Ok(found)
    }
}
