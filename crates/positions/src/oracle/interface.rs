//! The questions. Only `contains` is required: the other answers follow from it for any family.
//! One that knows its structure answers faster or more sharply, and is tested against the plain
//! definition.

use super::clock::Clock;
use super::edges::Edges;
use super::influence::Influence;
use avoider_basics::bits::Bits;

pub trait Oracle<const N: usize>: Send + Sync {
    /// Whether these elements include a losing set.
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool;

    /// The elements of `board` that would complete a losing set. `own` includes none yet.
    fn threats(&self, own: Bits<N>, board: Bits<N>, clock: &Clock) -> Bits<N> {
        (board - own).members().filter(|&e| self.contains(own.with(e), clock)).collect()
    }

    /// A part of `own | free` outside which no element can matter. Empty if no set is left.
    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        if self.contains(own | free, clock) { own | free } else { Bits::EMPTY }
    }

    /// A lower bound on the elements that `own` lacks for a set.
    fn least_missing(&self, _own: Bits<N>) -> u32 {
        0
    }

    /// A set disjoint from `free`, and a mark, that two choices of `own` share only if they leave
    /// the same game on `free`.
    fn representative(&self, own: Bits<N>, _free: Bits<N>) -> (Bits<N>, bool) {
        (own, false)
    }

    /// The board, if the game stays the same when the components of what is owned are contracted.
    fn contractible(&self) -> Option<&Edges<N>> {
        None
    }

    /// A largest part of `free` that can join `own` without a losing set, if that is easy to find.
    fn largest_safe_set(&self, _own: Bits<N>, _free: Bits<N>) -> Option<Bits<N>> {
        None
    }

    /// Whether `contains` takes much longer than a normal form.
    fn is_slow(&self) -> bool {
        false
    }

    /// Whether `weigh` goes through all the largest safe sets. Its weights are then no mere guess.
    fn weighs_safe_sets(&self) -> bool {
        false
    }

    /// Fills in what it knows of the free elements.
    fn weigh(&self, _own: Bits<N>, _free: Bits<N>, _: &mut Influence<N>) {}
}
