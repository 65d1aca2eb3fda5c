//! Avoider-Avoider, at any bias and under either rules.
//!
//! **Threats.** An element that completes a set for the mover loses at once, so it is never tried.
//! A mover who has no other move has lost.
//!
//! **An early end.** The first player fails to get a draw only by completing a set, and wins only if
//! the second player completes one. So each question is settled as soon as that player cannot.

use super::plain::Plain;
use crate::key::Key;
use crate::position::{Children, Goal, Position, Provable, Reduced, Refutation, Statement};
use crate::search::{Answer, Moves, Search};
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Side, TurnOrder};
use avoider_search::techniques::Technique;

/// In the order of moves, using up an element that the opponent could never take costs as much as
/// making so many unsafe.
const RESERVE_COST: u32 = 2;

/// Both players' elements matter, so nothing is left out of the plain position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AvoiderAvoider<const N: usize>(Plain<N>);

impl<const N: usize> Position<N> for AvoiderAvoider<N> {
    fn potential_base(turns: TurnOrder) -> f64 {
        Plain::<N>::potential_base(turns)
    }

    fn of(search: &mut Search<N>, state: State, goal: Goal) -> Self {
        AvoiderAvoider(Plain::of(search, state, goal))
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.0.mover()
    }

    #[inline(always)]
    fn child(self, search: &mut Search<N>, step: Move) -> Self {
        AvoiderAvoider(self.0.child(search, step))
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let [first, second] = self.0.owned;
        if search.sets.contains(first) {
            return Some(false);
        } else if search.sets.contains(second) {
            return Some(true);
        }
        let free = if self.0.rounds.is_over() { Bits::EMPTY } else { self.0.free(search) };
        match self.0.goal {
            Goal::WinOrDraw => (!search.sets.contains(first | free)).then_some(true),
            Goal::Win => (!search.sets.contains(second | free)).then_some(false),
        }
    }

    #[inline(always)]
    fn reduce(self, _: &mut Search<N>) -> Reduced<Self> {
        Reduced::To(self)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        false
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        self.0.key(search)
    }

    #[inline(always)]
    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        Ok(Children::Choice(self, self.candidates(search)?))
    }

    fn narrow(self, _: &mut Search<N>) {}

    #[inline(always)]
    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let own = self.0.owned[self.mover() as usize];
        let other = self.0.owned[self.mover().other() as usize];
        let safe = self.0.free(search) - search.sets.threats(own);
        let mut moves = self.0.moves(safe);
        if search.uses(Technique::Ordering) {
            let reserve = search.sets.threats(other);
            moves.sort_by_cached_key(|step| {
                let e = step.element()?;
                let made_unsafe = search.sets.threats(own.with(e)) & safe;
                Some(made_unsafe.count() + RESERVE_COST * u32::from(reserve.has(e)))
            });
        }
        Ok(moves)
    }
}

impl<const N: usize> Provable<N> for AvoiderAvoider<N> {
    fn statement(self) -> Statement<N> {
        self.0.statement()
    }

    fn with_sets(self, owned: [Bits<N>; 2]) -> Self {
        AvoiderAvoider(Plain { owned, ..self.0 })
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        self.glance(search).is_some()
    }

    fn is_bounded(self, _: &Search<N>) -> bool {
        false
    }

    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        Ok(Refutation::Each(self, self.candidates(search)?))
    }
}
