//! Maker-Maker, at any bias.
//!
//! Each of the two questions has an *attacker*, and is about whether he completes a set first.
//!
//! **Threats.** A mover who can complete a set does. With one pick left in his turn, he otherwise has
//! to take an element that would complete a set for his opponent. Under monotone rules he takes
//! everything.
//!
//! **Potential.** The attacker fails if the other side wins as Breaker, as Beck's bound may show. Under
//! a limit on the rounds, a set is live only if the attacker has enough picks left for it.

use super::maker_breaker::{self, MakerBreaker};
use super::plain::Plain;
use crate::key::Key;
use crate::ordering::{Dominated, order};
use crate::position::{Children, Goal, Position, Provable, Reduced, Refutation, Statement};
use crate::search::{Answer, Moves, Search};
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Rules, Side, TurnOrder};

/// Both players' elements matter, so nothing is left out of the plain position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MakerMaker<const N: usize>(Plain<N>);

impl<const N: usize> MakerMaker<N> {
    /// The side whose set would change the value.
    #[inline(always)]
    fn attacker(self) -> Side {
        match self.0.goal {
            Goal::Win => Side::P,
            Goal::WinOrDraw => Side::Q,
        }
    }

    #[inline(always)]
    fn owned_by(self, side: Side) -> Bits<N> {
        self.0.owned[side as usize]
    }

    /// The value if nobody completes a set.
    #[inline(always)]
    fn drawn(self) -> bool {
        self.0.goal == Goal::WinOrDraw
    }

    #[inline(always)]
    fn picks_left(self, search: &Search<N>) -> u32 {
        self.0.rounds.picks(self.attacker(), self.0.phase, search.turns)
    }
}

impl<const N: usize> Position<N> for MakerMaker<N> {
    fn potential_base(turns: TurnOrder) -> f64 {
        MakerBreaker::<N>::potential_base(turns)
    }

    fn of(search: &mut Search<N>, state: State, goal: Goal) -> Self {
        MakerMaker(Plain::of(search, state, goal))
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.0.mover()
    }

    #[inline(always)]
    fn child(self, search: &mut Search<N>, step: Move) -> Self {
        MakerMaker(self.0.child(search, step))
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let mover = self.mover();
        let free = self.0.free(search);
        if let Some(owner) =
            Side::BOTH.into_iter().find(|&side| search.sets.contains(self.owned_by(side)))
        {
            Some(owner == Side::P)
        } else if self.0.rounds.is_over()
            || !search.sets.contains(self.owned_by(self.attacker()) | free)
        {
            Some(self.drawn())
        } else if free.count() <= self.0.phase.quota
            || search.shared.rulebook.rules == Rules::Monotone
        {
            Some(if search.sets.contains(self.owned_by(mover) | free) {
                mover == Side::P
            } else {
                self.drawn()
            })
        } else {
            search.sets.threats(self.owned_by(mover)).meets(free).then_some(mover == Side::P)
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
        let own = self.owned_by(self.attacker());
        let live =
            search.sets.narrow_within(own, self.0.free(search), self.picks_left(search)).live;
        if live.is_empty() || self.is_bounded(search) {
            return Ok(Children::Decided(self.drawn()));
        }
        Ok(Children::Choice(self, self.candidates(search)?))
    }

    fn narrow(self, search: &mut Search<N>) {
        search.sets.narrow_within(
            self.owned_by(self.attacker()),
            self.0.free(search),
            self.picks_left(search),
        );
    }

    #[inline(always)]
    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let free = self.0.free(search);
        let is_answered = self.0.phase.quota == 1
            && !(self.mover() == Side::P && self.0.rounds.less(1).is_over());
        let threats = search.sets.threats(self.owned_by(self.mover().other())) & free;
        let among = if is_answered && !threats.is_empty() { threats } else { free };
        Ok(order(search, self.owned_by(self.attacker()), free, among, Dominated::Keep))
    }
}

impl<const N: usize> Provable<N> for MakerMaker<N> {
    fn statement(self) -> Statement<N> {
        self.0.statement()
    }

    fn with_sets(self, owned: [Bits<N>; 2]) -> Self {
        MakerMaker(Plain { owned, ..self.0 })
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        self.glance(search).is_some()
    }

    #[inline(always)]
    fn is_bounded(self, search: &Search<N>) -> bool {
        let attacker = self.attacker();
        maker_breaker::is_blocked(search, attacker, self.0.free(search), self.0.phase)
            || search.sets.is_out_of_reach(self.owned_by(attacker), self.picks_left(search))
    }

    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        Ok(Refutation::Each(self, self.candidates(search)?))
    }
}
