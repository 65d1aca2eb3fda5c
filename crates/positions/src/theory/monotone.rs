//! Monotone Avoider-Enforcer, at any bias.
//!
//! **Threats.** If Enforcer has a choice while an element that completes a set is free, he takes
//! all the others and wins. So each of Avoider's turns is either *quiet*, leaving no such element,
//! or *final*: his last, or one that leaves so few elements that Enforcer has to take them all. Final
//! turns are looked for once, as a safe set. If there is none, only quiet picks are tried.
//!
//! **Replies.** Suppose that Avoider wins by a legal turn X, made before Enforcer's picks, with
//! those picks added to Enforcer's next turn. Two turns of "at least" are the same as one of at
//! least their sum, so X answers every turn that leaves X free: Enforcer has to take an element of
//! X. With no picks owed, any winning turn of Avoider's is such an X. This is what spares the search
//! Enforcer's 2^m ways to go on.
//!
//! **Traps.** Suppose that Enforcer would win by leaving just T if Avoider ended his turn now.
//! Owning more never helps Avoider, so T also beats every longer turn that stays out of T and leaves
//! Enforcer q other elements to take. If no safe set outside T is large enough to deny him those,
//! Avoider has to take an element of T.
//!
//! **Subsumption.** A mover who owes more picks has only fewer turns to choose from. So his win settles the
//! same position with a smaller quota, and his loss settles it with a larger one.
//!
//! **Counting, for p = 1 only.** If the counting bound gives Avoider a final turn against exactly
//! Enforcer's quota, then each extra pick of Enforcer's costs that turn at most one element, and it
//! needs one fewer. If nothing is left of it, any element will do, since none is a threat. For p > 1
//! that last step fails: Enforcer may leave just p elements that lose together.

use super::counting::{self, Demand};
use super::{misere, safe_set};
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
pub struct Monotone<const N: usize> {
    /// Avoider's elements.
    own: Bits<N>,
    free: Bits<N>,
    phase: Phase,
    rounds: Rounds,
    /// With Avoider to move: only quiet turns count, since he is known to have no final one.
    must_be_quiet: bool,
}

/// What little work shows about a position with Enforcer to move.
enum Prospect<const N: usize> {
    /// He wins by taking these and ending his turn.
    Win(Bits<N>),
    /// He loses by the counting bound.
    Counted,
    /// He has to take an element of this reply.
    Spoil(Bits<N>),
    Open,
}

impl<const N: usize> Monotone<N> {
    /// Whether a free element would complete a set.
    #[inline(always)]
    fn has_threat(self, search: &mut Search<N>) -> bool {
        search.sets.threats(self.own).meets(self.free)
    }

    /// A final turn for Avoider, if he owes `owed` picks and Enforcer then has to take `picks`.
    #[inline(always)]
    fn final_turn(self, search: &mut Search<N>, owed: u32, picks: u32) -> Answer<Option<Bits<N>>> {
        let free = self.free.count();
        let to_leave_few =
            if self.rounds.less(1).is_over() { 0 } else { free.saturating_sub(picks) };
        let size = to_leave_few.max(free.min(owed));
        safe_set::find(search, self.own, self.free, size)
    }

    /// The end of the turn, if that is legal, and then the elements of `among`.
    #[inline(always)]
    fn moves_among(self, search: &Search<N>, among: Bits<N>, dominated: Dominated) -> Moves {
        let mut moves = order(search, self.own, self.free, among, dominated);
        if self.phase.may_end() {
            moves.insert(0, Move::EndTurn);
        }
        moves
    }

    /// Avoider's moves that leave no threat. There has to be none now.
    #[inline(always)]
    fn quiet_moves(self, search: &mut Search<N>, dominated: Dominated) -> Moves {
        let is_quiet = |&e: &u8| !search.sets.threats(self.own.with(e)).meets(self.free);
        let quiet = self.free.members().filter(is_quiet).collect();
        self.moves_among(search, quiet, dominated)
    }

    /// A winning turn for Avoider, who is to move, must be quiet, and faces no threat.
    fn quiet_turn(mut self, search: &mut Search<N>) -> Answer<Option<Bits<N>>> {
        debug_assert!(self.must_be_quiet);
        let before = self.own;
        loop {
            let moves = self.quiet_moves(search, Dominated::Skip);
            match depth_first::winning_move(search, self, &moves)? {
                None => return Ok(None),
                Some(Move::EndTurn) => return Ok(Some(self.own - before)),
                Some(step) => self = self.child(search, step),
            }
        }
    }

    /// The position after Enforcer has ended his turn, where Avoider is known to have no final one.
    #[inline(always)]
    fn handed_over(self, search: &mut Search<N>) -> Self {
        Monotone { must_be_quiet: true, ..self.child(search, Move::EndTurn) }
    }

    /// A winning turn for Enforcer, if a guess finds one: all that he can take, lightest first,
    /// without allowing a final turn.
    fn squeeze(mut self, search: &mut Search<N>) -> Answer<Option<Bits<N>>> {
        debug_assert!(self.phase == search.turns.turn_of(Side::Enforcer));
        let before = self.free;
        for step in order(search, self.own, before, before, Dominated::Keep) {
            let child = self.child(search, step);
            if child.final_turn(search, search.p(), search.q())?.is_none() {
                self = child;
            }
        }
        if !self.phase.may_end() {
            return Ok(None);
        }
        let handed_over = self.handed_over(search);
        Ok((!depth_first::value(search, handed_over)?).then_some(before - self.free))
    }

    /// Avoider's quiet moves, or only those into a trap that he has to spoil.
    #[inline(always)]
    fn spoiling_moves(self, search: &mut Search<N>) -> Answer<Moves> {
        if !self.phase.may_end() || !search.uses(Technique::Replies) {
            return Ok(self.quiet_moves(search, Dominated::Skip));
        }
        let Some(outside_trap) = self.child(search, Move::EndTurn).squeeze(search)? else {
            return Ok(self.quiet_moves(search, Dominated::Skip));
        };
        let to_deny = outside_trap.count() + 1 - search.q();
        let can_deny = safe_set::find(search, self.own, outside_trap, to_deny)?.is_some();
        // An element of the trap may be dominated by one outside it, which is not tried.
        let mut moves =
            self.quiet_moves(search, if can_deny { Dominated::Skip } else { Dominated::Keep });
        moves.retain(|step| step.element().is_some_and(|e| can_deny || !outside_trap.has(e)));
        Ok(moves)
    }

    #[inline(always)]
    fn prospect(self, search: &mut Search<N>) -> Answer<Prospect<N>> {
        debug_assert!(self.phase.mover == Side::Enforcer);
        let quota = self.phase.quota;
        let both_turns = misere::with_next_turn(quota, search.turns);
        // So many elements make Avoider's next turn final, if Enforcer takes just his quota.
        let need = self.free.count().saturating_sub(both_turns).max(search.p());
        let counts = search.p() == 1 && search.uses(Technique::Counting);
        if counts && need <= counting::MOST_NEEDED {
            let in_one_turn = Demand { enforcer_picks: quota, avoider_turn: need, need };
            if counting::holds(search, self.own, self.free, in_one_turn)? {
                return Ok(Prospect::Counted);
            }
        }
        if !search.uses(Technique::Replies) {
            return Ok(Prospect::Open);
        }
        if let Some(turn) = self.final_turn(search, search.p(), both_turns)? {
            let is_last = self.rounds.less(1).is_over();
            let shortest =
                turn.members().take(if is_last { search.p() } else { need } as usize).collect();
            return Ok(if counts && quota == 0 && !is_last {
                Prospect::Counted
            } else {
                Prospect::Spoil(shortest)
            });
        }
        if quota == search.q()
            && search.uses(Technique::Ordering)
            && let Some(turn) = self.squeeze(search)?
        {
            return Ok(Prospect::Win(turn));
        }
        if !self.phase.may_end() {
            return Ok(Prospect::Open);
        }
        let reply = self.handed_over(search).quiet_turn(search)?;
        Ok(reply.map_or(Prospect::Win(Bits::EMPTY), Prospect::Spoil))
    }

    /// The position in which Avoider has made a turn ahead of Enforcer's picks.
    #[inline(always)]
    fn replied(self, search: &Search<N>, turn: Bits<N>) -> Self {
        debug_assert!(self.phase.mover == Side::Enforcer && turn.is_within(self.free));
        let quota = misere::with_next_turn(self.phase.quota, search.turns);
        Monotone {
            own: self.own | turn,
            free: self.free - turn,
            phase: Phase { quota, ..self.phase },
            rounds: self.rounds.less(1),
            ..self
        }
    }

    /// A reply of one element, found by search. One element is a legal turn only if p = 1.
    fn searched_reply(self, search: &mut Search<N>) -> Answer<Option<u8>> {
        let is_tried = self.phase.mover == Side::Enforcer
            && !self.phase.may_end()
            && search.p() == 1
            && search.uses(Technique::Replies);
        if !is_tried {
            return Ok(None);
        }
        let moves = self.quiet_moves(search, Dominated::Skip);
        for e in moves.iter().take(misere::replies_tried(search)).filter_map(|step| step.element())
        {
            let replied = self.replied(search, Bits::single(e));
            if depth_first::value(search, replied)? {
                return Ok(Some(e));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn avoider_children(mut self, search: &mut Search<N>) -> Answer<Children<Self>> {
        if !self.must_be_quiet && self.final_turn(search, self.phase.quota, search.q())?.is_some() {
            return Ok(Children::Decided(true));
        }
        self.must_be_quiet = true;
        Ok(match self.glance(search) {
            Some(value) => Children::Decided(value),
            None => Children::Choice(self, self.spoiling_moves(search)?),
        })
    }

    #[inline(always)]
    fn enforcer_children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        Ok(match self.prospect(search)? {
            Prospect::Win(_) => Children::Decided(false),
            Prospect::Counted => Children::Decided(true),
            Prospect::Spoil(turn) => {
                Children::Choice(self, order(search, self.own, self.free, turn, Dominated::Keep))
            }
            Prospect::Open => {
                Children::Choice(self, self.moves_among(search, self.free, Dominated::Skip))
            }
        })
    }
}

impl<const N: usize> Position<N> for Monotone<N> {
    fn potential_base(turns: TurnOrder) -> f64 {
        misere::potential_base(turns)
    }

    fn of(_: &mut Search<N>, state: State, _: Goal) -> Self {
        let own = state.owned[Side::Avoider as usize].resized();
        Monotone {
            own,
            free: state.free.resized(),
            phase: state.phase,
            rounds: state.rounds,
            must_be_quiet: false,
        }
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.phase.mover
    }

    #[inline(always)]
    fn child(mut self, search: &mut Search<N>, step: Move) -> Self {
        match step {
            Move::EndTurn => {
                debug_assert!(self.phase.may_end());
                self.must_be_quiet = false;
                self.rounds = self.rounds.less((self.phase.mover == Side::Avoider).into());
            }
            Move::Take(e) => {
                debug_assert!(self.free.has(e));
                self.free = self.free.without(e);
                if self.phase.mover == Side::Avoider {
                    self.own = self.own.with(e);
                }
            }
        }
        self.phase = search.turns.after(self.phase, step);
        self
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let is_enforcers_turn = self.phase.mover == Side::Enforcer;
        let out_of_avoiders_reach = if is_enforcers_turn { self.phase.quota } else { 0 };
        if self.free.count() <= out_of_avoiders_reach || self.rounds.is_over() {
            return Some(true);
        }
        ((is_enforcers_turn || self.must_be_quiet) && self.has_threat(search)).then_some(false)
    }

    #[inline(always)]
    fn reduce(self, search: &mut Search<N>) -> Reduced<Self> {
        misere::reduce(search, self)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.free.count() <= MOST_UNTABLED
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        let numbers = [0, self.rounds.digit(self.free.count())];
        let key = search.key_of_one_side(self.own, self.free, |mark| {
            Details::new(self.phase, numbers, [mark, self.must_be_quiet])
        });
        let subsumes = search.uses(Technique::Dominance) && !self.must_be_quiet;
        Key { quota_helps: subsumes.then_some(self.phase.mover == Side::Enforcer), ..key }
    }

    #[inline(always)]
    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        match self.phase.mover {
            Side::Avoider => self.avoider_children(search),
            Side::Enforcer => self.enforcer_children(search),
        }
    }

    #[inline(always)]
    fn fewer_children(self, search: &mut Search<N>, _: &[Move]) -> Answer<Option<Children<Self>>> {
        let reply = self.searched_reply(search)?;
        Ok(reply.map(|e| Children::Forced(self.child(search, Move::Take(e)))))
    }

    #[inline(always)]
    fn fewest_owned(self, search: &Search<N>) -> u32 {
        let share = search.turns.share(Side::Avoider, self.phase, self.free.count());
        self.own.count() + share.min(self.rounds.picks(Side::Avoider, self.phase, search.turns))
    }

    fn narrow(self, search: &mut Search<N>) {
        search.sets.narrow(self.own, self.free);
    }

    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let end_turn = || Moves::from_slice(&[Move::EndTurn]);
        if self.phase.mover == Side::Avoider {
            return Ok(match self.final_turn(search, self.phase.quota, search.q())? {
                Some(_)
                    if self.phase.may_end()
                        && (self.free.count() <= search.q() || self.rounds.less(1).is_over()) =>
                {
                    end_turn()
                }
                Some(turn) => turn.members().map(Move::Take).collect(),
                None if self.has_threat(search) => Moves::new(),
                None => self.quiet_moves(search, Dominated::Keep),
            });
        }
        Ok(match self.prospect(search)? {
            Prospect::Win(turn) if turn.is_empty() => end_turn(),
            Prospect::Win(turn) | Prospect::Spoil(turn) => {
                order(search, self.own, self.free, turn, Dominated::Keep)
            }
            Prospect::Counted | Prospect::Open => {
                self.moves_among(search, self.free, Dominated::Keep)
            }
        })
    }
}

impl<const N: usize> Provable<N> for Monotone<N> {
    #[inline(always)]
    fn statement(self) -> Statement<N> {
        Statement {
            flag: self.must_be_quiet,
            ..Statement::new(self.own, self.free, self.phase, self.rounds)
        }
    }

    #[inline(always)]
    fn with_sets(self, [own, free]: [Bits<N>; 2]) -> Self {
        Monotone { own, free, ..self }
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        misere::is_leaf(search, self)
    }

    fn is_bounded(self, search: &Search<N>) -> bool {
        misere::is_bounded(search, self.free)
    }

    #[inline(always)]
    fn certificate(self, search: &Search<N>) -> Option<Certificate<N>> {
        let fewest = search.sets.hypergraph.fewest_losing;
        let are_few = search.uses(Technique::Theorems)
            && fewest.is_some_and(|fewest| self.fewest_owned(search) < fewest);
        if are_few {
            Some(Certificate::Few)
        } else {
            misere::extremal(search, || self.fewest_owned(search))
        }
    }

    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        if self.phase.mover == Side::Avoider {
            // He loses, so he has no final turn. The checker confirms that for itself.
            let is_cornered = self.has_threat(search);
            let moves = if is_cornered {
                Moves::new()
            } else {
                self.quiet_moves(search, Dominated::in_proofs(search))
            };
            return Ok(Refutation::Each(Monotone { must_be_quiet: true, ..self }, moves));
        }
        let quick = match self.prospect(search)? {
            Prospect::Counted => return Ok(Refutation::Count),
            Prospect::Spoil(turn) => Some(turn),
            Prospect::Win(_) | Prospect::Open => None,
        };
        Ok(match self.searched_reply(search)?.map(Bits::single).or(quick) {
            Some(turn) => Refutation::Reply { turn, after: self.replied(search, turn) },
            None => Refutation::Each(
                self,
                self.moves_among(search, self.free, Dominated::in_proofs(search)),
            ),
        })
    }
}
