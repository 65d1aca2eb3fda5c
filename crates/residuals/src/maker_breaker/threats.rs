//! Looks for a win in which each of Maker's moves but the last forces Breaker's, under alternation.
//!
//! Only the order of moves rests on this: the search tries such a start first.

use super::position::Position;
use crate::search::Search;
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_search::techniques::Technique;

/// How many threats are tried in all.
const MOST_THREATS: u32 = 500;

/// The first move of such a win, if one is found.
#[inline(always)]
pub fn winning_start<const N: usize>(search: &Search<N>, position: Position<N>) -> Option<u8> {
    let Position { sets, schedule, survey, .. } = position;
    let is_tried = search.uses(Technique::Forcing)
        && !survey.paired.is_empty()
        && schedule.is_his_move()
        && schedule.alternates_over(survey.support.count());
    let mut steps = MOST_THREATS;
    if is_tried { start(sets, Bits::EMPTY, Bits::EMPTY, &mut steps) } else { None }
}

tuned! {
    /// The same once Maker has `made` and Breaker has `blocked`, with no threat left.
    fn start<const N: usize>(sets: &[Bits<N>], made: Bits<N>, blocked: Bits<N>, steps: &mut u32) -> Option<u8> {
        let mut pairs = smallvec::SmallVec::<[Bits<N>; 16]>::new();
        let mut paired = Bits::EMPTY;
        // The elements of sets of three, which a threat may turn into the next.
        let mut promising = Bits::EMPTY;
        for missing in sets.iter().filter(|set| !set.meets(blocked)).map(|&set| set - made) {
            if missing.count() == 2 && !pairs.contains(&missing) {
                if missing.meets(paired) {
                    return (missing & paired).lowest();
                }
                paired |= missing;
                pairs.push(missing);
            }
            promising |= if missing.count() == 3 { missing } else { Bits::EMPTY };
        }
        for pair in pairs {
            for x in (pair & promising).members() {
                *steps = steps.checked_sub(1)?;
                if start(sets, made.with(x), blocked | pair.without(x), steps).is_some() {
                    return Some(x);
                }
            }
        }
        None
    }
}
