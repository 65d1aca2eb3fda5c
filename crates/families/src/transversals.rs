//! The minimal sets that meet each of some given sets.

use avoider_basics::bits::{Elements, MAX_SOLVED};
use avoider_basics::names::grouped;
use avoider_basics::room::Room;
use avoider_basics::{Error, Result, ensure};

/// The most steps in listing them, about half a second.
const MOST_STEPS: usize = 1 << 21;
/// About a millisecond.
const STEPS_PER_CHECK: usize = 1 << 12;

/// A set grows by an element of some target that it misses, for as long as each of its elements is its only
/// one in some target.
pub fn minimal(targets: &[Elements], room: &mut Room) -> Result<Vec<Elements>> {
    ensure!(targets.len() <= MAX_SOLVED, Limit, "the sets are too many to list");
    let mut met_by = [Elements::EMPTY; MAX_SOLVED];
    for (number, target) in (0..=u8::MAX).zip(targets) {
        target.members().for_each(|e| met_by[usize::from(e)] |= Elements::single(number));
    }
    let met_by = |e: u8| met_by[usize::from(e)];
    let all = Elements::below(targets.len());
    let mut found = Vec::new();
    // A set, the elements that may still join it, and the targets that it meets at least once and twice.
    let mut pending = vec![(Elements::EMPTY, !Elements::EMPTY, Elements::EMPTY, Elements::EMPTY)];
    let mut steps = 0;
    while let Some((set, mut open, once, twice)) = pending.pop() {
        steps += 1;
        if steps > MOST_STEPS {
            let count = grouped(found.len() as u64);
            return Err(Error::Limit(format!(
                "the minimal sets are too many to list, over {count}"
            )));
        } else if steps % STEPS_PER_CHECK == 0 {
            room.watch().check()?;
        }
        let Some(missed) = (all - once).lowest() else {
            room.take(1, size_of::<Elements>() as u64)?;
            found.push(set);
            continue;
        };
        for e in (targets[usize::from(missed)] & open).members() {
            open = open.without(e);
            let twice = twice | once & met_by(e);
            if set.members().all(|other| !met_by(other).is_within(twice)) {
                pending.push((set.with(e), open, once | met_by(e), twice));
            }
        }
    }
    Ok(found)
}
