//! Listed sets, of which it takes several to decide the game.

use super::clock::Clock;
use super::influence::Influence;
use super::interface::Oracle;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_basics::tuned;
use avoider_families::sets::SetSystem;

/// So many sets are tested in one of the steps that a [`Clock`] counts.
const SETS_PER_STEP: usize = 8;
/// In the order of moves, each element that a set lacks divides its weight by this.
const ORDERING_BASE: f32 = 4.0;

pub struct Counted<const N: usize> {
    sets: Vec<Bits<N>>,
    needed: u32,
}

impl<const N: usize> Counted<N> {
    pub fn new(system: &SetSystem) -> Self {
        let sets = system.sets().map(|set| set.iter().map(|&e| e as u8).collect()).collect();
        Counted { sets, needed: system.needed }
    }

    #[inline(always)]
    fn within(&self, elements: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        self.sets.iter().copied().filter(move |set| set.is_within(elements))
    }
}

impl<const N: usize> Oracle<N> for Counted<N> {
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        clock.allows(self.sets.len() / SETS_PER_STEP)
            && self.within(set).count() >= self.needed as usize
    }

    fn threats(&self, own: Bits<N>, _: Bits<N>, clock: &Clock) -> Bits<N> {
        if clock.allows(self.sets.len() / SETS_PER_STEP) { threats(self, own) } else { Bits::EMPTY }
    }

    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        match self.contains(own | free, clock) {
            true => self.within(own | free).fold(Bits::EMPTY, |live, set| live | set),
            false => Bits::EMPTY,
        }
    }

    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        for missing in self.within(own | free).map(|set| set & free) {
            let weight = ORDERING_BASE.powi(-(missing.count() as i32));
            missing.members().for_each(|e| influence.weights[e] += weight);
        }
    }
}

tuned! {
    fn threats<const N: usize>(counted: &Counted<N>, own: Bits<N>) -> Bits<N> {
        let mut owned = 0;
        let mut gains = PerElement::<u32, N>::filled(0);
        let mut gaining = Bits::EMPTY;
        for missing in counted.sets.iter().map(|&set| set - own).filter(|missing| !missing.has_several()) {
            gaining |= missing;
            match missing.lowest() {
                Some(e) => gains[e] += 1,
                None => owned += 1,
            }
        }
        gaining.members().filter(|&e| owned + gains[e] >= counted.needed).collect()
    }
}
