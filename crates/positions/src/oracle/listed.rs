//! Losing sets that are listed, each with the number of its elements that may be missing.

use super::clock::Clock;
use super::interface::Oracle;
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_families::sets::SetSystem;

/// So many sets are tested with no branch between them, which fills the vector lanes.
const CHUNK: usize = 32;
/// So many are tested in one of the steps that a [`Clock`] counts.
const SETS_PER_STEP: usize = 8;

pub struct Listed<const N: usize> {
    sets: Vec<Bits<N>>,
    /// How many elements each set may lack and still count. Empty if only whole sets do.
    spares: Vec<u32>,
}

impl<const N: usize> Listed<N> {
    pub fn whole(sets: &[Bits<N>]) -> Self {
        Listed { sets: sets.to_vec(), spares: Vec::new() }
    }

    pub fn partial(system: &SetSystem) -> Self {
        let spare = |set: &[u32]| (set.len() - system.fraction.of(set.len())) as u32;
        Listed {
            sets: system.sets().map(|set| set.iter().map(|&e| e as u8).collect()).collect(),
            spares: system.sets().map(spare).collect(),
        }
    }
}

impl<const N: usize> Oracle<N> for Listed<N> {
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        clock.allows(self.sets.len() / SETS_PER_STEP) && contains(self, set)
    }

    fn threats(&self, own: Bits<N>, _: Bits<N>, clock: &Clock) -> Bits<N> {
        if clock.allows(self.sets.len() / SETS_PER_STEP) { threats(self, own) } else { Bits::EMPTY }
    }
}

tuned! {
    fn contains<const N: usize>(listed: &Listed<N>, own: Bits<N>) -> bool {
        if listed.spares.is_empty() {
            let has_whole = |chunk: &[Bits<N>]| chunk.iter().fold(false, |found, set| found | set.is_within(own));
            return listed.sets.chunks(CHUNK).any(has_whole);
        }
        listed.sets.iter().zip(&listed.spares).any(|(&set, &spare)| (set - own).count() <= spare)
    }
}

tuned! {
    fn threats<const N: usize>(listed: &Listed<N>, own: Bits<N>) -> Bits<N> {
        let mut threats = Bits::EMPTY;
        if listed.spares.is_empty() {
            for &set in &listed.sets {
                let missing = set - own;
                threats |= if missing.has_several() { Bits::EMPTY } else { missing };
            }
        }
        for (&set, &spare) in listed.sets.iter().zip(&listed.spares) {
            let missing = set - own;
            threats |= if missing.count() == spare + 1 { missing } else { Bits::EMPTY };
        }
        threats
    }
}
