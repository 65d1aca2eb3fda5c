//! Depth-first search for the value of a position, in any theory.

use crate::key::Key;
use crate::position::{Children, Position, Reduced};
use crate::search::{Answer, Moves, Search};
use avoider_core::findings::OPENED_WORK;
use avoider_core::rules::{Move, Side};
use avoider_core::tuned;

/// Whether the side with bias p reaches his goal from here. The live sets have to include those of
/// the position, and are as before afterwards.
#[inline(always)]
pub fn value<P: Position<N>, const N: usize>(search: &mut Search<N>, position: P) -> Answer {
    Ok(attempt(search, position, false)?.expect("a position is put off only if it may be"))
}

/// The first of the moves that is found to win for the mover, if any does.
#[inline(always)]
pub fn winning_move<P: Position<N>, const N: usize>(
    search: &mut Search<N>,
    position: P,
    moves: &[Move],
) -> Answer<Option<Move>> {
    let Some((&first, others)) = moves.split_first() else { return Ok(None) };
    if wins(search, position, first)? {
        Ok(Some(first))
    } else {
        among_others(search, position, others)
    }
}

/// The value that the mover wants.
#[inline(always)]
fn wanted<P: Position<N>, const N: usize>(position: P) -> bool {
    position.mover() == Side::P
}

#[inline(always)]
fn wins<P: Position<N>, const N: usize>(search: &mut Search<N>, position: P, step: Move) -> Answer {
    let child = position.child(search, step);
    Ok(value(search, child)? == wanted(position))
}

/// Once the likeliest move has failed, the rest are likely to be needed too. So threads share them
/// out: a move that another thread is searching is tried last.
#[inline(always)]
fn among_others<P: Position<N>, const N: usize>(
    search: &mut Search<N>,
    position: P,
    moves: &[Move],
) -> Answer<Option<Move>> {
    let mut deferred = Moves::new();
    for &step in moves {
        let child = position.child(search, step);
        match attempt(search, child, true)? {
            Some(value) if value == wanted(position) => return Ok(Some(step)),
            Some(_) => {}
            None => deferred.push(step),
        }
    }
    for step in deferred {
        if wins(search, position, step)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// The value; or, with `may_defer`, None if another thread is searching the position.
#[inline(always)]
fn attempt<P: Position<N>, const N: usize>(
    search: &mut Search<N>,
    position: P,
    may_defer: bool,
) -> Answer<Option<bool>> {
    if let Some(value) = position.glance(search) {
        return Ok(Some(value));
    }
    let frame = search.sets.frame;
    let answer = visit(search, position, may_defer);
    search.sets.frame = frame;
    answer
}

tuned! {
    fn visit<P: Position<N>, const N: usize>(
        search: &mut Search<N>,
        position: P,
        may_defer: bool,
    ) -> Answer<Option<bool>> {
        search.step()?;
        let position = match position.reduce(search) {
            Reduced::Decided(value) => return Ok(Some(value)),
            Reduced::To(position) => position,
        };
        if position.is_small() {
            search.positions += 1;
            return expand(search, position).map(Some);
        }
        let key = position.key(search);
        if avoider_core::HAS_CLUSTERS && search.frontier.is_some() {
            return in_pass(search, position, key).map(Some);
        }
        search.remember(key, may_defer, #[inline(always)] |search| expand(search, position))
    }
}

/// The value of a reduced position, or a guess at it, in a pass over the top of the tree.
#[cold]
fn in_pass<P: Position<N>, const N: usize>(
    search: &mut Search<N>,
    position: P,
    key: Key<N>,
) -> Answer {
    let frontier = search.frontier.as_mut().expect("this is a pass");
    if let Some(value) = search.shared.table.get(&key) {
        frontier.saw(value);
        return Ok(value);
    }
    let entered = match frontier.guess(
        &key.name(),
        |value| value,
        || serde_json::json!(position).to_string(),
    ) {
        Ok(guess) => return Ok(guess),
        Err(entered) => entered,
    };
    let mut value = expand(search, position)?;
    let is_won = has_known_win(search, position)?;
    search.trusted(())?;
    let frontier = search.frontier.as_mut().expect("this is a pass");
    if is_won {
        value = wanted(position);
        frontier.overrule(&entered);
    }
    if frontier.is_exact(key.name(), entered, value) {
        search.shared.store(&key, value, 1 << OPENED_WORK);
    }
    Ok(value)
}

/// Whether the table has a move that wins for the mover. His other moves then no longer matter.
fn has_known_win<P: Position<N>, const N: usize>(search: &mut Search<N>, position: P) -> Answer {
    let Children::Choice(position, moves) = position.children(search)? else { return Ok(false) };
    Ok(moves.into_iter().any(|step| {
        let child = position.child(search, step);
        let frame = search.sets.frame;
        let known = child.glance(search).or_else(|| match child.reduce(search) {
            Reduced::Decided(value) => Some(value),
            Reduced::To(child) => search.shared.table.get(&child.key(search)),
        });
        search.sets.frame = frame;
        known == Some(wanted(position))
    }))
}

tuned! {
    /// The value of a reduced position, from those of its children.
    fn expand<P: Position<N>, const N: usize>(search: &mut Search<N>, position: P) -> Answer {
        let (position, moves) = match position.children(search)? {
            Children::Decided(value) => return Ok(value),
            Children::Forced(next) => return value(search, next),
            Children::Choice(position, moves) => (position, moves),
        };
        let wanted = wanted(position);
        let Some((&first, others)) = moves.split_first() else { return Ok(!wanted) };
        if wins(search, position, first)? {
            return Ok(wanted);
        }
        let winning = match position.fewer_children(search, &moves)? {
            None => among_others(search, position, others)?,
            Some(Children::Decided(value)) => return Ok(value),
            Some(Children::Forced(next)) => return value(search, next),
            Some(Children::Choice(position, fewer)) => among_others(search, position, &fewer)?,
        };
        Ok(if winning.is_some() { wanted } else { !wanted })
    }
}
