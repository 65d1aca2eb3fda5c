//! Maker-Breaker.
//!
//! Owning more never hurts either player. So Maker takes a threat (an element that completes a set)
//! at once, Breaker has to take every threat, and nobody takes an element that lies in no live set.
//! Under monotone rules the mover takes everything.
//!
//! By the theorem of Erdős and Selfridge, in Beck's biased form, Breaker wins if the sum of
//! (1 + q)^(−missing/p) over the live sets is below 1 at the start of his turn, or below 1/(1 + q)
//! at the start of Maker's.

use super::{Refutation, Theory};
use crate::position::Position;
use crate::search::{Answer, Moves, PASS, Search};
use crate::techniques::Technique;
use crate::word::Word;
use avoider_core::rules::{Rules, Side};
use avoider_core::state::State;

pub struct Maker;

/// Narrows the sets, and gives the value if threats decide it; otherwise the elements worth a try.
#[inline(always)]
fn examine<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Result<W, bool> {
    let Position { own, rest, mover, quota, .. } = *position;
    let survey = search.sets.narrow(own, rest);
    if !survey.live.any() {
        return Err(false);
    }
    let threats =
        if search.sets.is_listed() { survey.threats } else { search.sets.threats(own) & rest };
    if search.uses(Technique::Dominance) {
        (position.own, position.rest) = (own & survey.live, rest & survey.live);
    }
    match mover {
        Side::Avoider if threats.any() => Err(true),
        Side::Enforcer if threats.count() > quota.into() => Err(true),
        Side::Enforcer if threats.any() => Ok(W::bit(threats.lowest())),
        _ => Ok(position.rest),
    }
}

impl Theory for Maker {
    fn enter<W: Word>(_: &mut Search<W>, state: State, _: bool) -> Position<W> {
        Position::of(state)
    }

    #[inline(always)]
    fn child<W: Word>(search: &mut Search<W>, position: Position<W>, step: u8) -> Position<W> {
        debug_assert_ne!(step, PASS, "monotone games are settled at once");
        let (rest, quota) = (position.rest.without(step), position.quota - 1);
        match position.mover {
            Side::Avoider if quota > 0 => {
                Position { own: position.own.with(step), rest, quota, ..position }
            }
            Side::Avoider => Position {
                own: position.own.with(step),
                rest,
                mover: Side::Enforcer,
                quota: search.q,
                ..position
            },
            Side::Enforcer if quota > 0 => Position { rest, quota, ..position },
            Side::Enforcer => Position { rest, mover: Side::Avoider, quota: search.p, ..position },
        }
    }

    #[inline(always)]
    fn settle<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool> {
        let takes_all = search.shared.terms.rules == Rules::Monotone
            || position.rest.count() <= position.quota.into();
        takes_all.then(|| {
            position.mover == Side::Avoider && search.sets.contains(position.own | position.rest)
        })
    }

    #[inline(always)]
    fn essence<W: Word>(search: &Search<W>, position: Position<W>) -> (W, bool) {
        super::misere::essence(search, position)
    }

    #[inline(always)]
    fn expand<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> Answer {
        let among = match examine(search, &mut position) {
            Ok(among) => among,
            Err(value) => return Ok(value),
        };
        if search.uses(Technique::Potential) && search.sets.is_listed() {
            let breaker_starts = position.mover == Side::Enforcer && position.quota == search.q;
            let bound = if breaker_starts { 1.0 } else { 1.0 / (1.0 + f64::from(search.q)) };
            if search.sets.potential(position.rest, &search.powers) < bound {
                return Ok(false);
            }
        }
        let moves = search.order(position.own, position.rest, among, true);
        search.choose::<Self>(position, &moves)
    }

    fn is_leaf<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> bool {
        let blocked = if position.mover == Side::Enforcer { position.quota } else { 0 };
        Self::settle(search, &mut position).is_some()
            || !search.sets.contains(position.own | position.rest)
            || (search.sets.threats(position.own) & position.rest).count() > blocked.into()
    }

    fn candidates<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves> {
        let threats = search.sets.threats(position.own) & position.rest;
        Ok(search.order(
            position.own,
            position.rest,
            if threats.any() { threats } else { position.rest },
            false,
        ))
    }

    fn refute<W: Word>(_: &mut Search<W>, position: Position<W>) -> Answer<Refutation<W>> {
        Ok(Refutation::Each(position.rest.members().collect()))
    }
}
