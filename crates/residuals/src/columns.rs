//! A batch of sets turned on its side: for each element, a bit for each set that has it.
//!
//! A question about all the sets of the batch then takes one vector instruction for each element.

use avoider_basics::bits::Bits;

/// A bit for each set of a batch.
pub type Column = Bits<4>;

/// The sets in a batch.
pub const BATCH: usize = 256;

pub struct Columns<const N: usize>([[Column; 64]; N]);

impl<const N: usize> Columns<N> {
    #[inline(always)]
    pub fn of(batch: &[Bits<N>]) -> Self {
        let mut columns = [[Column::EMPTY; 64]; N];
        for (word, square) in columns.iter_mut().enumerate() {
            for (lane, sets) in batch.chunks(64).enumerate().take(BATCH / 64) {
                square.iter_mut().zip(sets).for_each(|(row, set)| row.0[lane] = set.0[word]);
            }
            swap_corners::<32>(square);
            swap_corners::<16>(square);
            swap_corners::<8>(square);
            swap_corners::<4>(square);
            swap_corners::<2>(square);
            swap_corners::<1>(square);
        }
        Columns(columns)
    }

    /// The sets that have an element.
    #[inline(always)]
    pub fn with(&self, element: u8) -> Column {
        self.0[usize::from(element) / 64 % N][usize::from(element) % 64]
    }

    /// The sets that include this one.
    #[inline(always)]
    pub fn including(&self, set: Bits<N>) -> Column {
        set.members().fold(!Column::EMPTY, |all, element| all & self.with(element))
    }
}

/// One step in transposing four squares of 64 by 64 bits: each block of side 2·`SIDE` swaps two corners.
#[inline(always)]
fn swap_corners<const SIDE: usize>(square: &mut [Column; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for block in square.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = block.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differs = Bits(std::array::from_fn(|lane| {
                (upper.0[lane] >> SIDE ^ lower.0[lane]) & low_halves
            }));
            *upper = *upper ^ Bits(differs.0.map(|word| word << SIDE));
            *lower = *lower ^ differs;
        }
    }
}
