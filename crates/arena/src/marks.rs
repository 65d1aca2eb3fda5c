//! A set of vertices that finds the next or previous member in a few steps, however far it is.

use crate::columns::bits_below;

/// Level 0 has a bit for each vertex, and each level above a bit for each nonzero word below.
pub struct Marks {
    levels: Vec<Vec<u64>>,
}

impl Marks {
    /// The set {0, n}. Those two stay in it, so that every search finds something.
    pub fn new(n: u32) -> Marks {
        let lengths = std::iter::successors(Some(n as usize / 64 + 1), |&words| {
            (words > 1).then(|| words.div_ceil(64))
        });
        let mut marks = Marks { levels: lengths.map(|words| vec![0; words]).collect() };
        marks.insert(0);
        marks.insert(n);
        marks
    }

    #[inline]
    pub fn insert(&mut self, v: u32) {
        let mut at = v as usize;
        for level in &mut self.levels {
            let before = level[at / 64];
            level[at / 64] |= 1 << (at % 64);
            if before != 0 {
                return;
            }
            at /= 64;
        }
    }

    #[inline]
    pub fn set(&mut self, v: u32, member: bool) {
        if member { self.insert(v) } else { self.remove(v) }
    }

    #[inline]
    fn remove(&mut self, v: u32) {
        let mut at = v as usize;
        for level in &mut self.levels {
            level[at / 64] &= !(1 << (at % 64));
            if level[at / 64] != 0 {
                return;
            }
            at /= 64;
        }
    }

    /// The least member above `v < n`.
    #[inline]
    pub fn after(&self, v: u32) -> u32 {
        let mut at = v as usize;
        let mut depth = 0;
        let mut word = self.levels[0][at / 64] & !1 << (at % 64);
        while word == 0 {
            at /= 64;
            depth += 1;
            word = self.levels[depth][at / 64] & !1 << (at % 64);
        }
        let top = at / 64 * 64 + word.trailing_zeros() as usize;
        self.levels[..depth]
            .iter()
            .rfold(top, |at, level| at * 64 + level[at].trailing_zeros() as usize) as u32
    }

    /// The greatest member that is at most `v`.
    #[inline]
    pub fn up_to(&self, v: u32) -> u32 {
        let mut at = v as usize;
        let mut depth = 0;
        let mut word = self.levels[0][at / 64] & bits_below(v + 1);
        while word == 0 {
            at /= 64;
            depth += 1;
            word = self.levels[depth][at / 64] & !(u64::MAX << (at % 64));
        }
        let top = at / 64 * 64 + word.ilog2() as usize;
        self.levels[..depth].iter().rfold(top, |at, level| at * 64 + level[at].ilog2() as usize)
            as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn agrees_with_a_sorted_set() {
        let mut rng = Rng::new(1);
        for n in [2, 63, 64, 65, 4095, 4096, 300_000] {
            let mut marks = Marks::new(n);
            let mut plain = std::collections::BTreeSet::from([0, n]);
            for _ in 0..2000 {
                let v = rng.below(n.into()) as u32;
                let below = *plain.range(..=v).next_back().unwrap();
                assert_eq!(
                    (marks.up_to(v), marks.after(v)),
                    (below, *plain.range(v + 1..).next().unwrap())
                );
                if below > 0 && rng.below(2) == 0 {
                    marks.remove(below);
                    plain.remove(&below);
                } else {
                    marks.insert(v);
                    plain.insert(v);
                }
            }
        }
    }
}
