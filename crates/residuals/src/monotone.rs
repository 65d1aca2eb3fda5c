//! Monotone Avoider-Enforcer, at any bias. The value is whether Avoider wins.
//!
//! A *dead* element, in no set, is taken by the mover even beyond his quota: if it is left, the opponent
//! may take it or not as he likes, and that choice cannot hurt him.
//!
//! **Threats.** If Enforcer has a choice while an element that completes a set is free, he takes all
//! the others and wins. So each of Avoider's turns is *quiet*, leaving no such element, or *final*: it
//! is his last, or leaves so few elements that Enforcer has to take them all.
//!
//! **Replies.** Suppose that Avoider wins by a legal turn X, made before Enforcer's picks, with those
//! picks added to Enforcer's next turn. Two turns of "at least" are the same as one of at least their
//! sum, so X answers every turn that leaves X free. Enforcer has to take an element of X. If X
//! kills elements, they stay free in that position: his first turn could have taken them.
//!
//! **Traps.** Suppose that Enforcer would win by leaving just T if Avoider ended his turn now. Owning
//! more never helps Avoider, so T also beats every longer turn that stays out of T and leaves Enforcer
//! q other elements. Avoider has to take an element of T, or one of any q that are outside it.
//!
//! **Pairs.** Suppose that no q elements meet all the sets of two within T, and each element of T is in one. Then
//! Avoider has no quiet turn there, and a final one only in his last round. So T is a trap that needs no search.
//!
//! If the mover wins, the outcome is about his whole turn. Its zone is what Avoider takes, apart from
//! dead elements, or what Enforcer leaves; and its link is for the position after that.

use crate::influence::{Influence, Order};
use crate::key::Outcome;
use crate::proof::{Link, Reason, Rule};
use crate::queue::Queue;
use crate::safe_set;
use crate::search::{Answer, Refuted, Search};
use crate::sets::{self, Survey};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_rules::{Phase, Rounds, Side};
use avoider_search::techniques::Technique;

/// How many of Avoider's likeliest moves are tried as replies.
const REPLIES_TRIED: usize = 4;

/// A residual with no dead element, and the picks that the mover still owes.
#[derive(Clone, Copy)]
struct Position<'a, const N: usize> {
    sets: &'a [Bits<N>],
    survey: Survey<N>,
    quota: u32,
    rounds: Rounds,
}

/// The outcome of a position, with a claim of its own. No set is empty.
pub fn solve<const N: usize>(
    search: &mut Search<N>,
    sets: &[Bits<N>],
    free: Bits<N>,
    phase: Phase,
    rounds: Rounds,
) -> Answer<Outcome<N>> {
    let position = Position::new(sets, free, phase.quota, rounds);
    let (outcome, turn) = match phase.mover {
        Side::Avoider => {
            let outcome = avoider(search, position, false)?;
            (outcome, outcome.zone)
        }
        Side::Enforcer => {
            let outcome = enforcer(search, position)?;
            (outcome, position.survey.support - outcome.zone)
        }
    };
    let best = (free - position.survey.support).lowest().or(turn.lowest());
    Ok(Outcome { best, link: claim(search, phase.mover, outcome), ..outcome })
}

/// The claim for a position with this mover.
#[inline(always)]
fn claim<const N: usize>(search: &mut Search<N>, mover: Side, outcome: Outcome<N>) -> Link {
    if outcome.value == (mover == Side::Avoider) {
        search.claim_set(Rule::Turn, outcome.zone, &[outcome.link])
    } else {
        outcome.link
    }
}

impl<'a, const N: usize> Position<'a, N> {
    #[inline(always)]
    fn new(sets: &'a [Bits<N>], free: Bits<N>, quota: u32, rounds: Rounds) -> Self {
        let survey = sets::survey(sets);
        let dead = (free - survey.support).count();
        Position {
            sets,
            survey,
            quota: quota.saturating_sub(dead),
            rounds: rounds.within(survey.support.count()),
        }
    }

    #[inline(always)]
    fn details(self, mover: Side) -> Bits<N> {
        let mut details = Bits::EMPTY;
        let rounds = self.rounds.digit(self.survey.support.count());
        details.0[0] = u64::from(self.quota) << 16 | u64::from(rounds) << 1 | mover as u64;
        details
    }

    /// A final turn for Avoider, if he owes `owed` picks and Enforcer then has to take `picks`.
    #[inline(always)]
    fn final_turn(
        self,
        search: &mut Search<N>,
        free: Bits<N>,
        owed: u32,
        picks: u32,
    ) -> Answer<Option<Bits<N>>> {
        let to_leave_few =
            if self.rounds.less(1).is_over() { 0 } else { free.count().saturating_sub(picks) };
        let size = to_leave_few.max(free.count().min(owed));
        let found = safe_set::find(search, self.sets, free, size)?;
        Ok(found.map(|turn| turn.members().take(size as usize).collect()))
    }

    /// A trap made of sets of two, if greed finds one that leaves Enforcer his quota. He is to move.
    #[inline(always)]
    fn trap_of_pairs(self, search: &Search<N>) -> Option<Bits<N>> {
        let is_last = self.rounds.less(1).is_over();
        if self.survey.paired.count() <= search.q() + 1
            || is_last
            || !search.uses(Technique::Relaxing)
        {
            return None;
        }
        let (mut trap, mut common, mut disjoint) = (Bits::EMPTY, !Bits::EMPTY, 0);
        for &pair in self.sets.iter().filter(|set| set.count() == 2) {
            // Against one pick, pairs with nothing in common will do. Against more they have to be disjoint.
            if search.q() == 1 && !common.is_within(pair) || !pair.meets(trap) {
                disjoint += u32::from(!pair.meets(trap));
                (trap, common) = (trap | pair, common & pair);
            }
            if disjoint > search.q() || search.q() == 1 && common.is_empty() {
                return ((self.survey.support - trap).count() >= self.quota).then_some(trap);
            }
        }
        None
    }

    /// The outcome once Enforcer has left just these elements, among which Avoider has no final turn.
    fn after_leaving(self, search: &mut Search<N>, left: Bits<N>) -> Answer<Outcome<N>> {
        let sets = sets::without(self.sets, !left);
        avoider(search, Position::new(&sets, left, search.p(), self.rounds), true)
    }

    /// The position once Avoider has ended his turn.
    #[inline(always)]
    fn ended(self, search: &Search<N>) -> Self {
        Position { quota: search.q(), rounds: self.rounds.less(1), ..self }
    }

    /// Avoider's quiet picks that may keep Enforcer from leaving a trap.
    #[inline(always)]
    fn against_trap(self, search: &mut Search<N>, trap: Bits<N>) -> Answer<Bits<N>> {
        let quiet = self.survey.support - self.survey.paired;
        let outside = self.survey.support - trap;
        let lacking = search.q().saturating_sub((outside - quiet).count());
        let to_deny = outside.count() + 1 - search.q();
        let can_deny =
            lacking > 0 && safe_set::find(search, self.sets, outside, to_deny)?.is_some();
        let denying = (outside & quiet).members().take(if can_deny { lacking as usize } else { 0 });
        Ok(quiet & trap | denying.collect())
    }

    /// The outcome once Avoider has taken an element ahead of Enforcer's turn. Enforcer may spend
    /// that turn on the elements that it kills, and Avoider takes those that are left.
    #[inline(always)]
    fn after_reply(self, search: &mut Search<N>, element: u8) -> Answer<Outcome<N>> {
        let left = sets::taken(self.sets, element);
        let free = self.survey.support.without(element);
        let after = Position::new(&left, free, self.quota, self.rounds.less(1));
        enforcer(search, Position { quota: after.quota + search.q(), ..after })
    }

    /// The outcome once Enforcer has taken one more element.
    #[inline(always)]
    fn after_enforcer(self, search: &mut Search<N>, element: u8) -> Answer<Outcome<N>> {
        let left = sets::without(self.sets, Bits::single(element));
        let free = self.survey.support.without(element);
        enforcer(search, Position::new(&left, free, self.quota.saturating_sub(1), self.rounds))
    }
}

tuned! {
    /// With `has_no_final_turn`, that is known already.
    fn avoider<const N: usize>(search: &mut Search<N>, position: Position<N>, has_no_final_turn: bool) -> Answer<Outcome<N>> {
        let Position { survey, quota, .. } = position;
        if !has_no_final_turn && let Some(turn) = position.final_turn(search, survey.support, quota, search.q())? {
            return Ok(Outcome::new(true, turn, None));
        } else if !survey.threats.is_empty() {
            return Ok(Outcome::leaf(false));
        }
        // A proof needs claims for the trap, and shares them only through the table.
        if search.shared.claims.is_none()
            && let Some(trap) = position.ended(search).trap_of_pairs(search)
            && position.against_trap(search, trap)?.is_empty()
        {
            return Ok(Outcome::leaf(false));
        }
        search.remember([position.sets, &[]], position.details(Side::Avoider), survey.support, #[inline(always)] |search| quiet_turns(search, position))
    }
}

#[inline(always)]
fn quiet_turns<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
) -> Answer<Outcome<N>> {
    let Position { sets, survey, quota, rounds } = position;
    let mut choices = survey.support - survey.paired;
    let mut trap = None;
    if quota == 0 {
        let ended = enforcer(search, position.ended(search))?;
        if ended.value {
            return Ok(Outcome::new(true, Bits::EMPTY, ended.link));
        }
        trap = Some(ended);
        if search.uses(Technique::Replies) {
            choices = position.against_trap(search, ended.zone)?;
        }
    }
    let mut refuted = Refuted::default();
    if !choices.is_empty() {
        let influence = Influence::of(sets, survey.least, &search.urgency);
        let moves = search.order(&influence, choices);
        let mut queue = Queue::new(&moves);
        while let Some(element) = queue.next() {
            if refuted.skips(search, &influence, element) {
                continue;
            }
            let left = sets::taken(sets, element);
            let child = Position::new(
                &left,
                survey.support.without(element),
                quota.saturating_sub(1),
                rounds,
            );
            let after = queue.attempt(
                search,
                #[inline(always)]
                |search| avoider(search, child, true),
            )?;
            let Some(after) = after else { continue };
            if after.value {
                return Ok(Outcome { zone: after.zone.with(element), ..after });
            }
            refuted.add(element, after.link);
        }
    }
    let each = refuted.claim(search);
    let link =
        trap.map_or(each, |trap| search.claim_set(Rule::Trap, trap.zone, &[trap.link, each]));
    Ok(Outcome::new(false, Bits::EMPTY, link))
}

tuned! {
    fn enforcer<const N: usize>(search: &mut Search<N>, position: Position<N>) -> Answer<Outcome<N>> {
        let Position { sets, survey, quota, rounds } = position;
        if rounds.is_over() || survey.support.count() <= quota {
            return Ok(Outcome::leaf(true));
        } else if let Some(threat) = survey.threats.lowest() {
            return Ok(Outcome::new(false, Bits::single(threat), None));
        } else if search.shared.claims.is_none() && let Some(trap) = position.trap_of_pairs(search) {
            return Ok(Outcome::new(false, trap, None));
        }
        let bound = search.bound(search.p());
        let weights = sets.iter().map(|set| search.potential[set.count() as usize]);
        if search.uses(Technique::Potential) && weights.sum::<f64>() < bound {
            return Ok(Outcome::new(true, Bits::EMPTY, search.claim(Reason::new(Rule::Potential, &[], &[]))));
        }
        search.remember([position.sets, &[]], position.details(Side::Enforcer), survey.support, #[inline(always)] |search| enforcer_turns(search, position))
    }
}

#[inline(always)]
fn enforcer_turns<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
) -> Answer<Outcome<N>> {
    let Position { sets, survey, quota, .. } = position;
    if search.shared.claims.is_some()
        && let Some(trap) = position.trap_of_pairs(search)
    {
        return Ok(Outcome::new(false, trap, position.after_leaving(search, trap)?.link));
    }
    let both_turns = quota + search.q();
    let influence = Influence::of(sets, survey.least, &search.urgency);
    let moves = search.order(&influence, survey.support);
    let uses_replies = search.uses(Technique::Replies);
    if (uses_replies || quota == 0)
        && let Some(turn) = position.final_turn(search, survey.support, search.p(), both_turns)?
    {
        return spoil(search, position, &moves, turn, None);
    } else if uses_replies
        && search.uses(Technique::Ordering)
        && let Some(outcome) = squeeze(search, position, &moves)?
    {
        return Ok(outcome);
    } else if quota == 0 {
        let ended = avoider(search, Position { quota: search.p(), ..position }, true)?;
        if !ended.value {
            return Ok(Outcome::new(false, survey.support, ended.link));
        }
        // The turn may have needed elements that it killed to be long enough.
        let mut turn = ended.zone;
        if turn.count() < search.p() {
            let dead = survey.support - turn - sets::support(&sets::all_taken(sets, turn));
            turn |= dead.members().take((search.p() - turn.count()) as usize).collect();
        }
        return spoil(search, position, &moves, turn, ended.link);
    }
    let mut refuted = Refuted::default();
    let mut queue = Queue::new(&moves);
    while let Some(element) = queue.next() {
        // One element is a legal turn only if p = 1.
        if queue.count() == 2 && uses_replies && search.p() == 1 {
            for &reply in moves.iter().filter(|&&e| !survey.paired.has(e)).take(REPLIES_TRIED) {
                let replied = position.after_reply(search, reply)?;
                if replied.value {
                    return spoil(search, position, &moves, Bits::single(reply), replied.link);
                }
            }
        }
        if refuted.skips(search, &influence, element) {
            continue;
        }
        let after = queue.attempt(
            search,
            #[inline(always)]
            |search| position.after_enforcer(search, element),
        )?;
        let Some(after) = after else { continue };
        if !after.value {
            return Ok(after);
        }
        refuted.add(element, after.link);
    }
    Ok(Outcome::new(true, Bits::EMPTY, refuted.claim(search)))
}

/// The outcome if Enforcer has to take an element of a reply, whose win `replied` claims.
fn spoil<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
    moves: &[u8],
    reply: Bits<N>,
    replied: Link,
) -> Answer<Outcome<N>> {
    let mut refuted = Refuted::default();
    refuted.from.push(replied);
    let spoiling = Order::from_iter(moves.iter().copied().filter(|&element| reply.has(element)));
    let mut queue = Queue::new(&spoiling);
    while let Some(element) = queue.next() {
        let after = queue.attempt(
            search,
            #[inline(always)]
            |search| position.after_enforcer(search, element),
        )?;
        let Some(after) = after else { continue };
        if !after.value {
            return Ok(after);
        }
        refuted.add(element, after.link);
    }
    Ok(Outcome::new(
        true,
        Bits::EMPTY,
        search.claim(Reason::new(Rule::Reply, &refuted.picks, &refuted.from)),
    ))
}

/// Enforcer's win, if a guess finds one: he takes all that he can, lightest first, without allowing a
/// final turn.
fn squeeze<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
    moves: &[u8],
) -> Answer<Option<Outcome<N>>> {
    let mut left = position.survey.support;
    for &element in moves {
        if position.final_turn(search, left.without(element), search.p(), search.q())?.is_none() {
            left = left.without(element);
        }
    }
    if (position.survey.support - left).count() < position.quota {
        return Ok(None);
    }
    let outcome = position.after_leaving(search, left)?;
    Ok((!outcome.value).then_some(Outcome::new(false, left, outcome.link)))
}
