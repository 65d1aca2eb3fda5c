//! Strict Avoider-Enforcer, at any bias.
//!
//! **Safe elements.** The number of picks that Avoider has yet to make is fixed, with or without a
//! limit on the rounds. An element that
//! would complete a set stays that way, so he wins exactly when he finds a safe element for each
//! pick. More safe elements never hurt him, so Enforcer takes safe ones while there are any. A
//! position is therefore Avoider's elements, the safe ones, and the picks that he needs.
//!
//! **Replies.** Suppose that Avoider wins if he gets e now and Enforcer's picks only come after.
//! Then he also wins against any turn of Enforcer's that leaves e free, by answering e. So Enforcer
//! has to take e, and he may as well take it first. The answers of the counting bound are such
//! replies, and others are found by search.

use super::counting::{self, Demand, Wanted};
use super::misere;
use crate::depth_first;
use crate::key::{Details, Key};
use crate::ordering::{Dominated, order};
use crate::position::{
    Children, Goal, MOST_UNTABLED, Position, Provable, Reduced, Refutation, Statement,
};
use crate::search::{Answer, Moves, Search};
use crate::theorem::Certificate;
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Phase, Rounds, Side, TurnOrder};
use avoider_search::techniques::Technique;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strict<const N: usize> {
    /// Avoider's elements.
    own: Bits<N>,
    /// The free elements that would complete no set.
    safe: Bits<N>,
    phase: Phase,
    /// With Enforcer to move, the length of Avoider's next turn, and otherwise 0. It is p, unless
    /// a reply has moved some of that turn's picks ahead.
    next_turn: u32,
    /// The picks that Avoider has yet to make in all.
    need: u32,
}

impl<const N: usize> Strict<N> {
    #[inline(always)]
    fn demand(self) -> Demand {
        let Strict { phase: Phase { mover, quota }, next_turn, need, .. } = self;
        match mover {
            Side::Avoider => Demand { enforcer_picks: 0, avoider_turn: quota, need },
            Side::Enforcer => Demand { enforcer_picks: quota, avoider_turn: next_turn, need },
        }
    }

    /// The position in which Avoider has taken e ahead of Enforcer's picks.
    #[inline(always)]
    fn replied(self, search: &mut Search<N>, e: u8) -> Self {
        debug_assert!(self.phase.mover == Side::Enforcer && self.safe.has(e));
        let own = self.own.with(e);
        let demand = self.demand().after_pick(search.turns);
        Strict {
            own,
            safe: self.safe.without(e) - search.sets.threats(own),
            phase: Phase { mover: Side::Enforcer, quota: demand.enforcer_picks },
            next_turn: demand.avoider_turn,
            need: demand.need,
        }
    }

    /// The replies that the counting bound finds: all, or more than Enforcer has picks.
    #[inline(always)]
    fn counted_replies(self, search: &mut Search<N>) -> Answer<Bits<N>> {
        let is_tried = self.phase.mover == Side::Enforcer
            && self.need <= counting::MOST_NEEDED
            && search.uses(Technique::Counting);
        if !is_tried {
            return Ok(Bits::EMPTY);
        }
        let wanted = if search.uses(Technique::Replies) { Wanted::All } else { Wanted::Enough };
        let answers = counting::answers(search, self.own, self.safe, self.demand(), wanted)?;
        let is_of_use = wanted == Wanted::All || answers.count() > self.phase.quota;
        Ok(if is_of_use { answers } else { Bits::EMPTY })
    }

    /// A reply among the first of these moves, found by search.
    #[inline(always)]
    fn searched_reply(self, search: &mut Search<N>, moves: &[Move]) -> Answer<Option<u8>> {
        if self.phase.mover == Side::Avoider || !search.uses(Technique::Replies) {
            return Ok(None);
        }
        for e in moves.iter().take(misere::replies_tried(search)).filter_map(|step| step.element())
        {
            let replied = self.replied(search, e);
            if depth_first::value(search, replied)? {
                return Ok(Some(e));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn ordered(self, search: &Search<N>, among: Bits<N>, dominated: Dominated) -> Moves {
        order(search, self.own, self.safe, among, dominated)
    }
}

impl<const N: usize> Position<N> for Strict<N> {
    fn potential_base(turns: TurnOrder) -> f64 {
        misere::potential_base(turns)
    }

    fn of(search: &mut Search<N>, state: State, _: Goal) -> Self {
        let own = state.owned[Side::Avoider as usize].resized();
        let free = state.free.resized();
        let share = search.turns.share(Side::Avoider, state.phase, free.count());
        Strict {
            own,
            safe: free - search.sets.threats(own),
            phase: state.phase,
            next_turn: if state.mover() == Side::Enforcer { search.p() } else { 0 },
            need: share.min(state.rounds.picks(Side::Avoider, state.phase, search.turns)),
        }
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.phase.mover
    }

    #[inline(always)]
    fn child(mut self, search: &mut Search<N>, step: Move) -> Self {
        let Move::Take(e) = step else { unreachable!("a strict turn ends by itself") };
        debug_assert!(self.safe.has(e) && self.need > 0);
        let mover = self.phase.mover;
        self.safe = self.safe.without(e);
        if mover == Side::Avoider {
            self.own = self.own.with(e);
            self.safe -= search.sets.threats(self.own);
            self.need -= 1;
        }
        self.phase = search.turns.after_pick(self.phase);
        match (mover, self.phase.mover) {
            (Side::Avoider, Side::Enforcer) => self.next_turn = search.p(),
            (Side::Enforcer, Side::Avoider) => {
                self.phase.quota = std::mem::take(&mut self.next_turn)
            }
            _ => {}
        }
        self
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        self.demand().is_met_by_number(self.safe.count(), search.turns)
    }

    #[inline(always)]
    fn reduce(self, search: &mut Search<N>) -> Reduced<Self> {
        misere::reduce(search, self)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.safe.count() <= MOST_UNTABLED
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        let numbers = [self.next_turn, self.need];
        search.key_of_one_side(self.own, self.safe, |mark| {
            Details::new(self.phase, numbers, [mark, false])
        })
    }

    #[inline(always)]
    fn children(mut self, search: &mut Search<N>) -> Answer<Children<Self>> {
        let replies = self.counted_replies(search)?;
        if replies.is_empty() {
            return Ok(Children::Choice(self, self.ordered(search, self.safe, Dominated::Skip)));
        } else if replies.count() > self.phase.quota {
            return Ok(Children::Decided(true));
        }
        for e in replies.members() {
            self = self.child(search, Move::Take(e));
        }
        Ok(Children::Forced(self))
    }

    #[inline(always)]
    fn fewer_children(
        self,
        search: &mut Search<N>,
        moves: &[Move],
    ) -> Answer<Option<Children<Self>>> {
        let reply = self.searched_reply(search, moves)?;
        Ok(reply.map(|e| Children::Forced(self.child(search, Move::Take(e)))))
    }

    fn fewest_owned(self, _: &Search<N>) -> u32 {
        self.own.count() + self.need
    }

    fn narrow(self, search: &mut Search<N>) {
        search.sets.narrow(self.own, self.safe);
    }

    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let replies = self.counted_replies(search)?;
        let among = if replies.is_empty() { self.safe } else { replies };
        Ok(self.ordered(search, among, Dominated::Keep))
    }
}

impl<const N: usize> Provable<N> for Strict<N> {
    #[inline(always)]
    fn statement(self) -> Statement<N> {
        let Strict { own, safe, phase, next_turn, need } = self;
        Statement { then: next_turn, need, ..Statement::new(own, safe, phase, Rounds::UNLIMITED) }
    }

    #[inline(always)]
    fn with_sets(self, [own, safe]: [Bits<N>; 2]) -> Self {
        Strict { own, safe, ..self }
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        misere::is_leaf(search, self)
    }

    fn is_bounded(self, search: &Search<N>) -> bool {
        misere::is_bounded(search, self.safe)
    }

    #[inline(always)]
    fn certificate(self, search: &Search<N>) -> Option<Certificate<N>> {
        misere::extremal(search, || self.own.count() + self.need)
    }

    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        let moves = self.ordered(search, self.safe, Dominated::in_proofs(search));
        let counted = self.counted_replies(search)?;
        if counted.count() > self.phase.quota {
            return Ok(Refutation::Count);
        }
        let reply = match counted.lowest() {
            Some(e) => Some(e),
            None => self.searched_reply(search, &moves)?,
        };
        Ok(match reply {
            Some(e) => Refutation::Reply { turn: Bits::single(e), after: self.replied(search, e) },
            None => Refutation::Each(self, moves),
        })
    }
}
