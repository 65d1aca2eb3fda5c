//! Losing sets that are listed, each with the number of its elements that may be missing.

use super::Oracle;
use crate::word::{Word, tuned};
use avoider_core::sets::SetSystem;

pub struct Listed<W> {
    sets: Vec<W>,
    /// Empty if only whole sets lose.
    allowances: Vec<u32>,
}

impl<W: Word> Listed<W> {
    pub fn whole(sets: &[W]) -> Listed<W> {
        Listed { sets: sets.to_vec(), allowances: Vec::new() }
    }

    pub fn partial(system: &SetSystem) -> Listed<W> {
        Listed {
            sets: system.sets().map(|set| W::of(set.iter().map(|&e| e as u8))).collect(),
            allowances: system
                .sets()
                .map(|set| (set.len() - system.fraction.of(set.len())) as u32)
                .collect(),
        }
    }
}

impl<W: Word> Oracle<W> for Listed<W> {
    fn contains(&self, set: W) -> bool {
        contains(self, set)
    }

    fn threats(&self, own: W, _: W) -> W {
        threats(self, own)
    }
}

tuned! {
    fn contains<W: Word>(listed: &Listed<W>, own: W) -> bool {
        if listed.allowances.is_empty() {
            // A whole chunk is tested with no branch, so that it fills the vector lanes.
            return listed.sets.chunks(32).any(|chunk| chunk.iter().fold(false, |found, &set| found | !(set & !own).any()));
        }
        listed.sets.iter().zip(&listed.allowances).any(|(&set, &allowance)| (set & !own).count() <= allowance)
    }
}

tuned! {
    fn threats<W: Word>(listed: &Listed<W>, own: W) -> W {
        let missing = listed.sets.iter().map(|&set| set & !own);
        if listed.allowances.is_empty() {
            return missing.fold(W::EMPTY, |threats, missing| threats | if missing.without_lowest().any() { W::EMPTY } else { missing });
        }
        let one_short = missing.zip(&listed.allowances).filter(|&(missing, allowance)| missing.count() == allowance + 1);
        one_short.fold(W::EMPTY, |threats, (missing, _)| threats | missing)
    }
}
