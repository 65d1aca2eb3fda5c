//! Avoider-Avoider, at any bias and under either rules.
//!
//! One side is the *victim*, and the value is whether he can be made to complete a set first. He cannot
//! once none of his sets is left.
//!
//! **Threats.** An element that completes a set for the mover loses at once, so it is never tried. A
//! mover who has no other move has lost.
//!
//! **Dominance.** Say that every set with d, of either side, also has e. Taking d in place of e gives
//! the mover fewer sets and his opponent more. So a *dead* element, in no set, is taken first. Under monotone rules he takes it even
//! beyond his quota, since the choice of taking it could only help his opponent.

use crate::influence::Influence;
use crate::key::Outcome;
use crate::proof::{Reason, Rule};
use crate::queue::Queue;
use crate::search::{Answer, Refuted, Search};
use crate::sets;
use avoider_basics::bits::Bits;
use avoider_rules::{Move, Phase, Rounds, Side};

#[derive(Clone, Copy)]
pub struct Position<'a, const N: usize> {
    /// The residuals of the sides with the biases p and q. No set is empty.
    pub lists: [&'a [Bits<N>]; 2],
    pub free: Bits<N>,
    pub phase: Phase,
    pub rounds: Rounds,
    pub victim: Side,
}

pub fn solve<const N: usize>(
    search: &mut Search<N>,
    mut position: Position<N>,
) -> Answer<Outcome<N>> {
    let support = sets::support(position.lists[0]) | sets::support(position.lists[1]);
    let dead = position.free - support;
    for element in dead.members() {
        position.advance(search, Move::Take(element));
    }
    position.rounds = position.rounds.within(support.count());
    let Position { lists, phase, rounds, victim, .. } = position;
    if rounds.is_over() || lists[victim as usize].is_empty() {
        return Ok(Outcome::leaf(false));
    }
    let mut details = Bits::EMPTY;
    let digit = rounds.digit(support.count());
    details.0[0] = u64::from(phase.quota) << 16
        | u64::from(digit) << 2
        | (victim as u64) << 1
        | phase.mover as u64;
    let outcome = search.remember(lists, details, support, |search| position.expand(search))?;
    Ok(Outcome { best: dead.lowest().or(outcome.best), ..outcome })
}

impl<const N: usize> Position<'_, N> {
    /// Makes a move, apart from its effect on the sets.
    fn advance(&mut self, search: &Search<N>, step: Move) {
        let next = search.turns.after(self.phase, step);
        self.free -= step.element().into_iter().collect();
        self.rounds = self.rounds.after(self.phase, next);
        self.phase = next;
    }

    fn expand(self, search: &mut Search<N>) -> Answer<Outcome<N>> {
        let mover = self.phase.mover;
        let wanted = mover != self.victim;
        let mut ended = None;
        if self.phase.may_end() {
            let mut child = self;
            child.advance(search, Move::EndTurn);
            let after = solve(search, child)?;
            if after.value == wanted {
                return Ok(Outcome::new(
                    wanted,
                    Bits::EMPTY,
                    search.claim(Reason::new(Rule::End, &[], &[after.link])),
                ));
            }
            ended = Some(after.link);
        }
        let surveys = self.lists.map(sets::survey);
        let least = surveys[0].least.min(surveys[1].least);
        // An element is also worth leaving if it is heavy for the opponent.
        let mut influence = Influence::of(self.lists[0], least, &search.urgency);
        influence.add(self.lists[1], least, &search.urgency);
        let mut refuted = Refuted::default();
        let mut moves = search.order(&influence, self.free - surveys[mover as usize].threats);
        if let Some(mirror) = search.shared.mirror.get().and_then(Option::as_ref)
            && mirror.side == mover
        {
            moves.sort_by_key(|&element| mirror.reluctance(element, self.free));
        }
        let mut queue = Queue::new(&moves);
        while let Some(element) = queue.next() {
            if refuted.skips(search, &influence, element) {
                continue;
            }
            let lists = Side::BOTH.map(|side| match side == mover {
                true => sets::taken(self.lists[side as usize], element),
                false => sets::without(self.lists[side as usize], Bits::single(element)),
            });
            let mut child = Position { lists: [&lists[0], &lists[1]], ..self };
            child.advance(search, Move::Take(element));
            let Some(after) = queue.attempt(
                search,
                #[inline(always)]
                |search| solve(search, child),
            )?
            else {
                continue;
            };
            if after.value == wanted {
                let link = search.claim(Reason::new(Rule::Move, &[element], &[after.link]));
                return Ok(Outcome {
                    best: Some(element),
                    ..Outcome::new(wanted, Bits::EMPTY, link)
                });
            }
            refuted.add(element, after.link);
        }
        refuted.from.extend(ended);
        Ok(Outcome::new(!wanted, Bits::EMPTY, refuted.claim(search)))
    }
}
