//! Finds a large safe set, with which Avoider can make a monotone turn his last.

use crate::position::Position;
use crate::search::{Answer, Search};
use crate::techniques::Technique;
use crate::word::{Word, tuned};
use avoider_core::rules::Side;

/// At least `need` of the free elements that Avoider can take together, if there are so many.
#[inline(always)]
pub fn safe_set<W: Word>(search: &mut Search<W>, own: W, free: W, need: u32) -> Answer<Option<W>> {
    if let Some(spare) = search.sets.board.oracle.spare(own, free) {
        return Ok((spare.count() >= need).then_some(spare));
    }
    let safe = free & !search.sets.threats(own);
    extend(search, own, safe, need)
}

/// The same among safe elements. Long failures go into the table, under a phase that no position has.
#[inline(always)]
fn extend<W: Word>(search: &mut Search<W>, own: W, safe: W, need: u32) -> Answer<Option<W>> {
    if need < 4 || safe.count() < 14.max(need + 2) || !search.uses(Technique::Table) {
        return branch(search, own, safe, need);
    }
    let question = Position {
        own,
        rest: safe,
        mover: Side::Avoider,
        quota: 0,
        then: u8::MAX,
        need: need as u8,
        flag: false,
    };
    let key = search.key(question, (own, false));
    if search.shared.table.get(&key).is_some() {
        return Ok(None);
    }
    let found = branch(search, own, safe, need)?;
    if found.is_none() {
        search.shared.table.put(&key, false, 0);
    }
    Ok(found)
}

tuned! {
    fn branch<W: Word>(search: &mut Search<W>, own: W, mut safe: W, need: u32) -> Answer<Option<W>> {
        if need <= 1 || safe.count() < need {
            return Ok((safe.count() >= need).then(|| W::of(safe.members().take(need as usize))));
        }
        search.step()?;
        let slack = safe.count() - need;
        if need <= slack + 1 {
            for e in safe.members().take(slack as usize + 1) {
                safe = safe.without(e);
                let left = safe & !search.sets.threats(own.with(e));
                if let Some(more) = extend(search, own.with(e), left, need - 1)? {
                    return Ok(Some(more.with(e)));
                }
            }
            return Ok(None);
        }
        // With few elements to spare, branch on which element of some losing set is left out.
        let Some(set) = losing_set(search, own, safe, slack) else { return Ok(Some(safe)) };
        let mut taken = W::EMPTY;
        for e in set.members() {
            if !safe.has(e) {
                return Ok(extend(search, own | taken, safe, need.saturating_sub(taken.count()))?.map(|more| more | taken));
            }
            safe = safe.without(e);
            if let Some(more) = extend(search, own | taken, safe, need.saturating_sub(taken.count()))? {
                return Ok(Some(more | taken));
            }
            taken = taken.with(e);
            safe &= !search.sets.threats(own | taken);
        }
        Ok(None)
    }
}

/// The missing part of a losing set within `own | safe`: None if there is no such set, and empty if
/// more than `slack` of them are disjoint.
#[inline(always)]
fn losing_set<W: Word>(search: &mut Search<W>, own: W, safe: W, slack: u32) -> Option<W> {
    if search.sets.is_listed() {
        let missing = search
            .sets
            .alive()
            .iter()
            .filter(|&&set| !(set & !(own | safe)).any())
            .map(|&set| set & safe);
        let (mut used, mut disjoint) = (W::EMPTY, 0);
        let smallest = missing.min_by_key(|&part| {
            if !(part & used).any() {
                (used, disjoint) = (used | part, disjoint + 1);
            }
            part.count()
        });
        return if disjoint > slack { Some(W::EMPTY) } else { smallest };
    }
    if !search.sets.contains(own | safe) {
        return None;
    }
    let needed = |part: W, e| {
        if search.sets.contains(own | part.without(e)) { part.without(e) } else { part }
    };
    Some(if slack == 0 { W::EMPTY } else { safe.members().fold(safe, needed) })
}
