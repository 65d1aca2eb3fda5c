//! Strict Avoider-Enforcer, for any (p:q).
//!
//! **Safe elements.** The number of picks that Avoider has yet to make is fixed. An element that
//! would complete a set stays that way, so he wins exactly when he finds a safe element for each
//! pick. More safe elements never hurt him, so Enforcer takes safe ones while there are any. A
//! position is therefore Avoider's elements, the safe ones, and the picks that he needs.
//!
//! **Replies.** Suppose that Avoider wins if he gets e now and Enforcer's picks only come after.
//! Then he also wins against any turn of Enforcer's that leaves e free, by answering e. So Enforcer
//! has to take e, and he may as well take it first.

use super::counting::{self, Demand};
use super::{Refutation, Theory, misere};
use crate::position::Position;
use crate::search::{Answer, Moves, Search};
use crate::techniques::Technique;
use crate::word::Word;
use avoider_core::rules::{Side, Terms};
use avoider_core::state::State;

pub struct Strict;

#[inline(always)]
fn demand<W: Word>(position: Position<W>) -> Demand {
    Demand { picks: position.quota, then: position.then, need: position.need }
}

/// The elements that Enforcer has to take by the counting bound: all, or more than he has picks.
#[inline(always)]
fn forced<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<W> {
    if position.mover == Side::Avoider
        || position.need > counting::DEEPEST
        || !search.uses(Technique::Counting)
    {
        return Ok(W::EMPTY);
    }
    let forced = counting::answers(
        search,
        position.own,
        position.rest,
        demand(position),
        search.uses(Technique::Replies),
    )?;
    Ok(if search.uses(Technique::Replies) || forced.count() > position.quota.into() {
        forced
    } else {
        W::EMPTY
    })
}

/// The position in which Avoider has taken e ahead of Enforcer's picks.
#[inline(always)]
fn replied<W: Word>(search: &mut Search<W>, position: Position<W>, e: u8) -> Position<W> {
    let (own, Demand { picks, then, need }) =
        (position.own.with(e), demand(position).after_pick(search.p, search.q));
    let rest = position.rest.without(e) & !search.sets.threats(own);
    Position { own, rest, quota: picks, then, need, ..position }
}

/// A reply found by search. Looking for one pays only once Enforcer's best move has failed.
#[inline(always)]
fn searched_reply<W: Word>(
    search: &mut Search<W>,
    position: Position<W>,
    moves: &[u8],
) -> Answer<W> {
    for &e in
        moves.iter().take(if search.uses(Technique::Replies) { misere::REPLIES_TRIED } else { 0 })
    {
        let replied = replied(search, position, e);
        if search.wins::<Strict>(replied)? {
            return Ok(W::bit(e));
        }
    }
    Ok(W::EMPTY)
}

impl Theory for Strict {
    fn enter<W: Word>(search: &mut Search<W>, state: State, _: bool) -> Position<W> {
        let (own, free) = (W::narrow(state.owned[0]), W::narrow(state.free));
        let (now, avoiding) = (free.count().min(state.quota.into()), state.mover == Side::Avoider);
        let later = Terms { first: state.mover.other(), ..search.shared.terms }
            .avoider_share((free.count() - now).into());
        let (need, then) =
            if avoiding { (now as u8 + later as u8, 0) } else { (later as u8, search.p) };
        Position {
            own,
            rest: free & !search.sets.threats(own),
            mover: state.mover,
            quota: state.quota,
            then,
            need,
            flag: false,
        }
    }

    #[inline(always)]
    fn child<W: Word>(search: &mut Search<W>, mut position: Position<W>, step: u8) -> Position<W> {
        (position.rest, position.quota) = (position.rest.without(step), position.quota - 1);
        if position.mover == Side::Avoider {
            (position.own, position.need) = (position.own.with(step), position.need - 1);
            position.rest &= !search.sets.threats(position.own);
        }
        match position.mover {
            _ if position.quota > 0 => position,
            Side::Avoider => {
                Position { mover: Side::Enforcer, quota: search.q, then: search.p, ..position }
            }
            Side::Enforcer => {
                Position { mover: Side::Avoider, quota: position.then, then: 0, ..position }
            }
        }
    }

    #[inline(always)]
    fn settle<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool> {
        let demand = match position.mover {
            Side::Avoider => Demand { picks: 0, then: position.quota, need: position.need },
            Side::Enforcer => demand(*position),
        };
        demand.settle(position.rest.count(), search.p, search.q)
    }

    #[inline(always)]
    fn reduce<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool> {
        misere::reduce::<W, Self>(search, position)
    }

    #[inline(always)]
    fn essence<W: Word>(search: &Search<W>, position: Position<W>) -> (W, bool) {
        misere::essence(search, position)
    }

    #[inline(always)]
    fn expand<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> Answer {
        let mut forced = forced(search, position)?;
        if !forced.any() {
            let moves = search.order(position.own, position.rest, position.rest, true);
            if position.mover == Side::Avoider {
                return search.choose::<Self>(position, &moves);
            } else if !search.choose::<Self>(position, &moves[..1])? {
                return Ok(false);
            }
            forced = searched_reply(search, position, &moves)?;
            if !forced.any() {
                return search.choose::<Self>(position, &moves);
            }
        }
        if forced.count() > position.quota.into() {
            return Ok(true);
        }
        forced.members().for_each(|e| position = Self::child(search, position, e));
        search.wins::<Self>(position)
    }

    fn candidates<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves> {
        let forced = forced(search, position)?;
        Ok(search.order(
            position.own,
            position.rest,
            if forced.any() { forced } else { position.rest },
            false,
        ))
    }

    fn refute<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Refutation<W>> {
        let moves = search.order(position.own, position.rest, position.rest, false);
        let mut forced = forced(search, position)?;
        if !forced.any() && position.mover == Side::Enforcer {
            forced = searched_reply(search, position, &moves)?;
        }
        if forced.count() > position.quota.into() {
            return Ok(Refutation::Count);
        }
        Ok(match forced.members().next() {
            Some(e) => Refutation::Reply(W::bit(e), replied(search, position, e)),
            None => Refutation::Each(moves),
        })
    }
}
