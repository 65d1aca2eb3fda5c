//! Depth-first search for the value of a position, in any theory.

use crate::position::{Children, Position, Reduced};
use crate::search::{Answer, Moves, Search};
use avoider_basics::tuned;
use avoider_rules::{Move, Side};
use avoider_search::techniques::Technique;
use avoider_search::theory::{Table, Theory};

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
        let key = (search.uses(Technique::Table) && !position.is_small()).then(|| position.key(search));
        if let Some(key) = &key {
            if let Some(value) = search.table().get(key) {
                return Ok(Some(value));
            } else if may_defer && search.is_busy(key) {
                return Ok(None);
            }
        }
        let frame = search.sets.frame;
        let solved = search.search(key.as_ref(), #[inline(always)] |search| {
            search.sets.frame = frame;
            expand(search, position).and_then(|value| search.trusted(value))
        });
        solved.map(Some)
    }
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
