//! Counts of free edges by row, summed in a tree, so that an edge can be found by its rank.

const FAN: usize = 32;

pub struct Tally {
    levels: Vec<Vec<u64>>,
}

impl Tally {
    pub fn new(n: u32) -> Tally {
        let lengths = std::iter::successors(Some(n.max(1) as usize), |&len| {
            (len > FAN).then(|| len.div_ceil(FAN))
        });
        Tally { levels: lengths.map(|len| vec![0; len]).collect() }
    }

    #[inline]
    pub fn get(&self, row: u32) -> u64 {
        self.levels[0][row as usize]
    }

    #[inline]
    pub fn add(&mut self, row: u32, count: u64) {
        let mut at = row as usize;
        for level in &mut self.levels {
            level[at] = level[at].wrapping_add(count);
            at /= FAN;
        }
    }

    #[inline]
    pub fn subtract(&mut self, row: u32, count: u64) {
        self.add(row, count.wrapping_neg());
    }

    /// The row under which the edge of this rank is filed, and its rank there.
    pub fn find(&self, mut rank: u64) -> (u32, u64) {
        let mut at = 0;
        for level in self.levels.iter().rev() {
            at *= FAN;
            while rank >= level[at] {
                rank -= level[at];
                at += 1;
            }
        }
        (at as u32, rank)
    }
}
