//! The bound of Erdős and Selfridge, in Beck's biased form.
//!
//! Give a set the weight (1 + q)^(−size/p). A pick of Maker's multiplies a set's weight by at most
//! (1 + q)^(1/p). Breaker wins if the sum is below 1 when a whole turn of his begins, and so he wins
//! if it stays below 1 through the picks that Maker has before that.

use super::position::Position;
use crate::search::Search;
use avoider_search::techniques::Technique;

/// Whether the bound holds.
#[inline(always)]
pub fn holds<const N: usize>(search: &Search<N>, position: Position<N>) -> bool {
    let Position { sets, schedule, .. } = position;
    let weights = &search.potential;
    let makers_picks =
        if schedule.wait() >= search.q() { 0 } else { schedule.after(schedule.wait()).run() };
    let bound = search.bound(makers_picks);
    let mut sum = 0.0;
    search.uses(Technique::Potential)
        && sets.iter().all(|set| {
            sum += weights[set.count() as usize];
            sum < bound
        })
}
