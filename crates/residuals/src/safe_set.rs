//! Finds a *safe set*: free elements that include no set.
//!
//! The search is exact. If few elements are needed, it branches on the lowest one that is taken. If
//! few can be spared, it takes a smallest set and branches on its first element that is left out.

use crate::search::{Answer, Search};
use crate::sets;
use avoider_basics::bits::Bits;
use avoider_basics::tuned;

/// A safe set of at least `need` of the free elements, if there is one.
#[inline(always)]
pub fn find<const N: usize>(
    search: &mut Search<N>,
    sets: &[Bits<N>],
    free: Bits<N>,
    need: u32,
) -> Answer<Option<Bits<N>>> {
    extend(search, sets, Bits::EMPTY, free, need)
}

tuned! {
    /// The same among `open`, once `taken` is in it.
    fn extend<const N: usize>(
        search: &mut Search<N>,
        sets: &[Bits<N>],
        taken: Bits<N>,
        mut open: Bits<N>,
        need: u32,
    ) -> Answer<Option<Bits<N>>> {
        let Some(slack) = open.count().checked_sub(need) else { return Ok(None) };
        // What the sets within reach have in common, and as many as greed finds disjoint.
        let mut common = open;
        let mut covered = Bits::EMPTY;
        let mut disjoint = 0;
        let mut smallest = None::<Bits<N>>;
        for missing in sets.iter().filter(|set| set.is_within(taken | open)).map(|&set| set & open) {
            common &= missing;
            if !missing.meets(covered) {
                covered |= missing;
                disjoint += 1;
            }
            if missing.is_empty() || disjoint > slack || slack == 1 && common.is_empty() {
                return Ok(None);
            } else if smallest.is_none_or(|smallest| missing.count() < smallest.count()) {
                smallest = Some(missing);
            }
        }
        let Some(smallest) = smallest else { return Ok(Some(taken | open)) };
        if let Some(spared) = common.lowest() {
            return Ok(Some(taken | open.without(spared)));
        } else if need == 0 {
            return Ok(Some(taken));
        }
        search.step(sets.len())?;
        let sets = &sets::filter(sets, |set| set.is_within(taken | open));
        if need <= slack && smallest.has_several() {
            // At most `slack` elements are left out, so the lowest one taken is among the first slack + 1.
            for element in open.members().take(slack as usize + 1) {
                open = open.without(element);
                if let Some(found) = extend(search, sets, taken.with(element), open, need - 1)? {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
        let mut before = Bits::EMPTY;
        for element in smallest.members() {
            open = open.without(element);
            if let Some(found) = extend(search, sets, taken | before, open, need.saturating_sub(before.count()))? {
                return Ok(Some(found));
            }
            before = before.with(element);
        }
        Ok(None)
    }
}
