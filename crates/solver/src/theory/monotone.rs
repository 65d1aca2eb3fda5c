//! Monotone Avoider-Enforcer, for any (p:q).
//!
//! **Threats.** If Enforcer has a choice while an element that completes a set is free, he takes
//! all the others and wins. So each of Avoider's turns is either *quiet*, leaving no such element,
//! or *final*, leaving so few elements that Enforcer has to take them all. Final turns are looked
//! for once, as a safe set; `flag` records that there is none, and then only quiet picks are tried.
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
//! **Counting, for p = 1 only.** If the counting bound gives Avoider a final turn against exactly
//! Enforcer's quota, then each extra pick of Enforcer's costs that turn at most one element, and it
//! needs one fewer. If nothing is left of it, any element will do, since none is a threat. For p > 1
//! that last step fails: Enforcer may leave just p elements that lose together.

use super::counting::{self, Demand};
use super::{Refutation, Theory, finish, misere};
use crate::position::Position;
use crate::search::{Answer, Moves, PASS, Search};
use crate::techniques::Technique;
use crate::word::Word;
use avoider_core::rules::Side;
use avoider_core::state::State;

pub struct Monotone;

/// A final turn for Avoider, if he owes `owed` picks and Enforcer then has to take `picks`.
#[inline(always)]
fn final_turn<W: Word>(
    search: &mut Search<W>,
    position: Position<W>,
    owed: u8,
    picks: u8,
) -> Answer<Option<W>> {
    let free = position.rest.count();
    finish::safe_set(
        search,
        position.own,
        position.rest,
        free.saturating_sub(picks.into()).max(free.min(owed.into())),
    )
}

/// Whether a free element would complete a set.
#[inline(always)]
fn has_threat<W: Word>(search: &mut Search<W>, position: Position<W>) -> bool {
    (search.sets.threats(position.own) & position.rest).any()
}

/// The end of the turn, if that is legal, and then the elements of `among`.
#[inline(always)]
fn moves_among<W: Word>(search: &Search<W>, position: Position<W>, among: W, prune: bool) -> Moves {
    let mut moves = search.order(position.own, position.rest, among, prune);
    if position.quota == 0 {
        moves.insert(0, PASS);
    }
    moves
}

/// Avoider's quiet moves.
#[inline(always)]
fn quiet_moves<W: Word>(search: &mut Search<W>, position: Position<W>, prune: bool) -> Moves {
    let quiet = |&e: &u8| !has_threat(search, Position { own: position.own.with(e), ..position });
    let quiet = W::of(position.rest.members().filter(quiet));
    moves_among(search, position, quiet, prune)
}

/// A winning quiet turn for Avoider, who has no final one and faces no threat.
fn quiet_turn<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> Answer<Option<W>> {
    let start = position.own;
    loop {
        let moves = quiet_moves(search, position, true);
        match search.find::<Monotone>(position, &moves, true)? {
            None => return Ok(None),
            Some(PASS) => return Ok(Some(position.own & !start)),
            Some(e) => position = Monotone::child(search, position, e),
        }
    }
}

/// The position that a reply leads to.
#[inline(always)]
fn replied<W: Word>(search: &Search<W>, position: Position<W>, turn: W) -> Position<W> {
    Position {
        own: position.own | turn,
        rest: position.rest & !turn,
        quota: position.quota.saturating_add(search.q),
        ..position
    }
}

/// What Enforcer can hope for in a position.
enum Prospect<W> {
    /// He wins by taking these and ending his turn.
    Win(W),
    /// He loses by the counting bound.
    Counted,
    /// He has to take an element of this reply.
    Spoil(W),
    Open,
}

/// A guess at a winning turn for Enforcer: all that he can take without allowing a final turn.
fn squeeze<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> Answer<Option<W>> {
    let start = position.rest;
    for e in search.order(position.own, start, start, false) {
        let child = Monotone::child(search, position, e);
        if final_turn(search, child, search.p, search.q)?.is_none() {
            position = child;
        }
    }
    let passed = Monotone::child(search, position, PASS);
    let wins = position.quota == 0
        && position.rest != start
        && !search.wins::<Monotone>(Position { flag: true, ..passed })?;
    Ok(wins.then_some(start & !position.rest))
}

/// Avoider's quiet moves, or only those into a trap that he has to spoil.
#[inline(always)]
fn spoiling_moves<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves> {
    if position.quota == 0 && search.uses(Technique::Replies) {
        let passed = Monotone::child(search, position, PASS);
        if let Some(taken) = squeeze(search, passed)? {
            let denies = finish::safe_set(
                search,
                position.own,
                taken,
                taken.count() + 1 - u32::from(search.q),
            )?;
            let mut moves = quiet_moves(search, position, denies.is_some());
            moves.retain(|&mut step| step != PASS && (denies.is_some() || !taken.has(step)));
            return Ok(moves);
        }
    }
    Ok(quiet_moves(search, position, true))
}

/// What little work shows.
#[inline(always)]
fn prospect<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Prospect<W>> {
    let Position { own, rest, quota, .. } = position;
    let (picks, counts) =
        (quota.saturating_add(search.q), search.p == 1 && search.uses(Technique::Counting));
    let need = (rest.count() as u8).saturating_sub(picks).max(search.p);
    let demand = Demand { picks: quota, then: u8::MAX, need };
    if counts && need <= counting::DEEPEST && counting::holds(search, own, rest, demand)? {
        return Ok(Prospect::Counted);
    } else if !search.uses(Technique::Replies) {
        return Ok(Prospect::Open);
    } else if let Some(turn) = final_turn(search, position, search.p, picks)? {
        let least = W::of(turn.members().take(need.into()));
        return Ok(if counts && quota == 0 { Prospect::Counted } else { Prospect::Spoil(least) });
    } else if quota == search.q
        && search.uses(Technique::Ordering)
        && let Some(turn) = squeeze(search, position)?
    {
        return Ok(Prospect::Win(turn));
    } else if quota > 0 {
        return Ok(Prospect::Open);
    }
    let passed = Position { flag: true, ..Monotone::child(search, position, PASS) };
    Ok(quiet_turn(search, passed)?.map_or(Prospect::Win(W::EMPTY), Prospect::Spoil))
}

/// A reply of one element, found by search. Looking for one pays only once Enforcer's best move
/// has failed.
fn searched_reply<W: Word>(
    search: &mut Search<W>,
    position: Position<W>,
    quick: Prospect<W>,
) -> Answer<Prospect<W>> {
    let undecided = matches!(quick, Prospect::Spoil(_) | Prospect::Open);
    if undecided && position.quota > 0 && search.p == 1 && search.uses(Technique::Replies) {
        for e in quiet_moves(search, position, true).into_iter().take(misere::REPLIES_TRIED) {
            if search.wins::<Monotone>(replied(search, position, W::bit(e)))? {
                return Ok(Prospect::Spoil(W::bit(e)));
            }
        }
    }
    Ok(quick)
}

/// Enforcer's value, if the prospect gives it, or else his moves.
#[inline(always)]
fn options<W: Word>(
    search: &mut Search<W>,
    position: Position<W>,
    prospect: &Prospect<W>,
) -> Result<Moves, bool> {
    match *prospect {
        Prospect::Win(_) => Err(false),
        Prospect::Counted => Err(true),
        Prospect::Spoil(turn) => Ok(search.order(position.own, position.rest, turn, false)),
        Prospect::Open => Ok(moves_among(search, position, position.rest, true)),
    }
}

impl Theory for Monotone {
    fn enter<W: Word>(_: &mut Search<W>, state: State, _: bool) -> Position<W> {
        Position::of(state)
    }

    #[inline(always)]
    fn child<W: Word>(search: &mut Search<W>, position: Position<W>, step: u8) -> Position<W> {
        match (step, position.mover) {
            (PASS, Side::Avoider) => {
                Position { mover: Side::Enforcer, quota: search.q, flag: false, ..position }
            }
            (PASS, Side::Enforcer) => {
                Position { mover: Side::Avoider, quota: search.p, ..position }
            }
            (_, mover) => {
                let own =
                    if mover == Side::Avoider { position.own.with(step) } else { position.own };
                Position {
                    own,
                    rest: position.rest.without(step),
                    quota: position.quota.saturating_sub(1),
                    ..position
                }
            }
        }
    }

    #[inline(always)]
    fn settle<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool> {
        let enforcing = position.mover == Side::Enforcer;
        if position.rest.count() <= if enforcing { position.quota.into() } else { 0 } {
            return Some(true);
        }
        ((enforcing || position.flag) && has_threat(search, *position)).then_some(false)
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
        let moves = match position.mover {
            Side::Avoider => {
                if !position.flag
                    && final_turn(search, position, position.quota, search.q)?.is_some()
                {
                    return Ok(true);
                }
                position.flag = true;
                if let Some(value) = Self::settle(search, &mut position) {
                    return Ok(value);
                }
                spoiling_moves(search, position)?
            }
            Side::Enforcer => {
                let quick = prospect(search, position)?;
                if let Ok(moves) = options(search, position, &quick)
                    && !search.choose::<Self>(position, &moves[..1])?
                {
                    return Ok(false);
                }
                let known = searched_reply(search, position, quick)?;
                match options(search, position, &known) {
                    Ok(moves) => moves,
                    Err(value) => return Ok(value),
                }
            }
        };
        search.choose::<Self>(position, &moves)
    }

    fn candidates<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves> {
        if position.mover == Side::Avoider {
            return Ok(match final_turn(search, position, position.quota, search.q)? {
                Some(_) if position.quota == 0 && position.rest.count() <= search.q.into() => {
                    Moves::from_slice(&[PASS])
                }
                Some(turn) => turn.members().collect(),
                None if has_threat(search, position) => Moves::new(),
                None => quiet_moves(search, position, false),
            });
        }
        Ok(match prospect(search, position)? {
            Prospect::Win(turn) if !turn.any() => Moves::from_slice(&[PASS]),
            Prospect::Win(turn) | Prospect::Spoil(turn) => {
                search.order(position.own, position.rest, turn, false)
            }
            _ => moves_among(search, position, position.rest, false),
        })
    }

    fn restrict<W: Word>(position: Position<W>) -> Position<W> {
        Position { flag: position.mover == Side::Avoider, ..position }
    }

    fn refute<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Refutation<W>> {
        if position.mover == Side::Avoider {
            let cornered = has_threat(search, position);
            return Ok(Refutation::Each(if cornered {
                Moves::new()
            } else {
                quiet_moves(search, position, false)
            }));
        }
        let quick = prospect(search, position)?;
        Ok(match searched_reply(search, position, quick)? {
            Prospect::Counted => Refutation::Count,
            Prospect::Spoil(turn) => Refutation::Reply(turn, replied(search, position, turn)),
            _ => Refutation::Each(moves_among(search, position, position.rest, false)),
        })
    }
}
