//! Breaker's answers against long turns, where Maker needs several sets. It holds under any schedule.
//!
//! Let Breaker look only at which sets he has killed, and not at what Maker has taken. If more elements are good
//! for his next pick than Maker can have taken by then, one of them is free. An element is good if it leaves too
//! few sets, or if the same holds again after it. So Maker's turns need not be searched.

use crate::schedule::Schedule;
use avoider_basics::bits::Bits;
use rustc_hash::FxHashMap;

/// Each set has a bit of a word.
const MOST_SETS: usize = 64;
/// It gives up after so many positions.
const MOST_POSITIONS: usize = 2000;

struct Count {
    /// The sets that some elements lie in, and how many elements lie in just those.
    kinds: Vec<(u64, u32)>,
    needed: u32,
    known: FxHashMap<(u64, u32), bool>,
}

impl Count {
    /// Whether Breaker wins with these sets alive, once Maker has had `taken` picks and Breaker `made`.
    fn wins<const N: usize>(
        &mut self,
        live: u64,
        [taken, made]: [u32; 2],
        schedule: Schedule<N>,
    ) -> bool {
        if live.count_ones() < self.needed {
            return true;
        } else if let Some(&known) = self.known.get(&(live, made)) {
            return known;
        }
        let run = schedule.run();
        let (taken, later) = (taken + run, schedule.after(run).after(1));
        let mut open: u32 =
            self.kinds.iter().filter(|(sets, _)| sets & live != 0).map(|(_, count)| count).sum();
        let mut good = 0;
        for at in 0..self.kinds.len() {
            let (sets, count) = self.kinds[at];
            if good > taken || good + open <= taken || self.known.len() >= MOST_POSITIONS {
                break;
            } else if sets & live != 0 {
                open -= count;
                good += count * u32::from(self.wins(live & !sets, [taken, made + 1], later));
            }
        }
        self.known.insert((live, made), good > taken);
        good > taken
    }
}

/// Whether that shows that Maker gets fewer sets than he needs, and the positions that it took.
pub fn stops_maker<const N: usize>(
    sets: &[Bits<N>],
    needed: u32,
    schedule: Schedule<N>,
) -> (bool, usize) {
    if sets.len() > MOST_SETS {
        return (false, 0);
    }
    let holding =
        |e: u8| (0..).zip(sets).fold(0, |all, (at, set)| all | u64::from(set.has(e)) << at);
    let mut each = Vec::from_iter(crate::sets::support(sets).members().map(holding));
    each.sort_unstable_by_key(|&sets: &u64| (std::cmp::Reverse(sets.count_ones()), sets));
    let kinds = each.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect();
    let mut count = Count { kinds, needed, known: FxHashMap::default() };
    let wins = count.wins(u64::MAX >> (MOST_SETS - sets.len()), [0, 0], schedule);
    (wins, count.known.len())
}
