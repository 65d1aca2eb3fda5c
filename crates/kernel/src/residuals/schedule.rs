//! What the rules ask of a *schedule*: the times, from 0 for the next pick, at which one side picks.

use crate::mask::{Mask, members};

/// How many picks he makes before the other side's next.
pub fn run<M: Mask>(schedule: M) -> u32 {
    (!schedule).lowest()
}

/// The most picks that he ever makes in a row.
pub fn longest_turn<M: Mask>(mut schedule: M) -> u32 {
    let mut longest = 0;
    while schedule != M::NONE {
        // This takes the last pick off every turn.
        schedule &= schedule.lowered(1);
        longest += 1;
    }
    longest
}

/// The number of the other side's picks between each two of his.
pub fn gaps<M: Mask>(schedule: M) -> impl Iterator<Item = u32> {
    let times = members(schedule).map(u32::from);
    times.clone().zip(times.skip(1)).map(|(time, next)| next - time - 1)
}

/// Whether he picks at every second time, from the next pick or the one after, for so many picks.
pub fn alternates<M: Mask>(schedule: M, picks: u32) -> bool {
    let changes = schedule ^ schedule.lowered(1);
    M::below(picks.saturating_sub(1)).is_within(changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_gaps_are_those_of_the_written_order() {
        for schedule in 0..1u64 << 10 {
            let order = String::from_iter(format!("{schedule:b}").chars().rev());
            let longest = order.split('0').map(str::len).max().unwrap();
            assert_eq!(longest_turn(schedule) as usize, longest, "{order}");
            let between = Vec::from_iter(order.split('1').map(|gap| gap.len() as u32));
            let inner = between.get(1..between.len() - 1).unwrap_or_default();
            assert_eq!(Vec::from_iter(gaps(schedule)), inner, "{order}");
        }
    }
}
