//! The arithmetic of the answer to the paper's Question 4.1, as `formal/Cubes/Invariant.lean` has it.
//!
//! S and U are the sums of the squares and of the cubes of the sizes of Avoider's components.

use ethnum::I256;

/// The theorem is proved for every bias of at least this times n.
pub const FACTOR: u64 = 11;

/// At each of Avoider's turns, S/n is at most this.
pub const SQUARES_BOUND: f64 = 1.75;

/// What the invariant asks about a forest on K_n, at Avoider's turn.
#[derive(Clone, Copy, Debug)]
pub struct Sums {
    /// The number of vertices.
    pub n: u32,
    /// S.
    pub squares: u64,
    /// U.
    pub cubes: u128,
    /// The number of free edges, m.
    pub free: u64,
}

impl Sums {
    /// Whether the invariant holds, in whole numbers.
    pub fn keep_invariant(self) -> bool {
        let [n, s, m] = [self.n.into(), self.squares, self.free].map(I256::from);
        let u = I256::from(self.cubes);
        let is_opening = u == 3 * s - 2 * n && 2 * m + I256::from(FACTOR) * n * (s - n) <= n * n;
        // These are 4n(7/4 − s), 4n²x and 25n(u − 12/25).
        let (room, joins, excess) = (7 * n - 4 * s, 8 * m - 3 * n, 25 * u - 12 * n);
        // S ≤ 7n/4 keeps U below 2⁵⁰, so nothing overflows.
        let is_late = room >= 0
            && 13 * joins <= 8 * n * n
            && 1536 * (n * excess).pow(2) * joins <= 875 * room.pow(6);
        is_opening || is_late
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn the_whole_numbers_agree_with_the_invariant_as_it_is_stated() {
        let mut rng = Rng::new(1);
        let mut held = 0;
        for _ in 0..20_000 {
            let n = rng.pick(&[1000, 123_456, u32::MAX]);
            let size = f64::from(n);
            let mut share = || rng.below(1 << 20) as f64 / f64::from(1 << 20);
            let (s, u, x) = (1.0 + 0.8 * share(), 1.5 + share(), 0.2 * share().powi(8));
            let (squares, cubes) = ((s * size) as u64, (u * size) as u128);
            let free = (x * size * size / 2.0) as u64;
            let (s, u) = (squares as f64 / size, cubes as f64 / size);
            let x = (2.0 * free as f64 - 0.75 * size) / (size * size);
            let is_late = s <= SQUARES_BOUND
                && x <= 2.0 / 13.0
                && 15.0 * (u - 0.48).powi(2) * x <= 14.0 * (SQUARES_BOUND - s).powi(6);
            let is_matching = cubes + 2 * u128::from(n) == 3 * u128::from(squares);
            assert!(is_matching || Sums { n, squares, cubes, free }.keep_invariant() == is_late);
            held += u32::from(is_late);
        }
        assert!((2000..18_000).contains(&held), "{held}");
    }

    #[test]
    fn a_matching_keeps_it_as_long_as_enforcer_has_taken_his_edges() {
        let after_one_round = |free| Sums { n: 100, squares: 102, cubes: 106, free };
        assert!(after_one_round(5000 - 1100).keep_invariant());
        assert!(!after_one_round(5000 - 1099).keep_invariant());
    }
}
