//! Finds a *safe set*: free elements that Avoider can take together and complete no losing set.
//!
//! The search is exact. If few elements are needed, it branches on the lowest one that is taken.
//! If few can be spared, it finds a losing set and branches on its first element that is left out.
//! If no more can be spared than the excess, each that is left out has to be critical.

use crate::key::Details;
use crate::search::{Answer, Search};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_rules::{Phase, Side};
use avoider_search::techniques::Technique;
use avoider_search::theory::Table;

/// A failure goes into the table only if finding it again would cost more than looking it up: with
/// so many elements needed, so many to choose from, and so many to spare.
const LEAST_TABLED_NEED: u32 = 4;
const LEAST_TABLED_CHOICE: u32 = 14;
const LEAST_TABLED_SLACK: u32 = 2;

/// A safe set of at least `need` of the free elements, if there is one. The live sets have to
/// include those within `own | free`.
#[inline(always)]
pub fn find<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    free: Bits<N>,
    need: u32,
) -> Answer<Option<Bits<N>>> {
    if let Some(largest) = search.sets.hypergraph.oracle.largest_safe_set(own, free) {
        return Ok((largest.count() >= need).then_some(largest));
    }
    if need > 0
        && need + 1 >= free.count()
        && let Some(facts) = search.sets.facts(own | free)
    {
        return Ok(match (facts.excess, (facts.critical & free).lowest()) {
            (0, _) => Some(free),
            (1, Some(spared)) => Some(free.without(spared)),
            _ => None,
        }
        .filter(|safe| safe.count() >= need));
    }
    let safe = free - search.sets.threats(own);
    extend(search, own, safe, need)
}

/// The same, among elements each of which is safe alone.
#[inline(always)]
fn extend<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    safe: Bits<N>,
    need: u32,
) -> Answer<Option<Bits<N>>> {
    let is_large = need >= LEAST_TABLED_NEED
        && safe.count() >= LEAST_TABLED_CHOICE.max(need + LEAST_TABLED_SLACK);
    if !is_large || !search.uses(Technique::Table) {
        return branch(search, own, safe, need);
    }
    // The keys of positions that use this have 0 as their first number, so this is never taken for one of them.
    let details = Details::new(Phase { mover: Side::Avoider, quota: 0 }, [need, 0], [false; 2]);
    let key = search.key([own, safe], details);
    if search.shared.table.get(&key).is_some() {
        return Ok(None);
    }
    let found = branch(search, own, safe, need)?;
    if search.trusted(found)?.is_none() {
        search.shared.table.put(&key, false, 0);
    }
    Ok(found)
}

tuned! {
    fn branch<const N: usize>(
        search: &mut Search<N>,
        own: Bits<N>,
        safe: Bits<N>,
        need: u32,
    ) -> Answer<Option<Bits<N>>> {
        let Some(slack) = safe.count().checked_sub(need) else { return Ok(None) };
        if need <= 1 {
            return Ok(Some(safe.members().take(need as usize).collect()));
        }
        search.step()?;
        match search.sets.facts(own | safe) {
            Some(facts) if facts.excess == 0 => return Ok(Some(safe)),
            Some(facts) if facts.excess > slack => return Ok(None),
            Some(facts) if facts.excess == slack => {
                let critical = facts.critical & safe;
                if critical.count() < slack {
                    return Ok(None);
                }
                let candidates = critical.members().take((critical.count() + 1 - slack) as usize).collect();
                return by_first_left_out(search, own, safe, need, candidates);
            }
            Some(_) | None => {}
        }
        if need <= slack + 1 {
            return by_lowest_taken(search, own, safe, need, slack);
        }
        match obstacle(search, own, safe, slack) {
            Obstacle::None => Ok(Some(safe)),
            Obstacle::TooMany => Ok(None),
            Obstacle::Set(missing) => by_first_left_out(search, own, safe, need, missing),
        }
    }
}

/// At most `slack` elements are left out, so the lowest one taken is among the first slack + 1.
#[inline(always)]
fn by_lowest_taken<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    mut safe: Bits<N>,
    need: u32,
    slack: u32,
) -> Answer<Option<Bits<N>>> {
    for e in safe.members().take(slack as usize + 1) {
        safe = safe.without(e);
        let still_safe = safe - search.sets.threats(own.with(e));
        if let Some(others) = extend(search, own.with(e), still_safe, need - 1)? {
            return Ok(Some(others.with(e)));
        }
    }
    Ok(None)
}

/// Some element of `missing` is left out. Each is tried as the first, with those before it taken.
#[inline(always)]
fn by_first_left_out<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    mut safe: Bits<N>,
    need: u32,
    missing: Bits<N>,
) -> Answer<Option<Bits<N>>> {
    let mut taken = Bits::EMPTY;
    for e in missing.members() {
        let may_be_taken = safe.has(e);
        safe = safe.without(e);
        if let Some(others) = extend(search, own | taken, safe, need.saturating_sub(taken.count()))?
        {
            return Ok(Some(others | taken));
        } else if !may_be_taken {
            break;
        }
        taken = taken.with(e);
        safe -= search.sets.threats(own | taken);
    }
    Ok(None)
}

/// What keeps Avoider from taking all the safe elements.
enum Obstacle<const N: usize> {
    None,
    /// These elements would complete a losing set.
    Set(Bits<N>),
    /// More losing sets than he has slack, no two of which lack the same element.
    TooMany,
}

#[inline(always)]
fn obstacle<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    safe: Bits<N>,
    slack: u32,
) -> Obstacle<N> {
    if search.sets.is_listed() {
        return listed_obstacle(search.sets.listed(), own, safe, slack);
    }
    match listed_obstacle(search.sets.listed(), own, safe, slack) {
        Obstacle::None => {}
        sampled => return sampled,
    }
    if !search.sets.contains(own | safe) {
        return Obstacle::None;
    } else if slack == 0 {
        return Obstacle::TooMany;
    }
    let mut missing = safe;
    for e in safe.members() {
        if search.sets.contains(own | missing.without(e)) {
            missing = missing.without(e);
        }
    }
    Obstacle::Set(missing)
}

/// The set that lacks least, unless greed finds too many that are disjoint.
#[inline(always)]
fn listed_obstacle<const N: usize>(
    sets: &[Bits<N>],
    own: Bits<N>,
    safe: Bits<N>,
    slack: u32,
) -> Obstacle<N> {
    let mut covered = Bits::EMPTY;
    let mut disjoint = 0;
    let mut smallest = Obstacle::None;
    let mut least = u32::MAX;
    for &set in sets.iter().filter(|set| set.is_within(own | safe)) {
        let missing = set & safe;
        if !missing.meets(covered) {
            covered |= missing;
            disjoint += 1;
        }
        if missing.count() < least {
            least = missing.count();
            smallest = Obstacle::Set(missing);
        }
    }
    if disjoint > slack { Obstacle::TooMany } else { smallest }
}
